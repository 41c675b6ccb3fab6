// Bounds a dense shape, by finding cores in the whole of it at once, or in a whole tile.
#ifndef GM_AZUL_BOUND_PROVER_H
#define GM_AZUL_BOUND_PROVER_H

#include "azul/bound/ledger.h"
#include "azul/model/solver.h"

typedef struct {
    const GmList *cells; // NULL, or the part of the shape to look at
    uint64_t ticks;
    uint64_t try_ticks; // it ends when no core turns up within so many
} GmProve;

// Adds cores to the ledger, tightens the solver's bound, and offers it any better order that turns
// up. The solver must have an order.
void gm_prove(GmSolver *solver, GmLedger *ledger, GmProve prove);

#endif
