// A finished grid, with its exact count.
#ifndef GM_SOKOBAN_COUNTED_GRID_H
#define GM_SOKOBAN_COUNTED_GRID_H

#include "sokoban/model/solve.h"

typedef struct {
    uint32_t moves; // 0 if there is no grid, or it has no solution
    GmSokobanGrid grid;
} CountedGrid;

static inline bool is_legal(const GmSokobanGrid *grid)
{
    GmError ignored;
    return gm_sokoban_grid_check(grid, &ignored) == GM_OK;
}

// A grid that breaks a rule has no solution either.
static inline void count_grid(CountedGrid *candidate, GmSokobanSolver *solver)
{
    GmError ignored;
    if (gm_sokoban_solve(solver, &candidate->grid, &candidate->moves, NULL, &ignored) != GM_OK ||
        candidate->moves == GM_SOKOBAN_UNSOLVABLE)
        candidate->moves = 0;
}

// A newcomer displaces its equal, so that the search drifts along a plateau.
static inline void keep_better(CountedGrid *best, const CountedGrid *newcomer)
{
    if (newcomer->moves >= best->moves)
        *best = *newcomer;
}

#endif
