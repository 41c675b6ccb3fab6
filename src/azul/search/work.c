#include "azul/search/work.h"

#include "azul/bound/census.h"
#include "azul/bound/faces.h"
#include "azul/bound/independent.h"
#include "azul/bound/proof.h"
#include "azul/bound/prover.h"
#include "azul/improve/local_search.h"
#include "azul/improve/peel.h"
#include "azul/improve/pieces.h"
#include "azul/improve/repair.h"
#include "azul/model/matching.h"

enum {
    ROAMING_SHARE = 4, // a quarter of a lap is time enough to forget the start
    PRUNED_CORES = 2,  // and those that rest on them; dropping more gains nothing
    CORE_SHARE = 4,    // where the census helps, cores get this part of the prover's time
};

static void keep_proof(GmOutcome *outcome, const GmLedger *ledger)
{
    outcome->bound = ledger->runs->ceiling - gm_ledger_loss(ledger);
    gm_buffer_clear(&outcome->proof);
    gm_proof_write(&outcome->proof, ledger);
}

static void peel(GmSolver *solver, uint32_t *seeds, uint64_t ticks)
{
    if (gm_meter_ok(&solver->meter))
        gm_peel(&solver->runs, seeds, &solver->random, ticks, &solver->meter);
    if (gm_meter_ok(&solver->meter))
        gm_solver_offer_seeds(solver, seeds);
}

// Offers the largest of four greedy matchings, if it could beat the best order.
static void sweep(GmSolver *solver, bool from_both_sides, uint32_t *seeds)
{
    const GmRuns *runs = &solver->runs;
    GmSweep best = {0};
    uint32_t most_pairs = 0;
    for (unsigned way = 0; way < 4 && gm_solver_open(solver); way++) {
        const GmSweep tried = {
            .axis = from_both_sides ? way / 2 : GM_AXIS_ROW,
            .last_run_first = !from_both_sides && way / 2,
            .last_cell_first = way % 2,
            .from_both_sides = from_both_sides,
        };
        const uint32_t pairs = gm_match_greedily(runs, tried, seeds, &solver->meter);
        if (pairs > most_pairs) {
            most_pairs = pairs;
            best = tried;
        }
    }
    if (runs->ceiling - (runs->count - most_pairs) > solver->score && gm_solver_open(solver)) {
        gm_match_greedily(runs, best, seeds, &solver->meter);
        peel(solver, seeds, 0);
    }
}

// Gives the solver the matching bound and a first order.
static void construct(GmSolver *solver, GmJob job, GmOutcome *outcome)
{
    const GmRuns *runs = &solver->runs;
    GmMeter *meter = &solver->meter;
    uint32_t *seeds = gm_arena_array(&solver->arena, runs->count, sizeof *seeds);
    GmSides *arrows = gm_arena_array(&solver->arena, solver->graph.cell_count, sizeof *arrows);
    bool *independent = gm_arena_array(&solver->arena, runs->count, sizeof *independent);
    if (!gm_meter_allocated(meter, &solver->arena))
        return;
    gm_match(runs, seeds, meter);
    if (!gm_meter_ok(meter))
        return;
    gm_independent_from_matching(runs, seeds, NULL, independent, meter);
    gm_match_seed_rest(runs, seeds);
    gm_arrows_from_seeds(&solver->graph, runs, seeds, arrows, meter);
    GmLedger ledger;
    if (gm_ledger_init(&ledger, runs, independent, &solver->arena, meter)) {
        gm_solver_prove_loss(solver, gm_ledger_loss(&ledger));
        if (!gm_solver_offer_arrows(solver, arrows) && job.repair > 0)
            gm_repair(solver, &ledger, arrows, job.repair);
        keep_proof(outcome, &ledger);
    }
    gm_ledger_free(&ledger);
    if (!gm_solver_open(solver))
        return;
    gm_arrows_to_seeds(runs, arrows, seeds, meter);
    peel(solver, seeds, job.peel);
    sweep(solver, false, seeds);
    sweep(solver, true, seeds);
}

