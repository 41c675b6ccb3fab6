// Populations as a scheduler sees them: jobs, records and stop requests.
#include "sokoban/grids.h"
#include "sokoban/populations.h"

#include <stdlib.h>

// Ends a job at the given poll.
static bool counts_down(void *polls_left)
{
    return --*(uint32_t *)polls_left == 0;
}

static GmStatus try_job(const void *population, uint32_t step, uint32_t job, const GmStop *stop,
                        GmBuffer *record)
{
    GmError error;
    return KIND->run(population, step, job, stop, record, &error);
}

static GmStatus fold(void *population, const char *record)
{
    GmError error;
    return KIND->fold(population, record, &error);
}

// Runs a step's first job, checks the count that it claims, and folds it.
static void advance(void *population, uint32_t step)
{
    GmBuffer record = {0};
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert_uint_gt(KIND->jobs(population, step), 0);
    ck_assert_int_eq(try_job(population, step, 0, NULL, &record), GM_OK);
    ck_assert(gm_sokoban_record_best(record.data, &grid, &moves));
    ck_assert_uint_eq(moves, recount(&grid));
    ck_assert_int_eq(fold(population, record.data), GM_OK);
    gm_buffer_free(&record);
}

static void *opened(uint32_t index, uint64_t seed)
{
    void *population = population_new(index, seed);
    advance(population, 0);
    return population;
}

static uint32_t best_moves(const void *population)
{
    GmSokobanGrid grid;
    uint32_t moves = 0;
    ck_assert(population_best(population, &grid, &moves));
    return moves;
}

static bool same_state(const void *a, const void *b)
{
    GmBuffer first = {0};
    GmBuffer second = {0};
    KIND->save(a, &first);
    KIND->save(b, &second);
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
    void *first = opened(0, 1);
    for (int i = 0; i < COUNT_OF(others); i++) {
        void *other = opened(others[i].index, others[i].seed);
        ck_assert(same_state(first, other) == (i == 0));
        ck_assert_uint_gt(best_moves(other), 63000);
        KIND->destroy(other);
    }
    KIND->destroy(first);
}
END_TEST

START_TEST(a_saved_population_goes_on_as_the_original_does)
{
    void *original = opened(0, 1);
    void *restored = population_new(0, 1);
    GmBuffer saved = {0};
    KIND->save(original, &saved);
    for (size_t i = 0; i < saved.size; i++)
        ck_assert(saved.data[i] >= ' ' && saved.data[i] <= '~');
    ck_assert_int_eq(fold(restored, saved.data), GM_OK);
    advance(original, 1);
    ck_assert(!same_state(original, restored));
    advance(restored, 1);
    ck_assert(same_state(original, restored));
    gm_buffer_free(&saved);
    KIND->destroy(original);
    KIND->destroy(restored);
}
END_TEST

// ---- Records

// A grid of 5 by 6 that takes 14 moves.
#define GRID "5,6,23,14,4,AASAA"
#define BEST "14," GRID " "
#define RUNNER "2,0,50,2,4,1 "

static const char *const malformed[] = {
    "",
    "end ",
    "ends",
    BEST,
    "14," GRID,
    "14," GRID "end",
    "0," GRID " end",
    "4294967295," GRID " end",
    "99999999999999999999999," GRID " end",
    "14,0,6,23,14,4, end",
    "14,5,96,23,14,4,AASAA end",
    "14,5,6,14,14,4,AASAA end",
    "14,5,6,23,14,4,AASA end",
    "14,5,6,23,14,4,///// end",
    BEST "7 state", // of release 1.0
    BEST BEST "end",
    RUNNER "end",
    BEST RUNNER "15," GRID " end",
    BEST RUNNER BEST BEST "end",
    BEST "0,0,50,2,4,1 end",
    BEST "11,0,50,2,4,1 end",
    BEST "2,2,50,2,4,1 end",
    BEST "2,0,99,2,4,1 end",
    BEST "2,0,50,2,4000,1 end",
    BEST "2,0,50,2,4,2 end",
};

