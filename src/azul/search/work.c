#include "azul/search/work.h"

#include "azul/bound/census.h"
#include "azul/bound/faces.h"
#include "azul/bound/independent.h"
#include "azul/bound/packing.h"
#include "azul/bound/proof.h"
#include "azul/bound/prover.h"
#include "azul/improve/repair.h"
#include "azul/improve/walk.h"
#include "azul/search/opening.h"

enum {
    ROAMING_SHARE = 4, // a quarter of a walk is time enough to forget its origin
    CORE_SHARE = 8,    // where the census helps, cores get this part of the prover's time
};

static void keep_proof(GmOutcome *outcome, const GmLedger *ledger)
{
    outcome->bound = ledger->lines->ceiling - gm_ledger_loss(ledger);
    gm_buffer_clear(&outcome->proof);
    gm_proof_write(&outcome->proof, ledger);
}

static void open_shape(GmSolver *solver, GmJob job, GmOutcome *outcome)
{
    GmLedger ledger = {0};
    gm_open(solver, &ledger, job.peel);
    if (job.repair > 0 && gm_solver_open(solver))
        gm_repair(solver, &ledger, (GmRepair){NULL, job.repair, job.defect_ticks});
    if (gm_meter_ok(&solver->meter))
        keep_proof(outcome, &ledger);
    gm_ledger_free(&ledger);
}

static bool start_new_ledger(GmSolver *solver, const uint32_t *heat, GmLedger *ledger)
{
    const GmLines *lines = &solver->lines;
    bool *independent = gm_arena_array(&solver->arena, lines->count, sizeof *independent);
    if (!gm_meter_allocated(&solver->meter, &solver->arena))
        return false;
    gm_independent_choose(lines, heat, independent, &solver->meter);
    return gm_ledger_init(ledger, lines, independent, &solver->meter);
}

static void prove(GmSolver *solver, GmJob job, const uint32_t *heat, const char *saved,
                  GmOutcome *outcome)
{
    GmLedger ledger = {0};
    const bool resume = saved && job.resume;
    if (resume ? gm_proof_read(saved, &solver->lines, &ledger, &solver->arena, &solver->meter)
               : start_new_ledger(solver, heat, &ledger)) {
        gm_faces_list(&solver->graph, &solver->cycles, &solver->meter);
        const bool count =
            gm_census_helps(&solver->lines, solver->lines.ceiling - solver->score - 1);
        const uint64_t core_ticks = count ? job.prove / CORE_SHARE : job.prove;
        gm_pack_cores(solver, &ledger, core_ticks);
        keep_proof(outcome, &ledger);
        const int64_t before = solver->bound;
        if (gm_solver_open(solver) && count)
            gm_prove_by_census(solver, &ledger, job.prove - core_ticks);
        if (solver->bound < before)
            outcome->bound = solver->bound;
    }
    gm_ledger_free(&ledger);
}

// Returns the heat of the lines, or NULL.
static const uint32_t *walk_whole(GmSolver *solver, GmJob job)
{
    const GmWalk walk = {
        .heat = gm_arena_array(&solver->arena, solver->lines.count, sizeof *walk.heat),
        .starts = gm_arena_array(&solver->arena, solver->lines.count, sizeof *walk.starts),
        .ticks = job.walk,
        .roaming_ticks = job.outset == GM_STAY_BY_BEST ? 0 : job.walk / ROAMING_SHARE,
    };
    if (!gm_meter_allocated(&solver->meter, &solver->arena))
        return NULL;
    if (job.outset == GM_ROAM_FROM_SCRATCH)
        gm_open_at_random(solver, walk.starts);
    else
        gm_arrows_to_starts(&solver->lines, solver->best, walk.starts, &solver->meter);
    if (gm_meter_ok(&solver->meter) && gm_walk(solver, walk))
        gm_solver_offer_starts(solver, walk.starts);
    return walk.heat;
}

void gm_work(GmSolver *solver, GmJob job, const char *saved, GmOutcome *outcome)
{
    const uint32_t *heat = NULL;
    if (job.peel > 0 || solver->score == GM_NO_SCORE)
        open_shape(solver, job, outcome);
    if (job.walk > 0 && gm_solver_open(solver))
        heat = walk_whole(solver, job);
    if (job.prove > 0 && gm_solver_open(solver))
        prove(solver, job, heat, saved, outcome);
    // A fact beats a claim: the order may refute the saved cores that the job built on.
    if (outcome->proof.size == 0 || outcome->bound < solver->score) {
        outcome->bound = gm_lines_plain_bound(&solver->lines);
        gm_buffer_clear(&outcome->proof);
    }
}
