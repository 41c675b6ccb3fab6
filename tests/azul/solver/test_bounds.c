// The prover's bounds on shapes too large for the subset oracle, against the exact repair, whose
// optimum is witnessed by an order that the rules' scorer checks.
#include "azul/solver/oracle.h"

#include "azul/search/work.h"

enum { SHAPES = 150, TICKS = 2000000, AMPLE_TICKS = 1000000000 };

static int64_t exact_optimum(const Sample *sample)
{
    GmSolver solver;
    start_solver(&solver, sample, 0);
    GmOutcome outcome = {0};
    gm_work(&solver, (GmJob){.repair = AMPLE_TICKS, .defect_ticks = AMPLE_TICKS, .peel = 1}, NULL,
            &outcome);
    gm_buffer_free(&outcome.proof);
    const int64_t optimum = solver.score;
    ck_assert_int_eq(solver.bound, optimum);
    expect_sound(&solver, sample, optimum);
    gm_solver_free(&solver);
    return optimum;
}

static Sample draw_sample(GmRandom *random)
{
    const uint32_t side = 7 + gm_random_below(random, 8);
    return sample_of_block(gm_random_next(random), side, 0.65 + 0.2 * gm_random_unit(random));
}

static void prove_as_a_job(GmSolver *solver, uint64_t ticks)
{
    GmOutcome outcome = {0};
    const uint32_t sets = 1 + gm_random_below(&solver->random, GM_MAX_SETS);
    gm_work(solver, (GmJob){.pack = ticks / 50, .joint = ticks, .sets = sets}, NULL, &outcome);
    gm_buffer_free(&outcome.proof);
}

// Each starts from row-major order. A known optimum would end the search before it could overshoot.
START_TEST(each_prover_gives_a_valid_bound)
{
    static void (*const provers[])(GmSolver *, uint64_t) = {prove_as_a_job, prove_by_cores,
                                                            prove_jointly};
    GmRandom random = {(uint64_t)_i};
    int proved = 0;
    for (int round = 0; round < SHAPES; round++) {
        Sample sample = draw_sample(&random);
        GmSolver solver;
        start_solver(&solver, &sample, gm_random_next(&random));
        gm_solver_prove_loss(&solver, solver.lines.row_count);
        provers[_i](&solver, TICKS);
        expect_sound(&solver, &sample, exact_optimum(&sample));
        proved += solver.score == solver.bound;
        gm_solver_free(&solver);
        sample_free(&sample);
    }
    ck_assert_int_gt(proved, SHAPES / 2);
}
END_TEST

static GmBuffer first_proof(const Sample *sample, uint64_t seed)
{
    GmSolver solver;
    GmLedger ledger;
    start_solver(&solver, sample, seed);
    const GmSets sets = {
        1 + (uint32_t)(seed % GM_MAX_SETS),
        {random_independent_set(&solver, 0.2), random_independent_set(&solver, 0.2)}};
    ck_assert(gm_ledger_init(&ledger, &solver.lines, sets, &solver.meter));
    const GmBuffer proof = proof_of(&ledger);
    gm_ledger_free(&ledger);
    gm_solver_free(&solver);
    return proof;
}

// A poor independent set and little time make long chains of cores, handed from job to job.
START_TEST(saved_and_pruned_proofs_stay_valid)
{
    GmRandom random = {7};
    int handed_on = 0;
    for (int round = 0; round < SHAPES; round++) {
        Sample sample = draw_sample(&random);
        const int64_t optimum = exact_optimum(&sample);
        GmBuffer saved = first_proof(&sample, gm_random_next(&random));
        const GmJob job = {
            .walk = TICKS / 40, .pack = TICKS / 80, .sets = strchr(saved.data, '/') ? 2 : 1};
        for (int turn = 0; turn < 12 && saved.data; turn++) {
            GmSolver solver;
            GmOutcome outcome = {0};
            start_solver(&solver, &sample, gm_random_next(&random));
            gm_work(&solver, job, saved.data, &outcome);
            ck_assert_int_lt(solver.bound, solver.lines.ceiling);
            expect_sound(&solver, &sample, optimum);
            handed_on += strchr(saved.data, ',') != NULL;
            gm_buffer_free(&saved);
            saved = outcome.proof;
            gm_solver_free(&solver);
        }
        gm_buffer_free(&saved);
        sample_free(&sample);
    }
    ck_assert_int_gt(handed_on, SHAPES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_prover_gives_a_valid_bound, 0, 3);
    tcase_add_test(tests, saved_and_pruned_proofs_stay_valid);
}
