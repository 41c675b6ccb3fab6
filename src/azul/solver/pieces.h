// The walk for large shapes. A large shape has a closed cycle somewhere at all times, so a walk
// over all of it never meets an order.
#ifndef GM_AZUL_SOLVER_PIECES_H
#define GM_AZUL_SOLVER_PIECES_H

#include "azul/solver/task.h"

// Cuts the task's best order into pieces of about `side` by `side` cells, walks each, and offers
// the result; again and again, with other cuts, until the ticks are spent.
void gm_walk_in_pieces(GmTask *task, uint32_t side, uint64_t ticks);

#endif
