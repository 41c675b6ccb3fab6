// The walk, on one tile of a large shape. A large shape has a closed
// cycle somewhere at all times, so a walk over all of it never meets an order.
#ifndef GM_AZUL_IMPROVE_TILE_WALK_H
#define GM_AZUL_IMPROVE_TILE_WALK_H

#include "azul/model/solver.h"
#include "azul/model/tiling.h"

// Walks the solver's best order on the cells of one tile, and offers the result.
void gm_walk_tile(GmSolver *solver, const GmTiling *tiling, const GmList *cells, uint64_t ticks);

#endif
