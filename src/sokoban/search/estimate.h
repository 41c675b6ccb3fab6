// A fast estimate of the moves that a maze of any make takes, if its floor is one long loop.
//
// It is usually about 1% out, and now and then badly wrong. So it may steer a step of a search, but
// only an exact count may keep a grid.
#ifndef GM_SOKOBAN_ESTIMATE_H
#define GM_SOKOBAN_ESTIMATE_H

#include "sokoban/model/board.h"

typedef struct {
    uint32_t approach; // the player's first walk to the box
    uint32_t pushes;
    uint32_t walk_arounds; // 0 if there is no estimate
    uint32_t loop_length;
    int32_t inner_wall; // a cell of the wall that the loop goes round
    int32_t on_loop;    // a cell that the loop passes
} Estimate;

// Each adds the cells and box positions that it visited to `*work`.
Estimate gm_sokoban_estimate(const Board *board, const GmSokobanGrid *grid, uint64_t *work);
// Follows a change that left the box's ground alone, and joined or parted no walls.
void gm_sokoban_measure_loop(const Board *board, Estimate *estimate, uint64_t *work);

static inline uint32_t estimated_moves(const Estimate *estimate)
{
    if (estimate->walk_arounds == 0 || estimate->loop_length == 0)
        return GM_SOKOBAN_UNSOLVABLE;
    return estimate->approach + 2 * estimate->pushes +
           estimate->walk_arounds * estimate->loop_length;
}

#endif
