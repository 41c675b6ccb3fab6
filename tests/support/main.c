#include "support/suite.h"

#include <stdlib.h>

// Only a guard against hangs: no test asserts a speed.
enum { DEADLINE_SECONDS = 600 };

int main(int argc, char **argv)
{
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, DEADLINE_SECONDS);
    add_tests(tests);

    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
