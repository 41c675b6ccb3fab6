// Each method of the solver on its own, against the optimum of small shapes.
#include "azul/solver/oracle.h"

#include "azul/solver/independent.h"
#include "azul/solver/matching.h"
#include "azul/solver/peel.h"
#include "azul/solver/pieces.h"
#include "azul/solver/plain.h"
#include "azul/solver/prover.h"
#include "azul/solver/repair.h"
#include "azul/solver/walk.h"

enum { SHAPES = 2000, USUAL_CELLS = 14, LARGE_SHAPES = 12, AMPLE_TICKS = 100000000 };

typedef struct {
    Sample sample;
    int64_t optimum;
    GmTask task;
    uint32_t *seeds;
    GmSides *arrows;
} Trial;

// Leaves a maximum matching in `seeds`, and returns its bound.
static int64_t match(Trial *trial)
{
    const GmRuns *runs = &trial->task.runs;
    return runs->ceiling - runs->count + gm_match(runs, trial->seeds, &trial->task.meter);
}

static void seed_at_random(Trial *trial)
{
    const GmRuns *runs = &trial->task.runs;
    for (uint32_t run = 0; run < runs->count; run++)
        trial->seeds[run] =
            runs->first_slot[run] + gm_random_below(&trial->task.random, gm_runs_length(runs, run));
}

static void try_plain(Trial *trial)
{
    GmClaim claim;
    ck_assert(gm_plain_order(trial->sample.shape, trial->arrows, &claim));
    ck_assert_uint_eq(gm_plain_run_count(trial->sample.shape), trial->task.runs.count);
    trial->task.bound = claim.bound;
}

// A matching and an independent set whose sizes add up to all runs prove each other largest.
static void try_matching(Trial *trial)
{
    GmTask *task = &trial->task;
    const GmRuns *runs = &task->runs;
    task->bound = match(trial);
    bool *independent = random_independent_set(task, 0);
    seed_at_random(trial); // to serve as heat
    gm_independent_choose(runs, trial->seeds, independent, &task->meter);
    int64_t size = 0;
    for (uint32_t run = 0; run < runs->count; run++)
        size += independent[run];
    ck_assert_int_eq(task->bound, runs->ceiling - size);
    bool crossing = false;
    for (uint32_t cell = 0; cell < task->graph.cell_count; cell++)
        crossing |= independent[runs->run_at[cell]] && independent[gm_runs_across(runs, cell)];
    ck_assert(!crossing);
}

static void try_sweep(Trial *trial)
{
    GmTask *task = &trial->task;
    const uint32_t way = gm_random_below(&task->random, 16);
    const GmSweep sweep = {way & 1, way & 2, way & 4, way & 8};
    const uint32_t pairs = gm_match_greedily(&task->runs, sweep, trial->seeds, &task->meter);
    gm_peel(&task->runs, trial->seeds, &task->random, 0, &task->meter);
    task->score = GM_NO_SCORE;
    ck_assert(gm_task_offer_seeds(task, trial->seeds));
    ck_assert_int_le(task->runs.ceiling - task->runs.count + pairs, match(trial));
}

static void try_peel(Trial *trial)
{
    GmTask *task = &trial->task;
    if (gm_random_below(&task->random, 2))
        match(trial);
    else
        seed_at_random(trial);
    gm_peel(&task->runs, trial->seeds, &task->random, gm_random_below(&task->random, 200),
            &task->meter);
    task->score = GM_NO_SCORE;
    ck_assert(gm_task_offer_seeds(task, trial->seeds));

    // Now that the seeds hold no cycle, peeling them loses nothing.
    const int64_t score = task->score;
    gm_peel(&task->runs, trial->seeds, &task->random, 0, &task->meter);
    task->score = GM_NO_SCORE;
    ck_assert(gm_task_offer_seeds(task, trial->seeds));
    ck_assert_int_ge(task->score, score);
}

static void try_walk(Trial *trial)
{
    GmTask *task = &trial->task;
    task->bound = trial->optimum;
    uint32_t heat[2 * ORACLE_MAX_CELLS] = {0};
    seed_at_random(trial);
    const GmWalk walk = {
        .heat = heat,
        .seeds = trial->seeds,
        .ticks = AMPLE_TICKS,
        .roaming_ticks = gm_random_below(&task->random, 2) ? 100 : 0,
    };
    ck_assert(gm_walk(task, walk));
    ck_assert(gm_task_offer_seeds(task, trial->seeds));
    ck_assert_int_eq(task->score, trial->optimum);
}

