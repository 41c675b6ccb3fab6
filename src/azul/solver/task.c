#include "azul/solver/task.h"

#include <string.h>

bool gm_task_init(GmTask *task, GmAzulShape shape, uint64_t seed, const GmStop *stop)
{
    *task = (GmTask){.meter.stop = stop, .random = {seed}, .score = GM_NO_SCORE};
    task->best = gm_arena_array(&task->arena, shape.count, sizeof *task->best);
    task->spare_arrows = gm_arena_array(&task->arena, shape.count, sizeof *task->spare_arrows);
    task->spare_order = gm_arena_array(&task->arena, shape.count, sizeof *task->spare_order);
    if (!gm_meter_tick(&task->meter, 0) ||
        !gm_graph_build(&task->graph, shape, &task->arena, &task->meter) ||
        !gm_runs_build(&task->runs, &task->graph, &task->arena, &task->meter))
        return false;
    task->bound = task->runs.ceiling;
    return true;
}

void gm_task_free(GmTask *task)
{
    gm_list_free(&task->cycles);
    gm_arena_free(&task->arena);
}

bool gm_task_offer_arrows(GmTask *task, const GmSides *arrows)
{
    const int64_t score = gm_arrows_score(&task->graph, arrows, task->spare_order, &task->meter);
    if (score == GM_NO_SCORE)
        return false;
    if (score >= task->score) {
        task->score = score;
        memcpy(task->best, arrows, task->graph.cell_count);
    }
    return true;
}

bool gm_task_offer_seeds(GmTask *task, const uint32_t *seeds)
{
    gm_arrows_from_seeds(&task->graph, &task->runs, seeds, task->spare_arrows, &task->meter);
    return gm_task_offer_arrows(task, task->spare_arrows);
}

void gm_task_note_cycle(GmTask *task, const uint32_t *cells, uint32_t length)
{
    if (!gm_list_reserve(&task->cycles, 1 + length, &task->meter))
        return;
    gm_list_push(&task->cycles, length, &task->meter);
    for (uint32_t i = 0; i < length; i++)
        gm_list_push(&task->cycles, cells[i], &task->meter);
}

void gm_task_prove_loss(GmTask *task, int64_t loss)
{
    if (task->runs.ceiling - loss < task->bound)
        task->bound = task->runs.ceiling - loss;
}
