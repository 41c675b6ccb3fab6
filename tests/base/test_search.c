// The one-thread driver, on a search that writes down what is asked of it.
#include "support/suite.h"

#include <gridmill/search.h>

typedef struct {
    GmBuffer folded;
    size_t finished_at; // bytes of `folded`
    int runs_left;      // until a stop is requested
} Diary;

static uint32_t steps(uint32_t effort)
{
    return effort + 1;
}

static bool finished(const void *search)
{
    const Diary *diary = search;
    return diary->folded.size >= diary->finished_at;
}

static uint32_t jobs(const void *search, uint32_t step)
{
    (void)search;
    return step == 1 ? 0 : 2;
}

static bool has_no_runs_left(void *context)
{
    return ((Diary *)context)->runs_left == 0;
}

// A record tells how much had been folded when its job ran.
static GmStatus run(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    (void)error;
    ((Diary *)stop->context)->runs_left--;
    gm_buffer_printf(record, "%u.%u@%zu ", step, job, ((const Diary *)search)->folded.size);
    return GM_OK;
}

static GmStatus fold(void *search, const char *record, GmError *error)
{
    Diary *diary = search;
    gm_buffer_puts(&diary->folded, record);
    return gm_buffer_status(&diary->folded, error);
}

static void expect_diary(Diary diary, GmStatus status, const char *folded)
{
    const GmSearchKind kind = {
        .steps = steps, .finished = finished, .jobs = jobs, .run = run, .fold = fold};
    const GmStop stop = {has_no_runs_left, &diary};
    GmError error;
    ck_assert_int_eq(gm_search_advance(&kind, &diary, 2, &stop, &error), status);
    ck_assert_str_eq(gm_buffer_text(&diary.folded), folded);
    gm_buffer_free(&diary.folded);
}

START_TEST(a_steps_jobs_all_run_before_any_is_folded)
{
    expect_diary((Diary){.finished_at = 99, .runs_left = 9}, GM_OK, "0.0@0 0.1@0 2.0@12 2.1@12 ");
}
END_TEST

START_TEST(a_finished_search_gets_no_more_steps)
{
    expect_diary((Diary){.finished_at = 1, .runs_left = 9}, GM_OK, "0.0@0 0.1@0 ");
}
END_TEST

START_TEST(a_stop_keeps_the_finished_jobs)
{
    expect_diary((Diary){.finished_at = 99, .runs_left = 3}, GM_STOPPED, "0.0@0 0.1@0 2.0@12 ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_steps_jobs_all_run_before_any_is_folded);
    tcase_add_test(tests, a_finished_search_gets_no_more_steps);
    tcase_add_test(tests, a_stop_keeps_the_finished_jobs);
}