START_TEST(a_malformed_record_changes_nothing)
{
    static const char state[] = BEST RUNNER "13," GRID " end";
    void *population = population_new(0, 1);
    GmBuffer saved = {0};
    ck_assert_int_eq(fold(population, state), GM_OK);
    ck_assert_int_eq(fold(population, malformed[_i]), GM_BAD_INPUT);
    KIND->save(population, &saved);
    ck_assert_str_eq(saved.data, state);
    gm_buffer_free(&saved);
    KIND->destroy(population);
}
END_TEST

// Each cut is a block of its own size, so that the sanitizers see any read past its end.
START_TEST(a_record_cut_short_is_refused)
{
    void *population = opened(0, 1);
    GmBuffer saved = {0};
    KIND->save(population, &saved);
    for (size_t size = 0; size < saved.size; size++) {
        char *cut = strndup(saved.data, size);
        ck_assert_int_eq(fold(population, cut), GM_BAD_INPUT);
        free(cut);
    }
    gm_buffer_free(&saved);
    KIND->destroy(population);
}
END_TEST

START_TEST(the_best_grid_can_be_read_from_another_revision)
{
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert(gm_sokoban_record_best("14," GRID " what follows may change", &grid, &moves));
    ck_assert(moves == 14 && recount(&grid) == 14);
    ck_assert(gm_sokoban_record_best(BEST "7 " BEST "7,0,1,1,0,0,17,RDR state", &grid, &moves));
    ck_assert(!gm_sokoban_record_best("state", &grid, &moves));
}
END_TEST

START_TEST(an_offered_grid_is_counted_again)
{
    void *population = population_new(0, 1);
    GmError error;
    ck_assert_int_eq(KIND->offer(population, "99999," GRID " of any revision", &error), GM_OK);
    ck_assert_uint_eq(best_moves(population), 14);
    ck_assert_int_eq(KIND->offer(population, "end", &error), GM_BAD_INPUT);
    KIND->destroy(population);
}
END_TEST

// ---- The schedule

static void expect_stops(void *population)
{
    for (uint32_t step = 1; step < KIND->steps(3); step++) {
        for (uint32_t job = 0; job < KIND->jobs(population, step); job += 3) {
            GmBuffer record = {0};
            uint32_t polls = 1 + (job * 7 + step) % 5;
            const GmStop stop = {counts_down, &polls};
            ck_assert_int_eq(try_job(population, step, job, &stop, &record), GM_STOPPED);
            ck_assert(polls == 0 && record.size == 0);
        }
    }
    KIND->destroy(population);
}

START_TEST(every_kind_of_job_stops_when_asked)
{
    const GmSokobanGrid ring = grid_in_file(CASES "93502.txt");
    const GmSokobanGrid maze = grid_in_file(CASES "32703.txt");
    expect_stops(population_new(0, 1));
    expect_stops(population_from(&ring, 1));
    expect_stops(population_from(&maze, 1));
}
END_TEST

// The expected seconds of a population's jobs in a round. Each job must be short.
static double seconds_in_round(const void *population, uint32_t round)
{
    double seconds = 0;
    for (uint32_t step = round ? KIND->steps(round - 1) : 0; step < KIND->steps(round); step++) {
        for (uint32_t job = 0; job < KIND->jobs(population, step); job++) {
            const GmJobSize size = KIND->job_size(population, step, job);
            ck_assert_double_le(size.seconds, 0.5);
            seconds += size.seconds;
        }
    }
    return seconds;
}

START_TEST(the_opening_is_cheap_and_every_later_round_fills_many_cores)
{
    double seconds[4] = {0};
    ck_assert_uint_ge(GM_SOKOBAN_POPULATIONS, 128);
    for (uint32_t index = 0; index < GM_SOKOBAN_POPULATIONS; index++) {
        void *population = population_new(index, 1);
        for (uint32_t round = 0; round < COUNT_OF(seconds); round++) {
            ck_assert(round == 0 || seconds_in_round(population, round) > 0);
            seconds[round] += seconds_in_round(population, round);
        }
        KIND->destroy(population);
    }
    ck_assert(seconds[0] > 0 && seconds[0] <= 1 && seconds[0] + seconds[1] <= 60);
    ck_assert_uint_ge(KIND->steps(UINT32_MAX), KIND->steps(UINT32_MAX - 1));
}
END_TEST

