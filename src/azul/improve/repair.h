// The exact method: removes the cycles from a maximum matching's arrows one at a time, each at the
// least cost that a SAT solver can prove for it.
#ifndef GM_AZUL_IMPROVE_REPAIR_H
#define GM_AZUL_IMPROVE_REPAIR_H

#include "azul/bound/oll.h"
#include "azul/model/solver.h"

// Tightens the solver's bound, and offers it the arrows. The bound is valid for any arrows and any
// independent set. The order meets it if the budget suffices and no term of the arrows is true.
void gm_repair(GmSolver *solver, GmLedger *ledger, GmSides *arrows, uint64_t ticks);

#endif
