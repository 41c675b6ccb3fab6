// Populations as a scheduler sees them: jobs, records and stop requests.
#include "sokoban/grids.h"

#include <gridmill/sokoban_search.h>

#include <stdlib.h>

// Ends a job at the given poll.
static bool counts_down(void *polls_left)
{
    return --*(uint32_t *)polls_left == 0;
}

static GmStatus try_job(const GmSokobanPopulation *population, uint32_t step, uint32_t job,
                        const GmStop *stop, GmBuffer *record)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmError error;
    const GmStatus status =
        gm_sokoban_population_run(population, step, job, solver, stop, record, &error);
    gm_sokoban_solver_free(solver);
    return status;
}

static GmStatus fold(GmSokobanPopulation *population, const char *record)
{
    GmError error;
    return gm_sokoban_population_fold(population, record, &error);
}

// Runs a step's first job, checks the count that it claims, and folds it.
static void advance(GmSokobanPopulation *population, uint32_t step)
{
    GmBuffer record = {0};
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert_uint_gt(gm_sokoban_population_jobs(population, step), 0);
    ck_assert_int_eq(try_job(population, step, 0, NULL, &record), GM_OK);
    ck_assert(gm_sokoban_record_best(record.data, &grid, &moves));
    ck_assert_uint_eq(moves, recount(&grid));
    ck_assert_int_eq(fold(population, record.data), GM_OK);
    gm_buffer_free(&record);
}

static GmSokobanPopulation *opened(uint32_t index, uint64_t seed)
{
    GmSokobanPopulation *population = gm_sokoban_population_new(index, seed);
    advance(population, 0);
    return population;
}

static uint32_t best_moves(const GmSokobanPopulation *population)
{
    GmSokobanGrid grid;
    uint32_t moves = 0;
    ck_assert(gm_sokoban_population_best(population, &grid, &moves));
    return moves;
}

static bool same_state(const GmSokobanPopulation *a, const GmSokobanPopulation *b)
{
    GmBuffer first = {0};
    GmBuffer second = {0};
    gm_sokoban_population_save(a, &first);
    gm_sokoban_population_save(b, &second);
    const bool same = strcmp(first.data, second.data) == 0;
    gm_buffer_free(&first);
    gm_buffer_free(&second);
    return same;
}

START_TEST(the_opening_depends_on_the_seed_and_index_alone)
{
    static const struct {
        uint32_t index;
        uint64_t seed;
    } others[] = {{0, 1}, {1, 1}, {0, 2}};
    GmSokobanPopulation *first = opened(0, 1);
    for (int i = 0; i < COUNT_OF(others); i++) {
        GmSokobanPopulation *other = opened(others[i].index, others[i].seed);
        ck_assert(same_state(first, other) == (i == 0));
        ck_assert_uint_gt(best_moves(other), 40000);
        gm_sokoban_population_free(other);
    }
    gm_sokoban_population_free(first);
}
END_TEST

START_TEST(a_saved_population_goes_on_as_the_original_does)
{
    GmSokobanPopulation *original = opened(0, 1);
    GmSokobanPopulation *restored = gm_sokoban_population_new(0, 1);
    GmBuffer saved = {0};
    gm_sokoban_population_save(original, &saved);
    for (size_t i = 0; i < saved.size; i++)
        ck_assert(saved.data[i] >= ' ' && saved.data[i] <= '~');
    ck_assert_int_eq(fold(restored, saved.data), GM_OK);
    advance(original, 2);
    ck_assert(!same_state(original, restored));
    advance(restored, 2);
    ck_assert(same_state(original, restored));
    gm_buffer_free(&saved);
    gm_sokoban_population_free(original);
    gm_sokoban_population_free(restored);
}
END_TEST

// ---- Records

// A grid of 5 by 6 that takes 14 moves, and a route of four rooms.
#define GRID "5,6,23,14,4,AASAA"
#define ELITE "14," GRID " 7 "
#define SKETCH(route) "14," GRID " 7,0," route " "

static const char *const malformed[] = {
    "",
    "offer ",
    "states",
    ELITE,
    "14," GRID,
    "14," GRID " offer",
    "4294967295," GRID " 7 offer",
    "99999999999999999999999," GRID " 7 offer",
    "14,0,6,23,14,4, 7 offer",
    "14,5,96,23,14,4,AASAA 7 offer",
    "14,5,6,14,14,4,AASAA 7 offer",
    "14,5,6,23,14,4,AASA 7 offer",
    "14,5,6,23,14,4,///// 7 offer",
    ELITE "15," GRID " 8 state",
    ELITE ELITE ELITE ELITE ELITE ELITE ELITE ELITE ELITE "state",
    SKETCH("1,1,0,0,17,RDR") "state",
    ELITE SKETCH("1,1,0,0,17,RDR") ELITE "state",
    ELITE SKETCH("1,1,0,0,17,RD") "state",
    ELITE SKETCH("1,1,0,0,17,RDLU") "state",
    ELITE SKETCH("1,1,0,0,17,RUR") "state",
    ELITE SKETCH("1,1,0,0,273,RDR") "state",
    ELITE SKETCH("1,1,0,1,17,RDR") "state",
    ELITE SKETCH("6,0,0,0,17,RDR") "state",
};

