// Carries out one job of the plan.
#ifndef GM_AZUL_SOLVER_WORK_H
#define GM_AZUL_SOLVER_WORK_H

#include "azul/solver/plan.h"
#include "azul/solver/task.h"

#include <gridmill/buffer.h>

// Leaves the task with an order and a bound, unless its meter ended it. `saved` is the search's
// proof, or NULL. If the job makes a proof and the gap stays open, it is appended to `proof`.
void gm_work(GmTask *task, GmJob job, const char *saved, GmBuffer *proof);

#endif
