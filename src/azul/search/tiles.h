// Carries out a job that shares a shape with the other jobs of its step.
#ifndef GM_AZUL_SEARCH_TILES_H
#define GM_AZUL_SEARCH_TILES_H

#include "azul/model/solver.h"
#include "azul/search/plan.h"

#include <gridmill/buffer.h>

// Appends the job's patch, unless the meter ended it. The solver must hold the search's order, and
// `saved` is its proof. `step_seed` must be the same for all jobs of the step.
void gm_work_on_tiles(GmSolver *solver, GmTileJob job, uint64_t step_seed, const char *saved,
                      GmBuffer *record);

#endif
