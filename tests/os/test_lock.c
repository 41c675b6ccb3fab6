#include "helpers.h"
#include "os/lock.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>

enum { HOUR = 3600 };

static char who[64];

static void write_status(const char *state, const char *host, long ahead)
{
    scratch_write("status.json",
                  path_of("{\"state\": \"%s\", \"host\": \"%s\", \"pid\": 7, \"updated\": %ld}",
                          state, host, (long)time(NULL) + ahead)
                      .text);
}

static bool is_held(void)
{
    return lock_is_held_elsewhere("status.json", who, sizeof who);
}

static Path this_host(void)
{
    Path host = {""};
    gethostname(host.text, PATH_MAX);
    return host;
}

START_TEST(only_a_fresh_status_of_another_host_is_believed)
{
    ck_assert(!is_held());
    write_status("running", "node7", -2);
    ck_assert(is_held());
    ck_assert_str_eq(who, "process 7 on node7");
    write_status("running", "node7", HOUR);
    ck_assert(is_held());
    write_status("stopped", "node7", 0);
    ck_assert(!is_held());
    write_status("running", this_host().text, 0);
    ck_assert(!is_held());
    write_status("running", "node7", -HOUR);
    ck_assert(!is_held());
}
END_TEST

static _Noreturn void keep_writing(void)
{
    for (long tick = 1;; tick++) {
        usleep(50 * 1000);
        write_status("running", "node7", tick - HOUR);
    }
}

START_TEST(a_run_with_a_slow_clock_shows_by_its_changes)
{
    write_status("running", "node7", -HOUR);
    const pid_t writer = fork();
    if (writer == 0)
        keep_writing();
    ck_assert_int_gt(writer, 0);
    const bool held = is_held();
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
    ck_assert(held);
}
END_TEST

START_TEST(a_killed_container_of_this_machine_keeps_nobody_out)
{
    Lock lock;
    GmError error;
    GmBuffer signature = {0};
    expect_ok(lock_take(&lock, LOCK_NAME, &error), &error);
    expect_ok(file_read(LOCK_NAME, &signature, &error), &error);
    lock_release(&lock);
    scratch_write(LOCK_NAME, path_of("host box%s", strstr(signature.data, ", device")).text);
    gm_buffer_free(&signature);

    write_status("running", "box", 0);
    ck_assert(!is_held());
    write_status("running", "node7", 0);
    ck_assert(is_held());
}
END_TEST

START_TEST(a_refused_run_leaves_the_lock_file_alone)
{
    Lock first;
    Lock second;
    GmError error;
    GmBuffer signature = {0};
    expect_ok(lock_take(&first, LOCK_NAME, &error), &error);
    expect_ok(file_read(LOCK_NAME, &signature, &error), &error);
    expect_failure(lock_take(&second, LOCK_NAME, &error), &error, " UTC); wait for it");
    ck_assert(file_holds(LOCK_NAME, &signature));
    ck_assert_int_eq(lock_state(LOCK_NAME), LOCK_HELD);
    lock_release(&first);
    ck_assert_int_eq(lock_state(LOCK_NAME), LOCK_FREE);
    gm_buffer_free(&signature);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_test(tests, only_a_fresh_status_of_another_host_is_believed);
    tcase_add_test(tests, a_run_with_a_slow_clock_shows_by_its_changes);
    tcase_add_test(tests, a_killed_container_of_this_machine_keeps_nobody_out);
    tcase_add_test(tests, a_refused_run_leaves_the_lock_file_alone);
}
