#include "azul/search/work.h"

#include "azul/bound/faces.h"
#include "azul/bound/independent.h"
#include "azul/bound/packing.h"
#include "azul/bound/proof.h"
#include "azul/improve/repair.h"
#include "azul/improve/walk.h"
#include "azul/search/opening.h"

#include <string.h>

enum {
    ROAMING_SHARE = 4, // a quarter of a walk is time enough to forget its origin
    // A good reach is 10 to 20 on a block of side 20, and twice that on one of side 58. No one
    // suits all shapes, and ledgers that differ make a better joint formula.
    LEAST_REACH = 10,
    MOST_REACH = 36,
    CELLS_PER_REACH = 320,
    // A ledger with more points of slack adds more to a joint formula than it rules out.
    MOST_SLACK = 2,
};

typedef struct {
    GmSolver *solver;
    GmJob job;
    GmLedgers ledgers;
    GmLedger axes[GM_AXES];
    GmProof known; // the search's proof, as far as the job has read it, and what it has added
    GmProof found; // only what it has added
} Work;

static void take_seat(Work *work, uint32_t seat)
{
    work->known.seats[seat] = work->found.seats[seat] = &work->ledgers.seats[seat];
}

static void open_shape(Work *work)
{
    GmSolver *solver = work->solver;
    GmLedger *ledger = &work->ledgers.seats[0];
    gm_ledger_free(ledger);
    gm_open(solver, ledger, work->job.peel);
    if (work->job.repair > 0 && gm_solver_open(solver))
        gm_repair(solver, ledger, (GmRepair){NULL, work->job.repair, work->job.defect_ticks});
    take_seat(work, 0);
}

static bool start_ledger(GmSolver *solver, uint32_t set_count, const uint32_t *heat,
                         GmLedger *ledger)
{
    const uint32_t least = (uint32_t)gm_least(
        LEAST_REACH + solver->graph.cell_count / CELLS_PER_REACH, MOST_REACH / 2);
    const uint32_t reach = least + gm_random_below(&solver->random, least);
    const GmLines *lines = &solver->lines;
    GmSets sets = {.count = set_count};
    for (uint32_t set = 0; set < set_count; set++) {
        bool *independent = gm_arena_array(&solver->arena, lines->count, sizeof *independent);
        if (!gm_meter_allocated(&solver->meter, &solver->arena))
            return false;
        if (set_count == 1)
            gm_independent_choose(lines, heat, independent, &solver->meter);
        else
            gm_independent_lean(lines, set, reach, independent, &solver->meter);
        sets.has[set] = independent;
    }
    gm_ledger_free(ledger);
    return gm_ledger_init(ledger, lines, sets, &solver->meter);
}

// The seat of the best ledger on so many sets, leaving out one seat. GM_NONE if there is none.
static uint32_t best_seat(const GmProof *proof, uint32_t sets, uint32_t left_out)
{
    uint32_t best = GM_NONE;
    for (uint32_t seat = 0; seat < GM_SEATS; seat++) {
        const GmLedger *ledger = proof->seats[seat];
        if (ledger && ledger->sets.count == sets && seat != left_out &&
            (best == GM_NONE || gm_ledger_is_no_worse(ledger, proof->seats[best])))
            best = seat;
    }
    return best;
}

static uint32_t weakest_seat(const GmProof *proof)
{
    uint32_t weakest = 0;
    for (uint32_t seat = 1; seat < GM_SEATS && proof->seats[weakest]; seat++)
        if (!proof->seats[seat] || gm_ledger_is_no_worse(proof->seats[weakest], proof->seats[seat]))
            weakest = seat;
    return weakest;
}

