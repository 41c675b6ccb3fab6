// The shape of the plan, which decides how many workers a run can keep busy.
#include "azul/solver/oracle.h"

#include "azul/bound/joint.h"
#include "azul/search/plan.h"

#include <math.h>

static const GmProfile DENSE_BLOCK = {
    .cell_count = 3100, .line_count = 600, .gap = 20, .has_proof = true};

typedef struct {
    double seconds;
    double chain; // the longest job of each step, added up
    uint32_t narrowest;
} Round;

static Round round_of(GmProfile profile, uint32_t effort)
{
    Round round = {.narrowest = UINT32_MAX};
    for (uint32_t step = gm_plan_steps(effort - 1); step < gm_plan_steps(effort); step++) {
        const uint32_t jobs = gm_plan_jobs(profile, step);
        double longest = 0;
        for (uint32_t job = 0; job < jobs; job++) {
            const double seconds = gm_plan_size(profile, gm_plan_job(profile, step, job)).seconds;
            round.seconds += seconds;
            longest = fmax(longest, seconds);
        }
        round.chain += longest;
        if (jobs > 0 && jobs < round.narrowest)
            round.narrowest = jobs;
    }
    return round;
}

START_TEST(effort_1_is_a_short_chain)
{
    ck_assert_double_lt(round_of(DENSE_BLOCK, 1).chain, 1.0 / 3);
}
END_TEST

START_TEST(later_rounds_grow_and_their_jobs_end_together)
{
    Round last = round_of(DENSE_BLOCK, 1);
    for (uint32_t effort = 2; effort <= 12; effort++) {
        const Round round = round_of(DENSE_BLOCK, effort);
        ck_assert_uint_ge(round.narrowest, effort < 8 ? 4 : 64);
        ck_assert_double_gt(round.seconds, 0.95 * round.narrowest * round.chain);
        ck_assert_double_ge(round.seconds, last.seconds);
        last = round;
    }
}
END_TEST

// The certifier gives a joint claim no more than this limit.
START_TEST(no_job_outgrows_the_certifier_or_a_workers_memory)
{
    static const uint32_t EFFORTS[] = {1, 2, 4, 5, 9, 1000, 1000000};
    for (uint32_t cells = 100; cells <= 10000; cells += 900) {
        const GmProfile profile = {cells, cells / 5, .gap = 1, .has_proof = true};
        for (int i = 0; i < COUNT_OF(EFFORTS); i++) {
            const uint32_t step = gm_plan_steps(EFFORTS[i] - 1);
            ck_assert_uint_gt(gm_plan_jobs(profile, step), 0);
            for (uint32_t index = 0; index < gm_plan_jobs(profile, step); index++) {
                const GmAssignedJob job = gm_plan_job(profile, step, index);
                ck_assert_uint_le(job.whole.joint, GM_MAX_JOINT_TICKS);
                ck_assert_uint_lt(gm_plan_size(profile, job).bytes, 200000000);
            }
        }
    }
}
END_TEST

START_TEST(effort_1_does_not_repair_along_very_long_lines)
{
    const GmProfile few_holes = {999980, 2040, .gap = 10, .has_proof = true};
    ck_assert_uint_eq(round_of(few_holes, 1).narrowest, UINT32_MAX);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, effort_1_does_not_repair_along_very_long_lines);
    tcase_add_test(tests, effort_1_is_a_short_chain);
    tcase_add_test(tests, later_rounds_grow_and_their_jobs_end_together);
    tcase_add_test(tests, no_job_outgrows_the_certifier_or_a_workers_memory);
}
