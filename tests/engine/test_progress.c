// A made-up search whose first round has one busy step among many idle ones, and whose later rounds
// grow.

#include "engine/progress.h"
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
    return (GmJobSize){.seconds = step <= 1 ? 1 : step};
}

static const GmSearchKind KIND = {GM_NO_SCORES, .steps = steps, .jobs = jobs, .job_size = job_size};

static const struct {
    uint32_t effort;
    uint32_t step;
} CASES[] = {{1, 1}, {1, 2}, {4, 1}, {4, 16}, {4, 17}, {4, 19}, {100, 1}, {1000, 17}, {1000, 600}};

START_TEST(the_plan_ahead_is_near_the_sum_of_all_later_jobs)
{
    Workload workload = {.kind = &KIND, .settings.effort = CASES[_i].effort};
    Search search = {.workload = &workload};
    search_move_to(&search, CASES[_i].step);
    double sum = 0;
    for (uint32_t step = search.step + 1; step < steps(CASES[_i].effort); step++)
        sum += jobs(NULL, step) * job_size(NULL, step, 0).seconds;
    ck_assert_double_eq_tol(progress_plan_ahead(&search), sum, sum / 20 + 1e-9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_plan_ahead_is_near_the_sum_of_all_later_jobs, 0,
                        COUNT_OF(CASES));
}
