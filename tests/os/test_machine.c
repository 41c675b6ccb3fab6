#include "os/machine.h"
#include "support/expect.h"

#include <stdlib.h>
#include <sys/resource.h>

START_TEST(the_solver_gets_no_settings_from_the_environment)
{
    setenv("CADICAL_SEED", "1", true);
    setenv("CADICAL_PHASE", "0", true);
    setenv("CADICALLY", "kept", true);
    machine_prepare();
    ck_assert(!getenv("CADICAL_SEED") && !getenv("CADICAL_PHASE") && getenv("CADICALLY"));
}
END_TEST

static const unsigned LIMITS[] = {RLIMIT_AS, RLIMIT_DATA};

// A sanitizer maps far more than the limit, so the limit holds for the question only.
START_TEST(a_ulimit_is_a_budget)
{
    const size_t limit = 300 << 20;
    struct rlimit before;
    machine_memory();
    getrlimit(LIMITS[_i], &before);
    setrlimit(LIMITS[_i], &(struct rlimit){limit, before.rlim_max});
    const size_t budget = machine_memory();
    setrlimit(LIMITS[_i], &before);
    ck_assert_uint_le(budget, limit);
    ck_assert_uint_ge(budget, limit / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_solver_gets_no_settings_from_the_environment);
    tcase_add_loop_test(tests, a_ulimit_is_a_budget, 0, COUNT_OF(LIMITS));
}
