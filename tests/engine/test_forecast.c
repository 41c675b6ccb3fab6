// A made-up search whose first round has one busy step among many idle ones.

#include "engine/forecast.h"
#include "support/expect.h"
#include "support/suite.h"

enum { FIRST_ROUND_STEPS = 16, JOBS = 2 };

static uint32_t steps(uint32_t effort)
{
    return effort == 0 ? 1 : FIRST_ROUND_STEPS + effort;
}

static uint32_t jobs(const void *search, uint32_t step)
{
    (void)search;
    return step <= 1 || step > FIRST_ROUND_STEPS ? JOBS : 0;
}

static GmJobSize job_size(const void *search, uint32_t step, uint32_t job)
{
    (void)search, (void)job;
    return (GmJobSize){.seconds = step <= 1 ? 1 : 3};
}

static const GmSearchKind KIND = {.steps = steps, .jobs = jobs, .job_size = job_size};

static const struct {
    uint32_t effort;
    uint32_t round;
    uint32_t step;
    Forecast expected;
} CASES[] = {
    {0, 0, 0, {0, 1}},      {0, 1, 1, {1, 0}},   {1, 0, 0, {0, 0}},    {1, 1, 1, {0, 1}},
    {1, 1, 2, {1, 0}},      {4, 1, 1, {0, 0.1}}, {4, 1, 16, {0.1, 0}}, {4, 2, 17, {0.1, 0.3}},
    {4, 4, 19, {0.7, 0.3}}, {4, 5, 20, {1, 0}},
};

START_TEST(a_step_counts_for_the_time_that_it_is_to_take)
{
    const Forecast forecast =
        forecast_at(&KIND, NULL, CASES[_i].effort, CASES[_i].round, CASES[_i].step);
    ck_assert_double_eq_tol(forecast.done, CASES[_i].expected.done, 1e-3);
    ck_assert_double_eq_tol(forecast.in_step, CASES[_i].expected.in_step, 1e-3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_step_counts_for_the_time_that_it_is_to_take, 0, COUNT_OF(CASES));
}
