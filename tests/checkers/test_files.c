// What is particular to checkers files. tests/base/test_text.c has the forms that all formats
// share.
#include "support/expect.h"

static const ReaderCase boards[] = {
    {"Board\n-----\n3\n- k -\nO - +\n- + -\n", "3\n-K-\no-+\n-+-\n"},
    {"2 -K o-", "2\n-K\no-\n"},
    {"-K\no-\n", "in:1:1: the header is missing"},
    {"2 2\n-K\no-\n", "in:1:1: the header has 2 numbers, but a checkers board"},
    {"8001\n", "in:1:1: 8001 rows are outside the limit"},
    {"2\n-K\no K\n", "in:3:3: the piece 'K' stands on an unplayable square"},
    {"2\no-\n-K\n", "in:2:1: the piece 'o' stands on an unplayable square"},
    {"2\n+K\no-\n", "in:2:1: '+' stands on an unplayable square"},
    {"2\n-K\n--\n", "in:3:1: '-' stands on a playable square"},
    {"2\n-+\no-\n", "in:1:1: the board has no king"},
    {"2\n-K\n+-\n", "in:1:1: the board has no checker"},
    {"2\n-K\n0-\n", "in:3:1: unknown character '0'"},
    {"2\n\xe2\x80\x93K\no-\n", "in:2:1: unknown character U+2013"},
};

START_TEST(board_case)
{
    expect_case(CHECKERS_BOARD, boards[_i]);
}
END_TEST

static const ReaderCase paths[] = {
    {"impossible\n", "impossible\n"},
    {"Answer:\r\n IMPOSSIBLE ", "impossible\n"},
    {"", "in:1:1: the file is empty"},
    {"impossibles\n", "in:1:1: expected a row and a column"},
    {"impossible\n1 2\n", "in:2:1: unexpected text after 'impossible'"},
    {"1 2\nimpossible\n", "in:2:1: expected a row and a column"},
    {"1 2\n0 4\n", "in:2:1: cell 0 4 is off the board"},
};

START_TEST(path_case)
{
    expect_case(CHECKERS_PATH, paths[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, board_case, 0, COUNT_OF(boards));
    tcase_add_loop_test(tests, path_case, 0, COUNT_OF(paths));
}
