#include "azul/solver/plan.h"

#include "azul/solver/matching.h"
#include "azul/solver/peel.h"
#include "azul/solver/repair.h"
#include "azul/solver/tune.h"
#include "azul/solver/walk.h"

#include <string.h>

enum { MAX_WALK_CELLS = 2000000 };

static bool is_blob(GmProfile profile)
{
    return profile.cell_count < 2 * (uint64_t)profile.run_count;
}

uint32_t gm_plan_jobs(GmProfile profile, uint32_t step)
{
    return step == 0 || profile.cell_count <= MAX_WALK_CELLS;
}

GmJobSize gm_plan_size(GmProfile profile, uint32_t step, uint32_t job)
{
    (void)job;
    return (GmJobSize){profile.cell_count * (step ? 1e-4 : 3e-6), 200 * (size_t)profile.cell_count};
}

void gm_plan_run(GmTask *task, uint32_t step, uint32_t job)
{
    (void)job;
    const GmRuns *runs = &task->runs;
    const uint32_t cell_count = task->graph.cell_count;
    uint32_t *seeds = gm_arena_array(&task->arena, runs->count, sizeof *seeds);
    bool *independent = gm_arena_array(&task->arena, runs->count, sizeof *independent);
    GmSides *arrows = gm_arena_array(&task->arena, cell_count, sizeof *arrows);
    if (!gm_meter_allocated(&task->meter, &task->arena))
        return;
    if (step > 0) {
        gm_arrows_to_seeds(runs, task->best, seeds, &task->meter);
        gm_walk(task, seeds, (uint64_t)TUNE(WALK, 15000) * cell_count);
        return;
    }
    gm_task_prove_loss(task, gm_match(runs, GM_AXIS_ROW, NULL, seeds, independent, &task->meter));
    if (!gm_meter_ok(&task->meter))
        return;
    gm_match_seed_rest(runs, seeds);
    gm_arrows_from_seeds(&task->graph, runs, seeds, arrows, &task->meter);
    if (gm_task_offer_arrows(task, arrows))
        return;
    if (is_blob((GmProfile){cell_count, runs->count}))
        gm_repair(task, independent, arrows,
                  (GmRepairBudget){100000000 + 10000 * (uint64_t)cell_count, 50000000});
    if (!gm_task_open(task))
        return;
    gm_arrows_to_seeds(runs, arrows, seeds, &task->meter);
    gm_peel(runs, seeds, &task->meter);
    if (gm_meter_ok(&task->meter))
        gm_task_offer_seeds(task, seeds);
}
