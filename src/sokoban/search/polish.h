// The search from a user's grid.
#ifndef GM_SOKOBAN_POLISH_H
#define GM_SOKOBAN_POLISH_H

#include "sokoban/search/counted_grid.h"
#include "sokoban/search/refine.h"

// Replaces the candidate by the best that it finds in about `milliseconds` of work. False if it was
// stopped.
bool gm_sokoban_polish(CountedGrid *best, uint32_t milliseconds, Workshop *workshop);

#endif
