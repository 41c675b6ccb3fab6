// Which jobs a step has for a shape, and what each of them does.
#ifndef GM_AZUL_SOLVER_PLAN_H
#define GM_AZUL_SOLVER_PLAN_H

#include "azul/solver/task.h"

// All that the plan knows of a shape.
typedef struct {
    uint32_t cell_count;
    uint32_t run_count;
} GmProfile;

uint32_t gm_plan_jobs(GmProfile profile, uint32_t step);
GmJobSize gm_plan_size(GmProfile profile, uint32_t step, uint32_t job);
// Leaves the task with an order and a bound, unless its meter ended it.
void gm_plan_run(GmTask *task, uint32_t step, uint32_t job);

#endif
