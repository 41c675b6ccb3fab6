// The solver through its public interface: steps, records, stops and odd shapes.
#include "azul/solver/oracle.h"

#include "azul/model/record_text.h"

#include "azul/search/search.h"

#include <stdlib.h>

static GmBuffer run_job(const GmAzulSearch *search, uint32_t step, uint32_t job)
{
    GmBuffer record = {0};
    GmError error;
    ck_assert_int_eq(gm_azul_search_run(search, step, job, NULL, &record, &error), GM_OK);
    return record;
}

static void fold(GmAzulSearch *search, const char *record)
{
    GmError error;
    ck_assert_msg(gm_azul_search_fold(search, record, &error) == GM_OK, "%s", error.message);
}

static GmBuffer save(const GmAzulSearch *search)
{
    GmBuffer record = {0};
    gm_azul_search_save(search, &record);
    return record;
}

// Frees the record.
static void expect_state(const GmAzulSearch *search, GmBuffer record)
{
    GmBuffer saved = save(search);
    ck_assert(strcmp(gm_buffer_text(&saved), gm_buffer_text(&record)) == 0);
    gm_buffer_free(&saved);
    gm_buffer_free(&record);
}

static GmAzulSearch *solve(const Sample *sample, uint64_t seed, uint32_t steps)
{
    enum { MAX_JOBS = 64 };
    GmAzulSearch *search = gm_azul_search_new(sample->shape, seed);
    for (uint32_t step = 0; step < steps; step++) {
        GmBuffer records[MAX_JOBS];
        const uint32_t jobs = gm_azul_search_jobs(search, step);
        ck_assert_uint_le(jobs, MAX_JOBS);
        for (uint32_t job = 0; job < jobs; job++)
            records[job] = run_job(search, step, job);
        for (uint32_t job = 0; job < jobs; job++) {
            fold(search, records[job].data);
            gm_buffer_free(&records[job]);
        }
    }
    ck_assert_int_eq(oracle_score(sample, gm_azul_search_order(search)),
                     gm_azul_search_score(search));
    ck_assert_int_le(gm_azul_search_score(search), gm_azul_search_bound(search));
    return search;
}

static int64_t row_major_score(const Sample *sample)
{
    GmAzulSearch *search = gm_azul_search_new(sample->shape, 1);
    GmError error;
    ck_assert_int_eq(gm_azul_search_settle(search, &error), GM_OK);
    const int64_t score = gm_azul_search_score(search);
    ck_assert_int_eq(oracle_score(sample, gm_azul_search_order(search)), score);
    gm_azul_search_free(search);
    return score;
}

// Dense, and large enough to be open after the first step of effort 1.
static Sample hard_sample(void)
{
    return sample_of_block(3, 40, 0.86);
}

START_TEST(the_opening_proves_small_shapes)
{
    GmRandom random = {2};
    for (int round = 0; round < 1000; round++) {
        Sample sample = sample_small(&random, 13);
        GmAzulSearch *search = solve(&sample, 1, gm_azul_steps(0));
        ck_assert(gm_azul_search_finished(search));
        ck_assert_uint_eq(gm_azul_search_jobs(search, gm_azul_steps(0)), 0);
        ck_assert_int_eq(gm_azul_search_score(search), oracle_optimum(sample.shape));
        gm_azul_search_free(search);
        sample_free(&sample);
    }
}
END_TEST

