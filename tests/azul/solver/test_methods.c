// Each method of the solver on its own, against the optimum of small shapes.
#include "azul/solver/oracle.h"

#include "azul/bound/independent.h"
#include "azul/improve/peel.h"
#include "azul/improve/repair.h"
#include "azul/improve/tile_walk.h"
#include "azul/improve/walk.h"
#include "azul/model/matching.h"
#include "azul/model/plain.h"

enum { SHAPES = 2000, USUAL_CELLS = 14, LARGE_SHAPES = 12, AMPLE_TICKS = 100000000 };

typedef struct {
    Sample sample;
    int64_t optimum;
    GmSolver solver;
    uint32_t *starts;
    GmSides *arrows;
} Trial;

// Leaves a maximum matching in `starts`, and returns its bound.
static int64_t match(Trial *trial)
{
    const GmLines *lines = &trial->solver.lines;
    return lines->ceiling - lines->count + gm_match(lines, trial->starts, &trial->solver.meter);
}

static void start_at_random(Trial *trial)
{
    const GmLines *lines = &trial->solver.lines;
    for (uint32_t line = 0; line < lines->count; line++)
        trial->starts[line] = lines->first_slot[line] +
                              gm_random_below(&trial->solver.random, gm_lines_length(lines, line));
}

static void try_plain(Trial *trial)
{
    GmClaim claim;
    ck_assert(gm_plain_order(trial->sample.shape, trial->arrows, &claim));
    ck_assert_uint_eq(gm_plain_line_count(trial->sample.shape), trial->solver.lines.count);
    trial->solver.bound = claim.bound;
}

static void expect_independent(const GmLines *lines, const bool *set)
{
    for (uint32_t cell = 0; cell < lines->first_slot[lines->row_count]; cell++)
        ck_assert(!set[lines->line_at[cell]] || !set[gm_lines_across(lines, cell)]);
}

// A matching and an independent set whose sizes add up to all lines prove each other largest.
static void try_matching(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    const GmLines *lines = &solver->lines;
    solver->bound = match(trial);
    bool *independent = random_independent_set(solver, 0);
    start_at_random(trial); // to serve as heat
    gm_independent_choose(lines, trial->starts, independent, &solver->meter);
    int64_t size = 0;
    for (uint32_t line = 0; line < lines->count; line++)
        size += independent[line];
    ck_assert_int_eq(solver->bound, lines->ceiling - size);
    expect_independent(lines, independent);
}

// What gm_independent_lean() maximises, for a crowd that has a bit for each row.
static int worth_of_crowd(const GmLines *lines, uint32_t crowd, int reach)
{
    uint64_t crossed = 0;
    for (uint32_t cell = 0; cell < lines->first_slot[lines->row_count]; cell++)
        if (crowd >> lines->line_at[cell] & 1U)
            crossed |= UINT64_C(1) << gm_lines_across(lines, cell);
    return (reach - 1) * __builtin_popcount(crowd) - reach * __builtin_popcountll(crossed);
}

static void try_leaning(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    const GmLines *lines = &solver->lines;
    const uint32_t reach = 2 + gm_random_below(&solver->random, 8);
    bool *set = random_independent_set(solver, 0);
    gm_independent_lean(lines, GM_AXIS_ROW, reach, set, &solver->meter);
    expect_independent(lines, set);
    gm_independent_lean(lines, GM_AXIS_COLUMN, reach, set, &solver->meter);
    expect_independent(lines, set);
    uint32_t chosen = 0;
    for (uint32_t row = 0; row < lines->row_count; row++)
        chosen |= (uint32_t)set[row] << row;
    int best = 0;
    for (uint32_t crowd = 0; crowd < 1U << lines->row_count; crowd++) {
        const int worth = worth_of_crowd(lines, crowd, (int)reach);
        best = worth > best ? worth : best;
    }
    ck_assert_int_eq(worth_of_crowd(lines, chosen, (int)reach), best);
}

static void try_sweep(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    const uint32_t way = gm_random_below(&solver->random, 16);
    const GmSweep sweep = {way & 1, way & 2, way & 4, way & 8};
    const uint32_t pairs = gm_match_greedily(&solver->lines, sweep, trial->starts, &solver->meter);
    gm_peel(&solver->lines, trial->starts, &solver->random, 0, &solver->meter);
    solver->score = GM_NO_SCORE;
    ck_assert(gm_solver_offer_starts(solver, trial->starts));
    ck_assert_int_le(solver->lines.ceiling - solver->lines.count + pairs, match(trial));
}

static void try_peel(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    if (gm_random_below(&solver->random, 2))
        match(trial);
    else
        start_at_random(trial);
    gm_peel(&solver->lines, trial->starts, &solver->random, gm_random_below(&solver->random, 200),
            &solver->meter);
    solver->score = GM_NO_SCORE;
    ck_assert(gm_solver_offer_starts(solver, trial->starts));

    // Now that the starts hold no cycle, peeling them loses nothing.
    const int64_t score = solver->score;
    gm_peel(&solver->lines, trial->starts, &solver->random, 0, &solver->meter);
    solver->score = GM_NO_SCORE;
    ck_assert(gm_solver_offer_starts(solver, trial->starts));
    ck_assert_int_ge(solver->score, score);
}