START_TEST(a_grid_with_full_marks_gets_a_brief_first_round)
{
    const GmSokobanGrid origin = grid_in_file(RECORD_FILE);
    void *population = population_from(&origin, 1);
    ck_assert(seconds_in_round(population, 1) > 0 && seconds_in_round(population, 1) <= 1.5);
    ck_assert_uint_eq(KIND->jobs(population, 2), 0);
    KIND->destroy(population);
}
END_TEST

START_TEST(one_call_designs_a_grid)
{
    GmSokobanGrid grid;
    uint32_t moves;
    GmError error;
    ck_assert_int_eq(gm_sokoban_design(1, 0, NULL, &grid, &moves, &error), GM_OK);
    ck_assert(moves > 85000 && moves == recount(&grid));

    uint32_t polls = 1;
    const GmStop stop = {counts_down, &polls};
    ck_assert_int_eq(gm_sokoban_design(1, 0, &stop, &grid, &moves, &error), GM_STOPPED);
    ck_assert_uint_eq(moves, 0);
}
END_TEST

// ---- Starting grids

static const struct {
    const char *path;
    bool must_improve;
} origins[] = {{CASES "2.txt", false},
               {CASES "14.txt", true},
               {CASES "32703.txt", true},
               {RECORD_FILE, false}};

START_TEST(a_starting_grid_never_gets_worse)
{
    const GmSokobanGrid origin = grid_in_file(origins[_i].path);
    void *population = population_from(&origin, 1);
    advance(population, 0);
    ck_assert_uint_eq(best_moves(population), recount(&origin));
    advance(population, 1);
    ck_assert_uint_ge(best_moves(population), recount(&origin) + origins[_i].must_improve);

    GmSokobanGrid best;
    uint32_t moves;
    population_best(population, &best, &moves);
    ck_assert(best.rows == origin.rows && best.columns == origin.columns);
    KIND->destroy(population);
}
END_TEST

START_TEST(an_unsolvable_starting_grid_gives_no_candidate)
{
    const GmSokobanGrid origin = grid_in_text("2 5\nBBSSP\nBBSS.\n");
    void *population = population_from(&origin, 1);
    GmBuffer record = {0};
    GmSokobanGrid grid;
    uint32_t moves;
    ck_assert_int_eq(try_job(population, 0, 0, NULL, &record), GM_OK);
    ck_assert_int_eq(fold(population, record.data), GM_OK);
    ck_assert(!population_best(population, &grid, &moves));
    ck_assert_uint_eq(KIND->jobs(population, 1), 0);
    gm_buffer_free(&record);
    KIND->destroy(population);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_opening_depends_on_the_seed_and_index_alone);
    tcase_add_test(tests, a_saved_population_goes_on_as_the_original_does);
    tcase_add_loop_test(tests, a_malformed_record_changes_nothing, 0, COUNT_OF(malformed));
    tcase_add_test(tests, a_record_cut_short_is_refused);
    tcase_add_test(tests, the_best_grid_can_be_read_from_another_revision);
    tcase_add_test(tests, an_offered_grid_is_counted_again);
    tcase_add_test(tests, every_kind_of_job_stops_when_asked);
    tcase_add_test(tests, the_opening_is_cheap_and_every_later_round_fills_many_cores);
    tcase_add_test(tests, a_grid_with_full_marks_gets_a_brief_first_round);
    tcase_add_test(tests, one_call_designs_a_grid);
    tcase_add_loop_test(tests, a_starting_grid_never_gets_worse, 0, COUNT_OF(origins));
    tcase_add_test(tests, an_unsolvable_starting_grid_gives_no_candidate);
}
