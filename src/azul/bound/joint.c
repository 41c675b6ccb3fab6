#include "azul/bound/joint.h"

#include "azul/bound/independent.h"
#include "azul/bound/refuter.h"

#include <string.h>

enum {
    // With more singles than this, a proof would have to go through too many of their combinations.
    MAX_SINGLES = 24,
    // A trace of this size, and its text, keep the certifier's job under 200 MB.
    MAX_PROOF_WORDS = 16000000,
};

bool gm_joint_admits(const GmLedger *ledger, int64_t loss)
{
    const int64_t slack = gm_ledger_slack(ledger, loss);
    return slack >= 0 && slack < GM_MAX_COUNT;
}

bool gm_joint_wants_axes(const GmLines *lines, int64_t loss)
{
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        const int64_t singles = loss - 1 - gm_lines_along(lines, axis);
        if (singles < 0 || singles > MAX_SINGLES)
            return false;
    }
    return true;
}

bool gm_joint_start_axes(GmLedger axes[GM_AXES], const GmLines *lines, GmArena *arena,
                         GmMeter *meter)
{
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        const bool *set = gm_independent_axis(lines, axis, arena);
        if (!gm_meter_allocated(meter, arena) ||
            !gm_ledger_init(&axes[axis], lines, (GmSets){1, {set}}, meter))
            return false;
    }
    return true;
}

void gm_joint_open_account(const GmJoint *joint, GmAccount *account, GmLimit limits[GM_MAX_JOINED])
{
    for (uint32_t i = 0; i < joint->count; i++) {
        const GmLedger *ledger = joint->ledgers[i];
        const uint32_t slack = (uint32_t)gm_ledger_slack(ledger, joint->loss);
        gm_account_add_cores(account, ledger, gm_ledger_core_count(ledger));
        limits[i] = (GmLimit){account->group_ends.count, slack + 1};
        gm_account_add_rest(account, ledger, slack);
    }
    gm_account_find_originals(account);
}

// Outside the formula's region the arrows stay as they are.
static void offer_model(GmSolver *solver, const GmRefuter *refuter)
{
    const GmAxioms *axioms = refuter->axioms;
    GmSides *arrows = memcpy(solver->spare_arrows, solver->best, solver->graph.cell_count);
    for (uint32_t place = 0; place < axioms->cells.count; place++) {
        GmSides *earlier = &arrows[axioms->cells.items[place]];
        *earlier = (GmSides)((*earlier & ~axioms->graph.links[place]) | refuter->model[place]);
    }
    gm_solver_offer_arrows(solver, arrows);
}

static GmAnswer decide(GmSolver *solver, GmAxioms *axioms, uint32_t seed, uint64_t deadline)
{
    GmRefuter refuter;
    const GmAnswer answer = gm_refuter_init(&refuter, axioms, seed, NULL)
                                ? gm_refuter_solve(&refuter, deadline, MAX_PROOF_WORDS)
                                : GM_UNDECIDED;
    if (answer == GM_SATISFIED)
        offer_model(solver, &refuter);
    // The model has a peak that costs more than its terms say.
    if (answer == GM_SATISFIED && gm_solver_open(solver)) {
        gm_refuter_forbid_peaks(&refuter);
        if (gm_refuter_solve(&refuter, deadline, MAX_PROOF_WORDS) == GM_SATISFIED)
            offer_model(solver, &refuter);
    }
    gm_refuter_free(&refuter);
    return answer;
}

GmAnswer gm_joint_try(GmSolver *solver, GmJoint *joint, uint64_t deadline)
{
    GmMeter *meter = &solver->meter;
    const uint64_t start = meter->ticks;
    GmArena arena = {0};
    GmAccount account = gm_account_start(&solver->graph, &solver->lines, meter);
    GmLimit limits[GM_MAX_JOINED];
    GmCounting counting;
    GmAnswer answer = GM_UNDECIDED;
    gm_joint_open_account(joint, &account, limits);
    if (gm_counting_init(&counting, &account, joint->home, &arena, meter) &&
        gm_counting_begin(&counting, limits, joint->count))
        answer = decide(solver, &counting.axioms, joint->seed, deadline);
    if (answer == GM_REFUTED) {
        joint->ticks = meter->ticks - start;
        gm_solver_prove_loss(solver, joint->loss);
    }
    gm_counting_end(&counting);
    gm_account_free(&account);
    gm_arena_free(&arena);
    return answer;
}
