// Improves a grid of any make, cell by cell. It serves the starting grids that are not rings of our
// pieces.
#ifndef GM_SOKOBAN_ANNEAL_H
#define GM_SOKOBAN_ANNEAL_H

#include "base/random.h"
#include "sokoban/search/counted_grid.h"

#include <gridmill/job.h>

// Replaces the candidate by the best that it finds in about `milliseconds` of work. False if it was
// stopped.
bool gm_sokoban_anneal(CountedGrid *best, uint32_t milliseconds, GmSokobanSolver *solver,
                       GmRandom *random, const GmStop *stop);

#endif
