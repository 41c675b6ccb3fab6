// Bounds a dense shape, by asking of each point that the best order loses whether it is needed.
#ifndef GM_AZUL_SOLVER_PROVER_H
#define GM_AZUL_SOLVER_PROVER_H

#include "azul/solver/ledger.h"
#include "azul/solver/task.h"

// Adds cores to the ledger, tightens the task's bound, and offers it any better order that turns
// up. The task must have an order. Ends when the ticks are spent or the gap is closed.
void gm_prove(GmTask *task, GmLedger *ledger, uint64_t ticks);

#endif
