// How far through its work a search is, by the seconds that its kind plans for each step.
#ifndef ENGINE_FORECAST_H
#define ENGINE_FORECAST_H

#include <gridmill/search.h>

// Both are shares of all the work, from 0 to 1.
typedef struct {
    double done;    // before the step
    double in_step; // what the step adds
} Forecast;

// For a search that is to end with round `effort`, and is at `step`, which belongs to `round`. The
// opening is quick, and so counts for nothing unless it is all there is.
Forecast forecast_at(const GmSearchKind *kind, const void *search, uint32_t effort, uint32_t round,
                     uint32_t step);

#endif