static void try_repair(Trial *trial)
{
    GmTask *task = &trial->task;
    bool *independent = random_independent_set(task, 0);
    gm_independent_choose(&task->runs, NULL, independent, &task->meter);
    match(trial);
    gm_match_seed_rest(&task->runs, trial->seeds);
    gm_arrows_from_seeds(&task->graph, &task->runs, trial->seeds, trial->arrows, &task->meter);
    gm_repair(task, independent, trial->arrows, AMPLE_TICKS);
    ck_assert_int_eq(task->score, task->bound);
}

static void try_repair_from_anywhere(Trial *trial)
{
    GmTask *task = &trial->task;
    seed_at_random(trial);
    gm_arrows_from_seeds(&task->graph, &task->runs, trial->seeds, trial->arrows, &task->meter);
    gm_repair(task, random_independent_set(task, gm_random_unit(&task->random)), trial->arrows,
              AMPLE_TICKS);
}

static void try_prover(Trial *trial)
{
    prove_from_any_set(&trial->task, gm_prove, AMPLE_TICKS);
}

static void try_census(Trial *trial)
{
    trial->task.bound = match(trial);
    prove_from_any_set(&trial->task, gm_prove_by_census, AMPLE_TICKS);
}

START_TEST(each_method_is_sound)
{
    static void (*const methods[])(Trial *) = {
        try_plain,  try_matching, try_sweep,
        try_peel,   try_walk,     try_repair,
        try_prover, try_census,   try_repair_from_anywhere,
    };
    GmRandom random = {1};
    int knotted = 0;
    int proved = 0;
    for (int round = 0; round < SHAPES; round++) {
        Trial trial = {
            .sample = sample_small(&random, round < LARGE_SHAPES ? ORACLE_MAX_CELLS : USUAL_CELLS),
        };
        trial.optimum = oracle_optimum(trial.sample.shape);
        for (int i = 0; i < COUNT_OF(methods); i++) {
            GmTask *task = &trial.task;
            start_task(task, &trial.sample, gm_random_next(&random));
            trial.seeds = gm_arena_array(&task->arena, task->runs.count, sizeof *trial.seeds);
            trial.arrows = gm_arena_array(&task->arena, trial.sample.shape.count, 1);
            methods[i](&trial);
            expect_sound(task, &trial.sample, trial.optimum);
            knotted += methods[i] == try_matching && task->bound > trial.optimum;
            proved += (methods[i] == try_prover || methods[i] == try_census) &&
                      task->bound == task->score;
            gm_task_free(task);
        }
        sample_free(&trial.sample);
    }
    // The shapes do need more than the matching bound, and the provers do get there.
    ck_assert_int_gt(knotted, SHAPES / 10);
    ck_assert_int_gt(proved, 2 * SHAPES * 95 / 100);
}
END_TEST

START_TEST(a_knot_is_a_point_below_the_matching_bound)
{
    static const int64_t optima[KNOT_COUNT] = {29, 35, 35};
    uint32_t seeds[2 * ORACLE_MAX_CELLS];
    GmSides arrows[ORACLE_MAX_CELLS];
    Trial trial = {.sample = sample_of_text(knots[_i]), .seeds = seeds, .arrows = arrows};
    start_task(&trial.task, &trial.sample, 1);
    ck_assert_int_eq(oracle_optimum(trial.sample.shape), optima[_i]);
    ck_assert_int_eq(match(&trial), optima[_i] + 1);
    try_repair(&trial);
    ck_assert_int_eq(trial.task.score, optima[_i]);
    gm_task_free(&trial.task);
    sample_free(&trial.sample);
}
END_TEST

// A cycle across pieces would end the method at once, far from the bound.
START_TEST(pieces_close_most_of_the_gap_of_a_large_shape)
{
    Sample sample = sample_of_block((uint64_t)_i, 60, 0.8);
    GmTask task;
    start_task(&task, &sample, 1);
    uint32_t *seeds = gm_arena_array(&task.arena, task.runs.count, sizeof *seeds);
    gm_task_prove_loss(&task, task.runs.count - gm_match(&task.runs, seeds, &task.meter));
    const int64_t first_gap = task.bound - task.score;
    gm_walk_in_pieces(&task, 16, 5000000);
    expect_sound(&task, &sample, task.bound);
    ck_assert_int_lt(6 * (task.bound - task.score), first_gap);
    gm_task_free(&task);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_method_is_sound);
    tcase_add_loop_test(tests, a_knot_is_a_point_below_the_matching_bound, 0, KNOT_COUNT);
    tcase_add_loop_test(tests, pieces_close_most_of_the_gap_of_a_large_shape, 0, 3);
}