START_TEST(a_malformed_record_changes_nothing)
{
    static const char state[] = ELITE SKETCH("1,1,0,0,17,RDR") "state";
    GmSokobanPopulation *population = gm_sokoban_population_new(0, 1);
    GmBuffer saved = {0};
    ck_assert_int_eq(fold(population, state), GM_OK);
    ck_assert_int_eq(fold(population, malformed[_i]), GM_BAD_INPUT);
    gm_sokoban_population_save(population, &saved);
    ck_assert_str_eq(saved.data, state);
    gm_buffer_free(&saved);
    gm_sokoban_population_free(population);
}
END_TEST

// Each cut is a block of its own size, so that the sanitizers see any read past its end.
START_TEST(a_record_cut_short_is_refused)
{
    GmSokobanPopulation *population = opened(0, 1);
    GmBuffer saved = {0};
    gm_sokoban_population_save(population, &saved);
    for (size_t size = 0; size < saved.size; size++) {
        char *cut = strndup(saved.data, size);
        ck_assert_int_eq(fold(population, cut), GM_BAD_INPUT);
        free(cut);
    }
    gm_buffer_free(&saved);
    gm_sokoban_population_free(population);
}
END_TEST

START_TEST(the_best_grid_can_be_read_from_another_revision)
{
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert(gm_sokoban_record_best("14," GRID " what follows may change", &grid, &moves));
    ck_assert(moves == 14 && recount(&grid) == 14);
    ck_assert(!gm_sokoban_record_best("state", &grid, &moves));
}
END_TEST

// ---- The schedule

START_TEST(every_kind_of_job_stops_when_asked)
{
    GmSokobanPopulation *population = opened(0, 1);
    for (uint32_t step = 0; step < gm_sokoban_steps(2); step++) {
        for (uint32_t job = 0; job < gm_sokoban_population_jobs(population, step); job += 3) {
            GmBuffer record = {0};
            uint32_t polls = 1 + (job * 7 + step) % 60;
            const GmStop stop = {counts_down, &polls};
            ck_assert_int_eq(try_job(population, step, job, &stop, &record), GM_STOPPED);
            ck_assert(polls == 0 && record.size == 0);
        }
    }
    gm_sokoban_population_free(population);
}
END_TEST

START_TEST(later_rounds_fill_many_cores_with_short_jobs)
{
    GmSokobanPopulation *population = opened(0, 1);
    for (uint32_t step = gm_sokoban_steps(1); step < gm_sokoban_steps(100); step++) {
        const uint32_t jobs = gm_sokoban_population_jobs(population, step);
        ck_assert_uint_ge(jobs * gm_sokoban_population_count(), 128);
        for (uint32_t job = 0; job < jobs; job++)
            ck_assert_double_le(gm_sokoban_population_job_size(population, step, job).seconds, 3);
    }
    ck_assert_uint_ge(gm_sokoban_steps(UINT32_MAX), gm_sokoban_steps(UINT32_MAX - 1));
    gm_sokoban_population_free(population);
}
END_TEST

// ---- Starting grids

static const struct {
    const char *path;
    bool must_improve;
} origins[] = {{CASES "2.txt", false},
               {CASES "14.txt", true},
               {CASES "32703.txt", false},
               {RECORD_FILE, false}};

START_TEST(a_starting_grid_never_gets_worse)
{
    const GmSokobanGrid origin = grid_in_file(origins[_i].path);
    GmSokobanPopulation *population = gm_sokoban_population_from(&origin, 1);
    advance(population, 0);
    ck_assert_uint_eq(best_moves(population), recount(&origin));
    advance(population, 1);
    ck_assert_uint_ge(best_moves(population), recount(&origin) + origins[_i].must_improve);
    gm_sokoban_population_free(population);
}
END_TEST

START_TEST(an_unsolvable_starting_grid_gives_no_candidate)
{
    const GmSokobanGrid origin = grid_in_text("2 5\nBBSSP\nBBSS.\n");
    GmSokobanPopulation *population = gm_sokoban_population_from(&origin, 1);
    GmBuffer record = {0};
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert_int_eq(try_job(population, 0, 0, NULL, &record), GM_OK);
    ck_assert_int_eq(fold(population, record.data), GM_OK);
    ck_assert(!gm_sokoban_population_best(population, &grid, &moves));
    ck_assert_uint_eq(gm_sokoban_population_jobs(population, 1), 0);
    gm_buffer_free(&record);
    gm_sokoban_population_free(population);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_opening_depends_on_the_seed_and_index_alone);
    tcase_add_test(tests, a_saved_population_goes_on_as_the_original_does);
    tcase_add_loop_test(tests, a_malformed_record_changes_nothing, 0, COUNT_OF(malformed));
    tcase_add_test(tests, a_record_cut_short_is_refused);
    tcase_add_test(tests, the_best_grid_can_be_read_from_another_revision);
    tcase_add_test(tests, every_kind_of_job_stops_when_asked);
    tcase_add_test(tests, later_rounds_fill_many_cores_with_short_jobs);
    tcase_add_loop_test(tests, a_starting_grid_never_gets_worse, 0, COUNT_OF(origins));
    tcase_add_test(tests, an_unsolvable_starting_grid_gives_no_candidate);
}