START_TEST(effort_1_proves_blobs_and_small_dense_blocks)
{
    Sample sample =
        _i % 2 ? sample_of_block((uint64_t)_i, 70, 0.63) : sample_of_block((uint64_t)_i, 16, 0.88);
    GmAzulSearch *search = solve(&sample, 1, gm_azul_steps(1));
    ck_assert(gm_azul_search_finished(search));
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

START_TEST(the_opening_ignores_the_seed)
{
    Sample sample = _i ? hard_sample() : sample_of_block(1, 80, 0.66);
    GmAzulSearch *first = solve(&sample, 1, gm_azul_steps(0));
    GmAzulSearch *second = solve(&sample, 2, gm_azul_steps(0));
    expect_state(first, save(second));
    gm_azul_search_free(first);
    gm_azul_search_free(second);
    sample_free(&sample);
}
END_TEST

START_TEST(a_saved_search_goes_on_as_the_original_does)
{
    Sample sample = hard_sample();
    GmAzulSearch *original = solve(&sample, 5, gm_azul_steps(0) + 1);
    GmBuffer saved = save(original);
    ck_assert_ptr_nonnull(strchr(saved.data, ',')); // it holds a core
    GmAzulSearch *fresh = gm_azul_search_new(sample.shape, 5);
    GmAzulSearch *earlier = solve(&sample, 5, 1);
    fold(fresh, saved.data);
    fold(earlier, saved.data);
    expect_state(earlier, save(original));
    expect_state(fresh, saved);

    GmBuffer next = run_job(original, gm_azul_steps(1), 0);
    fold(original, next.data);
    gm_buffer_free(&next);
    next = run_job(fresh, gm_azul_steps(1), 0);
    fold(fresh, next.data);
    gm_buffer_free(&next);
    expect_state(fresh, save(original));
    gm_azul_search_free(original);
    gm_azul_search_free(fresh);
    gm_azul_search_free(earlier);
    sample_free(&sample);
}
END_TEST

// The first knot has 9 cells in 8 lines and a ceiling of 34. "4_W" is row-major order.
START_TEST(a_bad_record_changes_nothing)
{
    static const char *const records[] = {
        "",
        "garbage",
        "4_W 28",                     // no bound
        "4_W 28 30 ",                 // an empty proof
        "4_WW 28 30",                 // too many cells
        "4_ 28 30",                   // too few
        "5_W 28 30",                  // an arrow from no neighbour
        "4_W 29 30",                  // a false score
        "4_W 28 26",                  // a bound below it
        "4_W 28 -30",                 //
        "4_W 28 9999999999999999999", //
        "4_W 28 30 oo",               // lines that cross are not independent
        "4_W 28 29 ?0,",              // an empty core
        "4_W 28 29 ?0,3,3",           // a term spent twice
        "4_W 28 29 ?0,o1",            // no such term
        "4_W 28 29 ?0,ooooooo0",      //
        "+0",                         // a patch with an arrow from no neighbour
        "+oo1",                       // or to no cell
        "+ 2",                        // no hash
        "+ 2 1 3",                    // no core
        "4_W 28 30 ?0,3",             // a proof of more than the bound
    };
    Sample sample = sample_of_text(knots[0]);
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    fold(search, "4_W 28 30 ?0");
    GmError error;
    for (int i = 0; i < COUNT_OF(records); i++) {
        const GmBuffer before = save(search);
        ck_assert_msg(gm_azul_search_fold(search, records[i], &error) == GM_BAD_INPUT, "took %s",
                      records[i]);
        expect_state(search, before);
    }
    fold(search, "4_W 28 29 ?0,3");
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

START_TEST(an_offer_gives_a_better_order_and_never_a_bound)
{
    Sample sample = sample_of_text(knots[0]);
    GmAzulSearch *solved = solve(&sample, 1, 1);
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    GmBuffer best = save(solved);
    GmError error;
    ck_assert_int_eq(gm_azul_search_offer(search, "?", &error), GM_BAD_INPUT);
    ck_assert_int_eq(gm_azul_search_offer(search, best.data, &error), GM_OK);
    ck_assert_int_eq(gm_azul_search_offer(search, "4_W 99 99 anything", &error), GM_OK);
    ck_assert_int_eq(oracle_score(&sample, gm_azul_search_order(search)), 29);
    ck_assert(!gm_azul_search_finished(search));
    gm_buffer_free(&best);
    gm_azul_search_free(solved);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

static GmStatus take(GmAzulSearch *search, const GmAzulSearch *source, int way)
{
    GmError error;
    if (way == 3)
        return gm_azul_search_offer_order(search, gm_azul_search_order(source), &error);
    const GmSearchKind *kind = gm_azul_search_kind();
    GmBuffer record = save(source);
    const GmStatus status = (way == 0   ? kind->fold
                             : way == 1 ? kind->join
                                        : kind->offer)(search, record.data, &error);
    gm_buffer_free(&record);
    return status;
}

// The proof of "4_W 28 28" lists two false cores.
START_TEST(an_order_above_the_bound_refutes_it)
{
    Sample sample = sample_of_text(knots[0]);
    GmAzulSearch *solved = solve(&sample, 1, 1);
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    fold(search, "4_W 28 28 ?0,3,4");
    ck_assert(gm_azul_search_finished(search));
    ck_assert_int_eq(take(search, solved, _i), GM_OK);
    ck_assert_int_eq(gm_azul_search_score(search), 29);
    ck_assert_int_eq(gm_azul_search_bound(search), _i < 2 ? 29 : 30);
    GmError error;
    ck_assert_int_eq(gm_azul_search_fold(search, "4_W 28 28 ?0,3,4", &error), GM_BAD_INPUT);
    gm_azul_search_free(solved);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

// Row-major order, with false cores which say that it is a point from the best.
static GmBuffer nearly_finished(const Sample *sample)
{
    GmSolver solver;
    GmLedger ledger;
    start_solver(&solver, sample, 1);
    const GmSets sets = {1, {random_independent_set(&solver, 1)}};
    ck_assert(gm_ledger_init(&ledger, &solver.lines, sets, &solver.meter));
    const GmClaim claim = {solver.score, solver.score + 1};
    for (uint32_t cell = 0; solver.lines.ceiling - gm_ledger_loss(&ledger) > claim.bound; cell++) {
        uint32_t peak = gm_ledger_first_term(&ledger, cell);
        ck_assert(gm_ledger_enter(&ledger, &(GmList){&peak, 1, 1}));
    }
    GmBuffer proof = proof_of(&ledger);
    GmBuffer record = {0};
    gm_record_write(&record, solver.best, solver.graph.cell_count, claim, proof.data);
    gm_buffer_free(&proof);
    gm_ledger_free(&ledger);
    gm_solver_free(&solver);
    return record;
}

START_TEST(a_job_that_beats_its_bound_states_a_sound_one)
{
    Sample sample = sample_of_block(2, 16, 0.88);
    GmAzulSearch *solved = solve(&sample, 1, gm_azul_steps(1));
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    GmBuffer record = nearly_finished(&sample);
    fold(search, record.data);
    gm_buffer_free(&record);
    record = run_job(search, 0, 0);
    fold(search, record.data);
    ck_assert_int_ge(gm_azul_search_bound(search), gm_azul_search_score(solved));
    gm_buffer_free(&record);
    gm_azul_search_free(solved);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

START_TEST(an_order_must_name_each_cell_once)
{
    Sample sample = sample_of_text(knots[0]);
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    uint32_t order[] = {0, 1, 2, 3, 4, 5, 6, 7, _i ? 9 : 7};
    GmError error;
    ck_assert_int_eq(gm_azul_search_offer_order(search, order, &error), GM_BAD_INPUT);
    expect_state(search, (GmBuffer){0});
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

START_TEST(jobs_keep_an_offered_order_and_joining_is_idempotent)
{
    Sample sample = hard_sample();
    GmAzulSearch *first = solve(&sample, 1, gm_azul_steps(1));
    GmAzulSearch *second = gm_azul_search_new(sample.shape, 2);
    ck_assert_int_eq(take(second, first, 3), GM_OK);
    GmBuffer opening = run_job(second, 0, 0);
    GmAzulSearch *third = gm_azul_search_new(sample.shape, 2);
    fold(third, opening.data);
    ck_assert_int_eq(gm_azul_search_score(third), gm_azul_search_score(first));

    const GmBuffer before = save(first);
    ck_assert_int_eq(take(first, third, 1), GM_OK);
    expect_state(first, before);
    ck_assert_int_eq(take(third, first, 1), GM_OK);
    ck_assert_int_eq(gm_azul_search_bound(third), gm_azul_search_bound(first));
    gm_buffer_free(&opening);
    gm_azul_search_free(first);
    gm_azul_search_free(second);
    gm_azul_search_free(third);
    sample_free(&sample);
}
END_TEST

static bool always(void *context)
{
    return !context;
}

// Two knots and a domino. Stopped at once, the call still gives row-major order.
START_TEST(one_call_solves_a_board)
{
    GmAzulBoard board = azul_board_of("4 11\n.XX...XX..X\nXXX..XXX..X\n.XXX..XXX..\n.X....X....\n");
    GmAzulSolution solution;
    GmError error;
    ck_assert_int_eq(gm_azul_solve(&board, 1, UINT32_MAX, _i ? &(GmStop){always, NULL} : NULL,
                                   &solution, &error),
                     GM_OK);
    ck_assert_uint_eq(solution.order.count, board.cell_count);
    ck_assert_int_eq(solution.score, 2 * (_i ? 28 : 29) + 3);
    ck_assert_int_eq(solution.bound, 2 * (_i ? 30 : 29) + 3);
    gm_azul_solution_free(&solution);
    gm_azul_board_free(&board);
}
END_TEST

typedef struct {
    int asked;
    int patience;
} Stopper;

static bool stop_requested(void *context)
{
    Stopper *stopper = context;
    return ++stopper->asked > stopper->patience;
}

// Stops a job later and later until it ends by itself: in the repair, the walk and the prover.
START_TEST(a_stopped_job_ends_at_once_and_leaves_no_record)
{
    const uint32_t step = _i ? gm_azul_steps(0) : 0;
    Sample sample = step ? sample_of_block(3, 36, 0.88) : sample_of_block(1, 80, 0.73);
    GmAzulSearch *search = step ? solve(&sample, 1, step) : gm_azul_search_new(sample.shape, 1);
    GmBuffer record = {0};
    GmError error;
    int stops = 0;
    for (Stopper stopper = {0};; stopper = (Stopper){0, 1 + stopper.patience * 5 / 4}, stops++) {
        const GmStop stop = {stop_requested, &stopper};
        const GmStatus status = gm_azul_search_run(search, step, 0, &stop, &record, &error);
        if (status == GM_OK)
            break;
        ck_assert_int_eq(status, GM_STOPPED);
        ck_assert_int_eq(stopper.asked, stopper.patience + 1);
        ck_assert_uint_eq(record.size, 0);
    }
    ck_assert_int_gt(stops, 10);
    GmBuffer undisturbed = run_job(search, step, 0);
    ck_assert(strcmp(record.data, undisturbed.data) == 0);
    gm_buffer_free(&undisturbed);
    gm_buffer_free(&record);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

enum { ODD_SIDE = 300 };

static bool solid(uint32_t row, uint32_t column)
{
    return row + column < UINT32_MAX;
}

static bool within(uint32_t row, uint32_t column, int diameter)
{
    const int down = 2 * (int)row + 1 - ODD_SIDE;
    const int right = 2 * (int)column + 1 - ODD_SIDE;
    return down * down + right * right <= diameter * diameter;
}

static bool disc(uint32_t row, uint32_t column)
{
    return within(row, column, ODD_SIDE);
}

static bool ring(uint32_t row, uint32_t column)
{
    return disc(row, column) && !within(row, column, ODD_SIDE * 2 / 3);
}

static bool lattice(uint32_t row, uint32_t column)
{
    return row % 3 == 0 || column % 3 == 0;
}

static bool holed(uint32_t row, uint32_t column)
{
    return gm_random_mix(row, column) % 10000 != 0;
}

START_TEST(odd_shapes_come_close_to_their_bound)
{
    static const struct {
        uint32_t rows;
        uint32_t columns;
        bool (*has)(uint32_t row, uint32_t column);
    } shapes[] = {
        {1, 1, solid},
        {1, 100000, solid},
        {100000, 2, solid},
        {ODD_SIDE, ODD_SIDE, solid},
        {ODD_SIDE, ODD_SIDE, disc},
        {ODD_SIDE, ODD_SIDE, ring},
        {ODD_SIDE, ODD_SIDE, lattice},
        {ODD_SIDE, ODD_SIDE, holed},
    };
    Sample sample = sample_of_rule(shapes[_i].rows, shapes[_i].columns, shapes[_i].has);
    GmAzulSearch *search = solve(&sample, 1, gm_azul_steps(0));
    const int64_t bound = gm_azul_search_bound(search);
    ck_assert_int_le(10 * (bound - gm_azul_search_score(search)), bound - row_major_score(&sample));
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

static bool sieve(uint32_t row, uint32_t column)
{
    return row % 3 != 1 || column % 3 != 1;
}

static bool worn(uint32_t row, uint32_t column)
{
    return gm_random_mix(row, column) % 100 < 93;
}

// Both are too large to be taken whole, and have fewer points to gain than tiles.
START_TEST(effort_1_takes_the_last_few_points_of_a_large_shape)
{
    Sample sample = _i ? sample_of_rule(6, 20000, worn) : sample_of_rule(130, 130, sieve);
    GmAzulSearch *opened = solve(&sample, 1, gm_azul_steps(0));
    GmAzulSearch *search = solve(&sample, 1, gm_azul_steps(1));
    ck_assert(!gm_azul_search_finished(opened));
    ck_assert(gm_azul_search_finished(search));
    gm_azul_search_free(opened);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

static bool wide_ring(uint32_t row, uint32_t column)
{
    const int down = 2 * (int)row - 259;
    const int right = 2 * (int)column - 259;
    const int square = down * down + right * right;
    return square >= 150 * 150 && square <= 260 * 260;
}

// Its walk must not be pulled towards the centre, where there are no cells.
START_TEST(effort_1_closes_a_ring)
{
    Sample sample = sample_of_rule(260, 260, wide_ring);
    GmAzulSearch *search = solve(&sample, 1, gm_azul_steps(1));
    ck_assert(gm_azul_search_finished(search));
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_opening_proves_small_shapes);
    tcase_add_loop_test(tests, effort_1_proves_blobs_and_small_dense_blocks, 0, 10);
    tcase_add_loop_test(tests, the_opening_ignores_the_seed, 0, 2);
    tcase_add_test(tests, a_saved_search_goes_on_as_the_original_does);
    tcase_add_test(tests, a_bad_record_changes_nothing);
    tcase_add_test(tests, an_offer_gives_a_better_order_and_never_a_bound);
    tcase_add_loop_test(tests, an_order_above_the_bound_refutes_it, 0, 4);
    tcase_add_test(tests, a_job_that_beats_its_bound_states_a_sound_one);
    tcase_add_loop_test(tests, an_order_must_name_each_cell_once, 0, 2);
    tcase_add_test(tests, jobs_keep_an_offered_order_and_joining_is_idempotent);
    tcase_add_loop_test(tests, one_call_solves_a_board, 0, 2);
    tcase_add_loop_test(tests, a_stopped_job_ends_at_once_and_leaves_no_record, 0, 2);
    tcase_add_loop_test(tests, odd_shapes_come_close_to_their_bound, 0, 8);
    tcase_add_loop_test(tests, effort_1_takes_the_last_few_points_of_a_large_shape, 0, 2);
    tcase_add_test(tests, effort_1_closes_a_ring);
}
