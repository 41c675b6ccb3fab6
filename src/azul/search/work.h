// Carries out one job of the plan.
#ifndef GM_AZUL_SEARCH_WORK_H
#define GM_AZUL_SEARCH_WORK_H

#include "azul/model/solver.h"
#include "azul/search/plan.h"

#include <gridmill/buffer.h>

// The bound that a job has proved by itself. It may be weaker than the one that it was given.
typedef struct {
    int64_t bound;
    GmBuffer proof; // empty for the plain bound
} GmOutcome;

// Leaves the solver with an order, unless its meter ended it. `saved` is the search's proof, or
// NULL.
void gm_work(GmSolver *solver, GmJob job, const char *saved, GmOutcome *outcome);

#endif
