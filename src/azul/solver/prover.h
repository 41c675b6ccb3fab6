// Bounds a dense shape, by finding cores in the whole of it at once.
#ifndef GM_AZUL_SOLVER_PROVER_H
#define GM_AZUL_SOLVER_PROVER_H

#include "azul/solver/ledger.h"
#include "azul/solver/task.h"

// Adds cores to the ledger, tightens the task's bound, and offers it any better order that turns
// up. The task must have an order. Ends when the ticks are spent or the gap is closed.
void gm_prove(GmTask *task, GmLedger *ledger, uint64_t ticks);
// Likewise, but it also counts the single runs, which on very dense shapes goes much further. It
// spends all the ledger's terms: nothing can be built on that ledger afterwards.
void gm_prove_by_census(GmTask *task, GmLedger *ledger, uint64_t ticks);

#endif
