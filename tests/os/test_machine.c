#include "os/machine.h"
#include "support/expect.h"

#include <sys/resource.h>

static const unsigned LIMITS[] = {RLIMIT_AS, RLIMIT_DATA};

START_TEST(a_ulimit_is_a_budget)
{
    const size_t limit = 300 << 20;
    ck_assert_int_eq(setrlimit(LIMITS[_i], &(struct rlimit){limit, limit}), 0);
    machine_prepare();
    const size_t budget = machine_memory();
    ck_assert_uint_le(budget, limit);
    ck_assert_uint_ge(budget, limit / 2);
    ck_assert_uint_eq(machine_threads(16), 16);
    ck_assert_uint_lt(machine_threads(1000), 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_ulimit_is_a_budget, 0, COUNT_OF(LIMITS));
}
