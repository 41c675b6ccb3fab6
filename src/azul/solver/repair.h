// The exact method: removes the cycles from a maximum matching's arrows one at a time, each at the
// least cost that a SAT solver can prove for it.
#ifndef GM_AZUL_SOLVER_REPAIR_H
#define GM_AZUL_SOLVER_REPAIR_H

#include "azul/solver/task.h"

// Tightens the task's bound, and offers it the arrows. The bound is valid for any arrows and any
// independent set. The order meets it if the budget suffices and no term of the arrows is true.
void gm_repair(GmTask *task, const bool *independent, GmSides *arrows, uint64_t ticks);

#endif
