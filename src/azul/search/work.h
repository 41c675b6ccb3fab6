// Carries out one job of the plan.
#ifndef GM_AZUL_SEARCH_WORK_H
#define GM_AZUL_SEARCH_WORK_H

#include "azul/model/solver.h"
#include "azul/search/plan.h"

#include <gridmill/buffer.h>

// Leaves the solver with an order and a bound, unless its meter ended it. `saved` is the search's
// proof, or NULL. If the job makes a proof and the gap stays open, it is appended to `proof`.
void gm_work(GmSolver *solver, GmJob job, const char *saved, GmBuffer *proof);

#endif
