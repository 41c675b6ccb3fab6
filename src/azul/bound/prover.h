// Bounds a dense shape, by finding cores in the whole of it at once.
#ifndef GM_AZUL_BOUND_PROVER_H
#define GM_AZUL_BOUND_PROVER_H

#include "azul/bound/oll.h"
#include "azul/model/solver.h"

// Adds cores to the ledger, tightens the solver's bound, and offers it any better order that turns
// up. The solver must have an order. Ends when the ticks are spent or the gap is closed.
void gm_prove(GmSolver *solver, GmLedger *ledger, uint64_t ticks);
// Likewise, but it also counts the single runs, which on very dense shapes goes much further. It
// spends all the ledger's terms: nothing can be built on that ledger afterwards.
void gm_prove_by_census(GmSolver *solver, GmLedger *ledger, uint64_t ticks);

#endif
