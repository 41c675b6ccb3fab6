// Ruin and recreate, on a ledger. Which cores the prover meets first decides how many more are easy
// to find, and the time to find one has a heavy tail. So tries start short, and grow.
#ifndef GM_AZUL_BOUND_PACKING_H
#define GM_AZUL_BOUND_PACKING_H

#include "azul/bound/ledger.h"
#include "azul/model/solver.h"

// Again and again drops a few cores and lets the prover add others. Leaves the best ledger it met.
void gm_pack_cores(GmSolver *solver, GmLedger *ledger, uint64_t ticks);

#endif
