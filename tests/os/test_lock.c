#include "helpers.h"
#include "os/lock.h"

#include <errno.h>
#include <sys/wait.h>

static void expect_from_another_process(LockState expected)
{
    const pid_t child = fork();
    if (child == 0) {
        Lock lock;
        GmError error;
        const LockState seen = lock_state("lock");
        const bool is_refused = lock_take(&lock, "lock", &error) != GM_OK && errno == EAGAIN;
        _exit(seen != expected || is_refused != (expected == LOCK_HELD));
    }
    int outcome = -1;
    waitpid(child, &outcome, 0);
    ck_assert_int_eq(outcome, 0);
}

START_TEST(a_lock_keeps_others_out_until_it_is_released)
{
    Lock lock;
    GmError error;
    expect_ok(lock_take(&lock, "lock", &error), &error);
    expect_from_another_process(LOCK_HELD);
    lock_release(&lock);
    expect_from_another_process(LOCK_FREE);
}
END_TEST

START_TEST(a_file_that_the_lock_links_to_stays_as_it_is)
{
    Lock lock;
    GmError error;
    GmBuffer content = {0};
    scratch_write("board.in", "1 1\nX\n");
    ck_assert_int_eq(symlink("board.in", "lock"), 0);
    if (lock_take(&lock, "lock", &error) == GM_OK)
        lock_release(&lock);
    expect_ok(file_read("board.in", &content, &error), &error);
    ck_assert_str_eq(content.data, "1 1\nX\n");
    gm_buffer_free(&content);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_test(tests, a_lock_keeps_others_out_until_it_is_released);
    tcase_add_test(tests, a_file_that_the_lock_links_to_stays_as_it_is);
}
