// Local search over the runs' seeds, for shapes too dense for the exact method.
#ifndef GM_AZUL_SOLVER_WALK_H
#define GM_AZUL_SOLVER_WALK_H

#include "azul/solver/task.h"

// Starts from the seeds, cycles and all, and offers the task what it finds: always at least one
// order. Ends when the ticks are spent or the task's bound is met.
void gm_walk(GmTask *task, uint32_t *seeds, uint64_t ticks);

#endif