static void try_walk(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    solver->bound = trial->optimum;
    uint32_t heat[2 * ORACLE_MAX_CELLS] = {0};
    start_at_random(trial);
    const GmWalk walk = {
        .heat = heat,
        .starts = trial->starts,
        .ticks = AMPLE_TICKS,
        .roaming_ticks = gm_random_below(&solver->random, 2) ? 100 : 0,
    };
    ck_assert(gm_walk(solver, walk));
    ck_assert(gm_solver_offer_starts(solver, trial->starts));
    ck_assert_int_eq(solver->score, trial->optimum);
}

static void repair(Trial *trial, const bool *independent)
{
    GmSolver *solver = &trial->solver;
    GmLedger ledger;
    ck_assert(gm_ledger_init(&ledger, &solver->lines, (GmSets){1, {independent}}, &solver->meter));
    gm_repair(solver, &ledger, (GmRepair){NULL, AMPLE_TICKS, AMPLE_TICKS});
    gm_ledger_free(&ledger);
}

static void try_repair(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    bool *independent = random_independent_set(solver, 0);
    gm_independent_choose(&solver->lines, NULL, independent, &solver->meter);
    repair(trial, independent);
    ck_assert_int_eq(solver->score, solver->bound);
}

static void try_repair_from_anywhere(Trial *trial)
{
    GmSolver *solver = &trial->solver;
    // Its peaks are defects too.
    uint32_t order[ORACLE_MAX_CELLS];
    GmList cells = {order, solver->graph.cell_count, ORACLE_MAX_CELLS};
    for (uint32_t cell = 0; cell < cells.count; cell++)
        order[cell] = cell;
    gm_list_shuffle(&cells, &solver->random);
    ck_assert(gm_arrows_from_order(&solver->graph, order, trial->arrows));
    solver->score = GM_NO_SCORE;
    ck_assert(gm_solver_offer_arrows(solver, trial->arrows));
    repair(trial, random_independent_set(solver, gm_random_unit(&solver->random)));
}

static void try_prover(Trial *trial)
{
    prove_by_cores(&trial->solver, AMPLE_TICKS);
}

static void try_joint(Trial *trial)
{
    trial->solver.bound = match(trial);
    prove_jointly(&trial->solver, AMPLE_TICKS);
}

START_TEST(each_method_is_sound)
{
    static void (*const methods[])(Trial *) = {
        try_plain, try_matching, try_leaning, try_sweep, try_peel,
        try_walk,  try_repair,   try_prover,  try_joint, try_repair_from_anywhere,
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
            GmSolver *solver = &trial.solver;
            start_solver(solver, &trial.sample, gm_random_next(&random));
            trial.starts =
                gm_arena_array(&solver->arena, solver->lines.count, sizeof *trial.starts);
            trial.arrows = gm_arena_array(&solver->arena, trial.sample.shape.count, 1);
            methods[i](&trial);
            expect_sound(solver, &trial.sample, trial.optimum);
            knotted += methods[i] == try_matching && solver->bound > trial.optimum;
            proved += (methods[i] == try_prover || methods[i] == try_joint) &&
                      solver->bound == solver->score;
            gm_solver_free(solver);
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
    uint32_t starts[2 * ORACLE_MAX_CELLS];
    GmSides arrows[ORACLE_MAX_CELLS];
    Trial trial = {.sample = sample_of_text(knots[_i]), .starts = starts, .arrows = arrows};
    start_solver(&trial.solver, &trial.sample, 1);
    ck_assert_int_eq(oracle_optimum(trial.sample.shape), optima[_i]);
    ck_assert_int_eq(match(&trial), optima[_i] + 1);
    try_repair(&trial);
    ck_assert_int_eq(trial.solver.score, optima[_i]);
    gm_solver_free(&trial.solver);
    sample_free(&trial.sample);
}
END_TEST

START_TEST(walks_on_tiles_close_most_of_the_gap_of_a_large_shape)
{
    Sample sample = sample_of_block((uint64_t)_i, 60, 0.8);
    GmSolver solver;
    start_solver(&solver, &sample, 1);
    uint32_t *starts = gm_arena_array(&solver.arena, solver.lines.count, sizeof *starts);
    gm_solver_prove_loss(&solver,
                         solver.lines.count - gm_match(&solver.lines, starts, &solver.meter));
    const int64_t first_gap = solver.bound - solver.score;
    for (int round = 0; round < 8; round++) {
        const GmTiling tiling = gm_tiling_lay(&solver.graph, 30, &solver.random);
        for (uint32_t tile = 0; tile < tiling.count; tile++) {
            GmList cells = {0};
            gm_tiling_list(&tiling, tile, &cells, &solver.meter);
            if (cells.count > 0)
                gm_walk_tile(&solver, &tiling, &cells, 200 * cells.count);
            gm_list_free(&cells);
        }
    }
    expect_sound(&solver, &sample, solver.bound);
    ck_assert_int_lt(6 * (solver.bound - solver.score), first_gap);
    gm_solver_free(&solver);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_method_is_sound);
    tcase_add_loop_test(tests, a_knot_is_a_point_below_the_matching_bound, 0, KNOT_COUNT);
    tcase_add_loop_test(tests, walks_on_tiles_close_most_of_the_gap_of_a_large_shape, 0, 3);
}
