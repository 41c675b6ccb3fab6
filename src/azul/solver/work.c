#include "azul/solver/work.h"

#include "azul/solver/census.h"
#include "azul/solver/faces.h"
#include "azul/solver/independent.h"
#include "azul/solver/matching.h"
#include "azul/solver/peel.h"
#include "azul/solver/pieces.h"
#include "azul/solver/proof.h"
#include "azul/solver/prover.h"
#include "azul/solver/repair.h"
#include "azul/solver/walk.h"

enum {
    ROAMING_SHARE = 4, // a quarter of a lap is time enough to forget the start
    PRUNED_CORES = 2,  // and those that rest on them; dropping more gains nothing
    CORE_SHARE = 4,    // where the census helps, cores get this part of the prover's time
};

static void repair(GmTask *task, GmSides *arrows, uint64_t ticks)
{
    bool *independent = gm_arena_array(&task->arena, task->runs.count, sizeof *independent);
    if (!gm_meter_allocated(&task->meter, &task->arena))
        return;
    gm_independent_choose(&task->runs, NULL, independent, &task->meter);
    gm_repair(task, independent, arrows, ticks);
}

static void peel(GmTask *task, uint32_t *seeds, uint64_t ticks)
{
    if (gm_meter_ok(&task->meter))
        gm_peel(&task->runs, seeds, &task->random, ticks, &task->meter);
    if (gm_meter_ok(&task->meter))
        gm_task_offer_seeds(task, seeds);
}

// Offers the largest of four greedy matchings, if it could beat the best order.
static void sweep(GmTask *task, bool from_both_sides, uint32_t *seeds)
{
    const GmRuns *runs = &task->runs;
    GmSweep best = {0};
    uint32_t most_pairs = 0;
    for (unsigned way = 0; way < 4 && gm_task_open(task); way++) {
        const GmSweep tried = {
            .axis = from_both_sides ? way / 2 : GM_AXIS_ROW,
            .last_run_first = !from_both_sides && way / 2,
            .last_cell_first = way % 2,
            .from_both_sides = from_both_sides,
        };
        const uint32_t pairs = gm_match_greedily(runs, tried, seeds, &task->meter);
        if (pairs > most_pairs) {
            most_pairs = pairs;
            best = tried;
        }
    }
    if (runs->ceiling - (runs->count - most_pairs) > task->score && gm_task_open(task)) {
        gm_match_greedily(runs, best, seeds, &task->meter);
        peel(task, seeds, 0);
    }
}

// Gives the task the matching bound and a first order.
static void construct(GmTask *task, GmJob job)
{
    const GmRuns *runs = &task->runs;
    GmMeter *meter = &task->meter;
    uint32_t *seeds = gm_arena_array(&task->arena, runs->count, sizeof *seeds);
    GmSides *arrows = gm_arena_array(&task->arena, task->graph.cell_count, sizeof *arrows);
    if (!gm_meter_allocated(meter, &task->arena))
        return;
    const uint32_t pairs = gm_match(runs, seeds, meter);
    if (!gm_meter_ok(meter))
        return;
    gm_task_prove_loss(task, runs->count - pairs);
    gm_match_seed_rest(runs, seeds);
    gm_arrows_from_seeds(&task->graph, runs, seeds, arrows, meter);
    if (!gm_meter_ok(meter) || gm_task_offer_arrows(task, arrows))
        return;
    if (job.repair > 0)
        repair(task, arrows, job.repair);
    if (!gm_task_open(task))
        return;
    gm_arrows_to_seeds(runs, arrows, seeds, meter);
    peel(task, seeds, job.peel);
    sweep(task, false, seeds);
    sweep(task, true, seeds);
}

static bool start_new_ledger(GmTask *task, const uint32_t *heat, GmLedger *ledger)
{
    const GmRuns *runs = &task->runs;
    bool *independent = gm_arena_array(&task->arena, runs->count, sizeof *independent);
    if (!gm_meter_allocated(&task->meter, &task->arena))
        return false;
    gm_independent_choose(runs, heat, independent, &task->meter);
    return gm_ledger_init(ledger, runs, independent, &task->arena, &task->meter);
}

static bool start_saved_ledger(GmTask *task, GmStart start, const char *saved, GmLedger *ledger)
{
    if (start == GM_START_SAVED)
        return gm_proof_read(saved, &task->runs, ledger, &task->arena, &task->meter);
    GmLedger whole = {0};
    const bool made =
        gm_proof_read(saved, &task->runs, &whole, &task->arena, &task->meter) &&
        gm_ledger_init(ledger, &task->runs, whole.independent, &task->arena, &task->meter) &&
        gm_ledger_copy_pruned(ledger, &whole, PRUNED_CORES, &task->random);
    gm_ledger_free(&whole);
    return made;
}

static void prove(GmTask *task, GmJob job, const uint32_t *heat, const char *saved, GmBuffer *proof)
{
    GmLedger ledger = {0};
    const bool resume = saved && job.start != GM_START_NEW;
    if (resume ? start_saved_ledger(task, job.start, saved, &ledger)
               : start_new_ledger(task, heat, &ledger)) {
        gm_faces_note(task);
        const bool count = gm_census_helps(&task->runs, task->runs.ceiling - task->score - 1);
        const uint64_t core_ticks = count ? job.prove / CORE_SHARE : job.prove;
        gm_prove(task, &ledger, core_ticks);
        if (gm_task_open(task))
            gm_proof_write(proof, &ledger);
        if (gm_task_open(task) && count)
            gm_prove_by_census(task, &ledger, job.prove - core_ticks);
        if (!gm_task_open(task))
            gm_buffer_free(proof);
    }
    gm_ledger_free(&ledger);
}

// Returns the heat of the runs, or NULL.
static const uint32_t *walk_whole(GmTask *task, GmJob job)
{
    const uint32_t laps = job.laps > 0 ? job.laps : 1;
    const GmWalk walk = {
        .heat = gm_arena_array(&task->arena, task->runs.count, sizeof *walk.heat),
        .seeds = gm_arena_array(&task->arena, task->runs.count, sizeof *walk.seeds),
        .ticks = job.walk / laps,
        .roaming_ticks = job.laps > 0 ? job.walk / laps / ROAMING_SHARE : 0,
    };
    if (!gm_meter_allocated(&task->meter, &task->arena))
        return NULL;
    for (uint32_t lap = 0; lap < laps && gm_task_open(task); lap++) {
        gm_arrows_to_seeds(&task->runs, task->best, walk.seeds, &task->meter);
        if (gm_walk(task, walk))
            gm_task_offer_seeds(task, walk.seeds);
    }
    return walk.heat;
}

void gm_work(GmTask *task, GmJob job, const char *saved, GmBuffer *proof)
{
    const uint32_t *heat = NULL;
    if (job.peel > 0 || task->score == GM_NO_SCORE)
        construct(task, job);
    if (job.pieces > 0 && gm_task_open(task))
        gm_walk_in_pieces(task, job.tile_side, job.pieces);
    if (job.walk > 0 && gm_task_open(task))
        heat = walk_whole(task, job);
    if (job.prove > 0 && gm_task_open(task))
        prove(task, job, heat, saved, proof);
}
