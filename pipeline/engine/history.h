// How a group of searches fared together: what they cost, how far they got, and by what way.
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "engine/search.h"

// Enough for a chart. A longer way is sampled evenly.
enum { HISTORY_POINTS = 120 };

typedef struct {
    double seconds;  // of CPU time, with each distinct search counted once
    uint32_t rounds; // complete in all that are unfinished; if none is, the most that any took
    size_t count;
    Mark points[HISTORY_POINTS];
} History;

// The searches must have ended. One may be listed more than once. False if memory ran out.
bool history_of(Search *const *searches, size_t count, Scoring scoring, History *history);

#endif
