#include "base/random.h"
#include "engine/scheduler.h"
#include "support/suite.h"

#include <sched.h>

enum { TASKS = 2000, MEMORY_LIMIT = 100 };

typedef struct Probe {
    Task task;
    size_t turn; // when it ran, from 1
    struct Probe *follower;
} Probe;

static Scheduler scheduler;
static Probe probes[TASKS];
static atomic_size_t turns;
static atomic_size_t bytes_in_use;
static atomic_bool limit_was_passed;

static void run_probe(void *context)
{
    Probe *probe = context;
    const size_t bytes = probe->task.size.bytes;
    const size_t others = atomic_fetch_add(&bytes_in_use, bytes);
    if (others > 0 && others + bytes > MEMORY_LIMIT)
        limit_was_passed = true;
    if (bytes > 0)
        sched_yield();
    probe->turn = ++turns;
    bytes_in_use -= bytes;
    if (probe->follower)
        scheduler_release(&scheduler, &probe->follower->task);
}

static void set_up(void)
{
    scheduler_init(&scheduler, MEMORY_LIMIT, NULL);
    for (Probe *probe = probes; probe < probes + TASKS; probe++) {
        *probe = (Probe){.task = {.run = run_probe, .context = probe, .label = "probe", .rank = 1}};
        scheduler_prepare(&scheduler, &probe->task);
    }
}

static void run_all(uint32_t workers)
{
    for (size_t i = 0; i < TASKS; i++)
        scheduler_release(&scheduler, &probes[i].task);
    scheduler_run(&scheduler, workers);
    scheduler_free(&scheduler);
    ck_assert_uint_eq(turns, TASKS);
}

START_TEST(low_ranks_go_first_and_then_the_costliest)
{
    // Against a deadline it is the cheapest.
    scheduler.has_deadline = _i;
    const double sign = _i ? -1 : 1;
    GmRandom random = {1};
    for (size_t i = 0; i < TASKS; i++) {
        probes[i].task.rank = gm_random_below(&random, 4);
        probes[i].task.size.seconds = gm_random_below(&random, 100);
    }
    run_all(1);

    const Task *by_turn[TASKS];
    for (size_t i = 0; i < TASKS; i++)
        by_turn[probes[i].turn - 1] = &probes[i].task;
    for (size_t i = 1; i < TASKS; i++) {
        ck_assert_uint_le(by_turn[i - 1]->rank, by_turn[i]->rank);
        if (by_turn[i - 1]->rank == by_turn[i]->rank)
            ck_assert_double_ge(sign * by_turn[i - 1]->size.seconds,
                                sign * by_turn[i]->size.seconds);
    }
}
END_TEST

START_TEST(the_lane_that_had_less_time_goes_first_but_for_chores)
{
    scheduler.lanes[0].seconds = 1e6;
    for (size_t i = 0; i < TASKS; i++)
        probes[i].task.lane = i % 2;
    probes[TASKS - 2].task.rank = RANK_CHORE;
    run_all(1);

    ck_assert_uint_eq(probes[TASKS - 2].turn, 1);
    for (size_t i = 1; i < TASKS; i += 2)
        ck_assert_uint_le(probes[i].turn, TASKS / 2 + 1);
}
END_TEST

static const uint32_t WORKERS[] = {1, 2, 7, 256};

START_TEST(a_task_waits_for_all_that_hold_it)
{
    GmRandom random = {2};
    for (uint32_t i = 0; i + 1 < TASKS; i++) {
        probes[i].follower = &probes[i + 1 + gm_random_below(&random, TASKS - 1 - i)];
        probes[i].follower->task.size.seconds = 1;
        scheduler_hold(&probes[i].follower->task);
    }
    run_all(WORKERS[_i]);
    for (size_t i = 0; i + 1 < TASKS; i++)
        ck_assert_uint_lt(probes[i].turn, probes[i].follower->turn);
}
END_TEST

START_TEST(big_tasks_wait_for_memory_and_the_biggest_run_alone)
{
    GmRandom random = {3};
    for (size_t i = 0; i < TASKS; i++)
        probes[i].task.size.bytes = 1 + gm_random_below(&random, MEMORY_LIMIT * 5 / 4);
    run_all(WORKERS[_i]);
    ck_assert(!limit_was_passed);
}
END_TEST

enum { RIVALS = 2, ATTEMPTS = 200 };

static void wait_for_rivals(void *context)
{
    (void)context;
    for (turns++; turns < RIVALS;)
        continue;
}

// Under a sanitizer, as under jemalloc, these are the first calls to the C library's own heap.
START_TEST(large_tasks_may_give_back_their_memory_at_the_same_moment)
{
    scheduler.memory_limit = SIZE_MAX;
    for (Probe *probe = probes; probe < probes + RIVALS; probe++) {
        probe->task.run = wait_for_rivals;
        probe->task.size.bytes = (size_t)1 << 30;
        scheduler_release(&scheduler, &probe->task);
    }
    scheduler_run(&scheduler, RIVALS);
    scheduler_free(&scheduler);
    ck_assert_uint_eq(turns, RIVALS);
}
END_TEST

void add_tests(TCase *tests)
{
    const int counts = sizeof WORKERS / sizeof *WORKERS;
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, low_ranks_go_first_and_then_the_costliest, 0, 2);
    tcase_add_test(tests, the_lane_that_had_less_time_goes_first_but_for_chores);
    tcase_add_loop_test(tests, a_task_waits_for_all_that_hold_it, 0, counts);
    tcase_add_loop_test(tests, big_tasks_wait_for_memory_and_the_biggest_run_alone, 0, counts);
    tcase_add_loop_test(tests, large_tasks_may_give_back_their_memory_at_the_same_moment, 0,
                        ATTEMPTS);
}
