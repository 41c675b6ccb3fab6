#include "os/signals.h"
#include "support/expect.h"

#include <signal.h>
#include <unistd.h>

// Longer than two signals may lie apart and still count as one.
enum { PAUSE_MICROSECONDS = 50 * 1000 };

static const int STOPPING[] = {SIGINT, SIGTERM, SIGUSR2, SIGXCPU};

START_TEST(a_first_signal_is_noted_and_the_cpu_limit_is_no_second)
{
    signals_install();
    signals_defer("");
    raise(STOPPING[_i]);
    usleep(PAUSE_MICROSECONDS);
    raise(SIGXCPU);
    raise(SIGUSR1);
    alarm(0);
    ck_assert_int_eq(signals_received(), STOPPING[_i]);
}
END_TEST

START_TEST(a_second_signal_ends_the_process)
{
    signals_install();
    signals_defer("");
    raise(SIGUSR2);
    usleep(PAUSE_MICROSECONDS);
    raise(SIGTERM);
}
END_TEST

START_TEST(a_request_to_publish_is_taken_once_and_stops_nothing)
{
    signals_install();
    ck_assert(!signals_take_publish_request());
    raise(SIGUSR1);
    raise(SIGUSR1);
    ck_assert(signals_take_publish_request());
    ck_assert(!signals_take_publish_request());
    ck_assert_int_eq(signals_received(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_first_signal_is_noted_and_the_cpu_limit_is_no_second, 0,
                        COUNT_OF(STOPPING));
    tcase_add_exit_test(tests, a_second_signal_ends_the_process, SIGNAL_EXIT_BASE + SIGTERM);
    tcase_add_test(tests, a_request_to_publish_is_taken_once_and_stops_nothing);
}
