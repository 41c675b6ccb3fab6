// What is particular to Azul's files. tests/base/test_text.c has the forms that all formats share.
#include "support/expect.h"

static const ReaderCase boards[] = {
    {"1 2\nX.\n", "1 2 0 0\nX.\n"},
    {"1 2 -1 +7 # unknown\nX.\n", "1 2 -1 7\nX.\n"},
    {"2 2 XX .x", "2 2 0 0\nXX\n.X\n"},
    {"2026 finals\n1 1\n.\n", "1 1 0 0\n.\n"},
    {"", "in:1:1: the file is empty"},
    {"\nXX\nXX\n", "in:2:1: the header is missing"},
    {"Title\n2 2.0\nXX\nXX\n", "in:2:3: expected a whole number"},
    {"2\nXX\nXX\n", "in:1:1: the header has 1 number, but an Azul board"},
    {"1 1 0\nX\n", "in:1:1: the header has 3 numbers"},
    {"1 1 0 0 0\nX\n", "in:1:1: the header has 5 numbers"},
    {"1 1 0 99999999999999999999\nX\n", "in:1:7: the number is too large"},
    {"0 1\n", "in:1:1: 0 rows are outside the limit"},
    {"1 -1\n", "in:1:3: -1 columns are outside the limit"},
    {"1 4294967297\nX\n", "in:1:3: 4294967297 columns are outside the limit"},
    {"8000 8001\n", "in:1:1: 8000 by 8001 is too large"},
    {"65536 65536\n", "in:1:1: 65536 by 65536 is too large"},
    {"8000 8000\n", "in:2:1: too few rows: the file ends after 0"},
    {"2 2\nXX\n", "in:3:1: too few rows: the file ends after 1"},
    {"1 2\nXX\n\nXX\n", "in:4:1: too many rows"},
    {"1 2\nXX\nthanks\n", "1 2 0 0\nXX\n"},
    {"1 2\nXX\nX?\n", "in:3:1: too many rows"},
    {"1 2\nXX\nXX and more\n", "in:3:1: too many rows"},
    {"1 2\nXX\n1 1\nX\n", "in:3:1: a second header"},
    {"2 3\nXXX\nXX\n", "in:3:3: row 2 is too short: it has 2 cells"},
    {"1 3\nX X\n", "in:2:4: row 1 is too short"},
    {"1 2\nX X X X\n", "in:2:5: row 1 is too long: it has 4 cells"},
    {"1 3\nX#X\n", "in:2:2: unknown character '#'; an Azul board holds only"},
    {"1 1\nX!\n", "in:2:2: unknown character '!'"},
    {"1 4\n\xc2\xa0X\xe2\x80\xa6\n", "in:2:3: unknown character U+2026"},
};

START_TEST(board_case)
{
    expect_case(AZUL_BOARD, boards[_i]);
}
END_TEST

#define FIRST_SIX "1 1\n1 2\n1 4\n2 2\n2 3\n2 4\n"

static const ReaderCase orders[] = {
    {"row,column\n" FIRST_SIX "# last:\n03 +1 # alone\n", FIRST_SIX "3 1\n"},
    {"", "in:1:1: too few cells: the order places 0 of 7"},
    {FIRST_SIX, "in:7:1: too few cells: the order places 6 of 7, and the first one missing is 3 1"},
    {FIRST_SIX "3 1\n1 1\n", "in:8:1: too many cells"},
    {FIRST_SIX "1 2\n", "in:7:1: cell 1 2 is a duplicate"},
    {"1 3\n", "in:1:1: cell 1 3 is empty"},
    {"0 0\n", "in:1:1: cell 0 0 is off the board"},
    {"4 1\n", "in:1:1: cell 4 1 is off the board"},
    {"1 5\n", "in:1:1: cell 1 5 is off the board"},
    {"-1 1\n", "in:1:1: cell -1 1 is off the board"},
    {"4294967297 1\n", "in:1:1: cell 4294967297 1 is off the board"},
    {"7\n" FIRST_SIX, "in:1:2: expected a row and a column"},
    {"1 1.5\n", "in:1:3: expected a row and a column"},
    {"1 1 2\n", "in:1:5: unexpected '2' after the row and the column"},
    {"1 1\nwords\n", "in:2:1: expected a row and a column"},
    {"only words\n", "in:1:1: expected a row and a column"},
};

START_TEST(order_case)
{
    expect_case(AZUL_ORDER, orders[_i]);
}
END_TEST

START_TEST(orders_are_written_as_printf_would)
{
    enum { COUNT = 5000 };
    static GmCell cells[COUNT];
    GmBuffer expected = {0};
    GmBuffer text = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        cells[i] = (GmCell){i, i % 2 ? i * i : UINT32_MAX - i};
        gm_buffer_printf(&expected, "%u %llu\n", i + 1, cells[i].column + 1ULL);
    }
    gm_azul_order_format(&(GmAzulOrder){COUNT, cells}, &text);
    ck_assert(strcmp(text.data, expected.data) == 0);
    gm_buffer_free(&expected);
    gm_buffer_free(&text);
}
END_TEST

START_TEST(an_order_is_scanned_without_its_board)
{
    char text[] = "7 900\r\n2 1\r\n0 1\r\n";
    FILE *stream = fmemopen(text, _i ? strlen(text) : strcspn(text, "1") + 1, "r");
    GmAzulOrder order;
    GmError error;
    ck_assert_int_eq(gm_azul_order_scan(stream, "in", &order, &error), _i ? GM_BAD_INPUT : GM_OK);
    ck_assert_uint_eq(order.count, _i ? 0 : 2);
    ck_assert(_i ? strstr(error.message, "in:3:") != NULL : order.cells[0].column == 899);
    gm_azul_order_free(&order);
    fclose(stream);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_order_is_scanned_without_its_board, 0, 2);
    tcase_add_loop_test(tests, board_case, 0, COUNT_OF(boards));
    tcase_add_loop_test(tests, order_case, 0, COUNT_OF(orders));
    tcase_add_test(tests, orders_are_written_as_printf_would);
}