static bool start_new_ledger(GmSolver *solver, const uint32_t *heat, GmLedger *ledger)
{
    const GmRuns *runs = &solver->runs;
    bool *independent = gm_arena_array(&solver->arena, runs->count, sizeof *independent);
    if (!gm_meter_allocated(&solver->meter, &solver->arena))
        return false;
    gm_independent_choose(runs, heat, independent, &solver->meter);
    return gm_ledger_init(ledger, runs, independent, &solver->arena, &solver->meter);
}

static bool start_saved_ledger(GmSolver *solver, GmStart start, const char *saved, GmLedger *ledger)
{
    if (start == GM_START_SAVED)
        return gm_proof_read(saved, &solver->runs, ledger, &solver->arena, &solver->meter);
    GmLedger whole = {0};
    const bool made =
        gm_proof_read(saved, &solver->runs, &whole, &solver->arena, &solver->meter) &&
        gm_ledger_init(ledger, &solver->runs, whole.independent, &solver->arena, &solver->meter) &&
        gm_ledger_copy_pruned(ledger, &whole, PRUNED_CORES, &solver->random);
    gm_ledger_free(&whole);
    return made;
}

static void prove(GmSolver *solver, GmJob job, const uint32_t *heat, const char *saved,
                  GmOutcome *outcome)
{
    GmLedger ledger = {0};
    const bool resume = saved && job.start != GM_START_NEW;
    if (resume ? start_saved_ledger(solver, job.start, saved, &ledger)
               : start_new_ledger(solver, heat, &ledger)) {
        gm_faces_list(&solver->graph, &solver->cycles, &solver->meter);
        const bool count = gm_census_helps(&solver->runs, solver->runs.ceiling - solver->score - 1);
        const uint64_t core_ticks = count ? job.prove / CORE_SHARE : job.prove;
        gm_prove(solver, &ledger, core_ticks);
        keep_proof(outcome, &ledger);
        const int64_t before = solver->bound;
        if (gm_solver_open(solver) && count)
            gm_prove_by_census(solver, &ledger, job.prove - core_ticks);
        if (solver->bound < before)
            outcome->bound = solver->bound;
    }
    gm_ledger_free(&ledger);
}

// Returns the heat of the runs, or NULL.
static const uint32_t *walk_whole(GmSolver *solver, GmJob job)
{
    const uint32_t laps = job.laps > 0 ? job.laps : 1;
    const GmWalk walk = {
        .heat = gm_arena_array(&solver->arena, solver->runs.count, sizeof *walk.heat),
        .seeds = gm_arena_array(&solver->arena, solver->runs.count, sizeof *walk.seeds),
        .ticks = job.walk / laps,
        .roaming_ticks = job.laps > 0 ? job.walk / laps / ROAMING_SHARE : 0,
    };
    if (!gm_meter_allocated(&solver->meter, &solver->arena))
        return NULL;
    for (uint32_t lap = 0; lap < laps && gm_solver_open(solver); lap++) {
        gm_arrows_to_seeds(&solver->runs, solver->best, walk.seeds, &solver->meter);
        if (gm_walk(solver, walk))
            gm_solver_offer_seeds(solver, walk.seeds);
    }
    return walk.heat;
}

void gm_work(GmSolver *solver, GmJob job, const char *saved, GmOutcome *outcome)
{
    const uint32_t *heat = NULL;
    if (job.peel > 0 || solver->score == GM_NO_SCORE)
        construct(solver, job, outcome);
    if (job.pieces > 0 && gm_solver_open(solver))
        gm_walk_in_pieces(solver, job.tile_side, job.pieces);
    if (job.walk > 0 && gm_solver_open(solver))
        heat = walk_whole(solver, job);
    if (job.prove > 0 && gm_solver_open(solver))
        prove(solver, job, heat, saved, outcome);
    // A fact beats a claim: the order may refute the saved cores that the job built on.
    if (outcome->proof.size == 0 || outcome->bound < solver->score) {
        outcome->bound = gm_runs_plain_bound(&solver->runs);
        gm_buffer_clear(&outcome->proof);
    }
}
