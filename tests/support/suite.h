// What every Check program consists of: one file that defines add_tests().
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
