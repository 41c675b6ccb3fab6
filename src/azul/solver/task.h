// What the methods of one job share: the shape, the meter, and the best order and bound so far.
#ifndef GM_AZUL_SOLVER_TASK_H
#define GM_AZUL_SOLVER_TASK_H

#include "azul/solver/arrows.h"
#include "azul/solver/list.h"

typedef struct {
    GmArena arena;
    GmMeter meter;
    GmRandom random;
    GmGraph graph;
    GmRuns runs;
    GmSides *best; // the arrows of the best order
    int64_t score; // of that order by the rules, or GM_NO_SCORE
    int64_t bound; // no order scores more
    GmList cycles; // those that the job has met: for each its length, then its cells
    GmSides *spare_arrows;
    uint32_t *spare_order;
} GmTask;

// False if the meter ended the job. The task must be freed either way, and must not be moved.
bool gm_task_init(GmTask *task, GmAzulShape shape, uint64_t seed, const GmStop *stop);
void gm_task_free(GmTask *task);

// Both score an order, and keep it unless the best is better. False if there is a cycle.
bool gm_task_offer_arrows(GmTask *task, const GmSides *arrows);
bool gm_task_offer_seeds(GmTask *task, const uint32_t *seeds);

void gm_task_note_cycle(GmTask *task, const uint32_t *cells, uint32_t length);
// Takes note that every order loses at least this much.
void gm_task_prove_loss(GmTask *task, int64_t loss);

// True while there is a gap to close and the meter allows work.
static inline bool gm_task_open(const GmTask *task)
{
    return task->score < task->bound && gm_meter_ok(&task->meter);
}

#endif
