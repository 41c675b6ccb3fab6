// The walk for large shapes. A large shape has a closed cycle somewhere at all times, so a walk
// over all of it never meets an order.
#ifndef GM_AZUL_IMPROVE_PIECES_H
#define GM_AZUL_IMPROVE_PIECES_H

#include "azul/model/solver.h"

// Cuts the solver's best order into pieces of about `side` by `side` cells, walks each, and offers
// the result; again and again, with other cuts, until the ticks are spent.
void gm_walk_in_pieces(GmSolver *solver, uint32_t side, uint64_t ticks);

#endif
