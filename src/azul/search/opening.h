// The first order and the first bound of a shape.
#ifndef GM_AZUL_SEARCH_OPENING_H
#define GM_AZUL_SEARCH_OPENING_H

#include "azul/bound/ledger.h"
#include "azul/model/solver.h"

// Starts the ledger, which the caller must free, on a largest independent set, and offers the
// solver some orders. The ticks are for moving pairs while peeling.
void gm_open(GmSolver *solver, GmLedger *ledger, uint64_t ticks);

// Fills in the starts of a quick order, from a sweep in a random direction.
void gm_open_at_random(GmSolver *solver, uint32_t *starts);

#endif
