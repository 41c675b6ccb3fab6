// The search from nothing. Crops race against a fixed pace, and one that falls behind is replaced.
#ifndef GM_SOKOBAN_RACE_H
#define GM_SOKOBAN_RACE_H

#include "sokoban/search/counted_grid.h"
#include "sokoban/search/lattice.h"
#include "sokoban/search/refine.h"

enum { MAX_LAPS = 10, FAVOURITES = 4 };

// A crop, and the best grid that it has given.
typedef struct {
    Crop crop;
    uint32_t laps;
    CountedGrid best;
} Runner;

// One of the crops that have done best in long searches, about to start.
Runner gm_sokoban_favourite(uint32_t number);

// False if the crop is not worth another lap.
bool gm_sokoban_keeps_pace(const Runner *runner);

// About `milliseconds` of work on the runner's crop. False if it was stopped.
bool gm_sokoban_run_lap(Runner *runner, uint32_t milliseconds, Workshop *workshop);

#endif
