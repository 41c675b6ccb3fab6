// Jobs on tiles, with tiles so small that their patches keep getting in each other's way.
#include "azul/solver/oracle.h"

#include "azul/model/record_text.h"
#include "azul/search/opening.h"
#include "azul/search/state.h"
#include "azul/search/tiles.h"

#include <gridmill/azul_search.h>

enum { SHAPES = 40, STEPS = 9, HANDS = 4, TICKS = 2000000 };

static void fold(GmState *state, const char *record)
{
    GmError error;
    ck_assert_msg(gm_state_fold(state, record, &error) == GM_OK, "%s", error.message);
}

// The opening without its repair, so that all cores come from patches.
static GmState open_state(const Sample *sample)
{
    GmSolver solver;
    GmLedger ledger = {0};
    GmBuffer record = {0};
    start_solver(&solver, sample, 0);
    gm_open(&solver, &ledger, 0);
    GmBuffer proof = proof_of(&ledger);
    gm_record_write(&record, solver.best, solver.graph.cell_count,
                    (GmClaim){solver.score, solver.bound}, proof.data);
    GmState state = gm_state_start(sample->shape);
    fold(&state, record.data);
    gm_buffer_free(&proof);
    gm_buffer_free(&record);
    gm_ledger_free(&ledger);
    gm_solver_free(&solver);
    return state;
}

static GmBuffer make_patch(const GmState *state, GmTileJob job, uint64_t step_seed)
{
    GmSolver solver;
    GmBuffer record = {0};
    ck_assert(gm_solver_init(&solver, state->shape, step_seed + job.hand, NULL));
    ck_assert(gm_solver_offer_arrows(&solver, state->best.arrows));
    solver.bound = state->bound;
    gm_work_on_tiles(&solver, job, step_seed, state->proof, &record);
    gm_solver_free(&solver);
    return record;
}

static int64_t optimum_of(const Sample *sample)
{
    GmAzulSolution solution;
    GmError error;
    ck_assert_int_eq(gm_azul_solve(&sample->board, 1, 1, NULL, &solution, &error), GM_OK);
    const int64_t optimum = solution.score;
    ck_assert_int_eq(solution.bound, optimum);
    gm_azul_solution_free(&solution);
    return optimum;
}

// Patches are left out, folded twice, and folded steps late, into a state that their job never saw.
START_TEST(patches_in_any_order_stay_sound_and_close_most_gaps)
{
    static const GmTileMethod methods[] = {GM_PROVE_TILES, GM_WALK_TILES, GM_REPAIR_TILES};
    GmRandom random = {5};
    int proved = 0;
    for (int round = 0; round < SHAPES; round++) {
        Sample sample = sample_of_block(gm_random_next(&random), 32, 0.72);
        const int64_t optimum = optimum_of(&sample);
        GmState state = open_state(&sample);
        GmBuffer patches[STEPS * HANDS];
        uint32_t count = 0;
        for (uint32_t step = 0; step < STEPS; step++) {
            const uint64_t seed = gm_random_next(&random);
            for (uint32_t hand = 0; hand < HANDS; hand++)
                patches[count++] = make_patch(
                    &state,
                    (GmTileJob){methods[step % 3], 8 + 3 * step, HANDS, hand, TICKS, TICKS / 20},
                    seed);
            for (uint32_t i = 0; i < 2 * HANDS; i++) {
                const GmState before = state;
                fold(&state,
                     patches[count - 1 - gm_random_below(&random, i % 4 ? HANDS : count)].data);
                ck_assert(before.best.score <= state.best.score && state.best.score <= optimum);
                ck_assert(before.bound >= state.bound && state.bound >= optimum);
            }
        }
        ck_assert_int_eq(oracle_score(&sample, state.best.cells), state.best.score);
        proved += state.best.score == state.bound;
        while (count > 0)
            gm_buffer_free(&patches[--count]);
        gm_state_free(&state);
        sample_free(&sample);
    }
    ck_assert_int_gt(proved, SHAPES / 3);
}
END_TEST

// Term numbers mean nothing under another independent set, so the cores must be left out.
START_TEST(cores_need_the_proof_that_they_were_built_on)
{
    Sample sample = sample_of_text(knots[0]);
    GmState state = gm_state_start(sample.shape);
    GmState other = gm_state_start(sample.shape);
    fold(&state, "4_W 28 30 ?0");
    GmBuffer patch = make_patch(&state, (GmTileJob){GM_REPAIR_TILES, 9, 1, 0, TICKS, TICKS}, 1);
    GmError error;
    ck_assert_int_eq(gm_state_fold(&other, patch.data, &error), GM_BAD_INPUT);
    fold(&other, "4_W 28 30 `3");
    fold(&other, patch.data);
    fold(&state, patch.data);
    ck_assert_int_eq(other.best.score, 29);
    ck_assert_int_eq(other.bound, 30);
    ck_assert_int_eq(state.bound, 29);
    gm_buffer_free(&patch);
    gm_state_free(&state);
    gm_state_free(&other);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patches_in_any_order_stay_sound_and_close_most_gaps);
    tcase_add_test(tests, cores_need_the_proof_that_they_were_built_on);
}