static void pack(Work *work, const uint32_t *heat)
{
    GmSolver *solver = work->solver;
    const GmJob job = work->job;
    uint32_t seat =
        job.ledger == GM_NEW_LEDGER ? GM_NONE : best_seat(&work->known, job.sets, GM_NONE);
    if (job.ledger == GM_SECOND_LEDGER)
        seat = best_seat(&work->known, job.sets, seat);
    if (seat == GM_NONE) {
        seat = weakest_seat(&work->known);
        if (!start_ledger(solver, job.sets, heat, &work->ledgers.seats[seat]))
            return;
    }
    gm_faces_list(&solver->graph, &solver->cycles, &solver->meter);
    gm_pack_cores(solver, &work->ledgers.seats[seat], job.pack);
    take_seat(work, seat);
}

static void choose_ledgers(Work *work, GmJoint *joint)
{
    const GmLedger *best = gm_proof_best_ledger(&work->known);
    for (uint32_t seat = 0; seat < GM_SEATS; seat++) {
        const GmLedger *ledger = work->known.seats[seat];
        if (ledger && gm_joint_admits(ledger, joint->loss) &&
            (ledger == best ||
             gm_ledger_slack(ledger, joint->loss) / ledger->sets.count <= MOST_SLACK))
            joint->ledgers[joint->count++] = ledger;
    }
    if (gm_joint_wants_axes(&work->solver->lines, joint->loss))
        for (unsigned axis = 0; axis < GM_AXES; axis++)
            joint->ledgers[joint->count++] = &work->axes[axis];
}

// Raises the loss a point at a time. The last claim implies the others, so only that one is kept.
static void refute_jointly(Work *work)
{
    GmSolver *solver = work->solver;
    GmMeter *meter = &solver->meter;
    const uint64_t deadline = meter->ticks + work->job.joint;
    GmSides *home = gm_arena_array(&solver->arena, solver->graph.cell_count, sizeof *home);
    if (!gm_joint_start_axes(work->axes, &solver->lines, &solver->arena, meter))
        return;
    memcpy(home, solver->best, solver->graph.cell_count);
    while (gm_solver_open(solver) && meter->ticks < deadline) {
        GmJoint joint = {
            .loss = solver->lines.ceiling - solver->bound + 1,
            .home = home,
            .seed = 2 * gm_random_below(&solver->random, UINT16_MAX) + 1, // from a defect
        };
        choose_ledgers(work, &joint);
        if (joint.count == 0 || gm_joint_try(solver, &joint, deadline) != GM_REFUTED)
            return;
        work->found.joint = joint;
    }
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

static void report(const Work *work, GmOutcome *outcome)
{
    const GmSolver *solver = work->solver;
    const int64_t loss = gm_proof_loss(&work->found);
    const int64_t bound = solver->lines.ceiling - loss;
    outcome->bound = gm_lines_plain_bound(&solver->lines);
    // A fact beats a claim: the order may refute the saved cores that the job built on.
    if (loss > 0 && bound >= solver->score) {
        outcome->bound = bound < outcome->bound ? bound : outcome->bound;
        gm_proof_write(&outcome->proof, &work->found);
    }
}

void gm_work(GmSolver *solver, GmJob job, const char *saved, GmOutcome *outcome)
{
    Work work = {.solver = solver, .job = job};
    const uint32_t *heat = NULL;
    if (saved && job.pack + job.joint > 0)
        gm_proof_read(saved, &solver->graph, &solver->lines, &work.known, &work.ledgers,
                      &solver->meter);
    if (job.peel > 0 || solver->score == GM_NO_SCORE)
        open_shape(&work);
    if (job.walk > 0 && gm_solver_open(solver))
        heat = walk_whole(solver, job);
    if (job.pack > 0 && gm_solver_open(solver))
        pack(&work, heat);
    if (job.joint > 0 && gm_solver_open(solver))
        refute_jointly(&work);
    if (gm_meter_ok(&solver->meter))
        report(&work, outcome);
    for (unsigned axis = 0; axis < GM_AXES; axis++)
        gm_ledger_free(&work.axes[axis]);
    gm_ledgers_free(&work.ledgers);
}
