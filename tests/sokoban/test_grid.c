// The statement's rules for a grid. tests/base/test_text.c has the forms that all formats share.
#include "support/expect.h"

#include <gridmill/sokoban.h>

#define EXAMPLE "5 6\n....SS\n....SS\n.#BB#.\n..BB.P\n......\n"

static const ReaderCase grids[] = {
    {"5 6 ....SS ....SS .#BB#. ..BB.P ......", EXAMPLE},
    {"#########\n# title #\n#########\n" EXAMPLE "# a comment\n", EXAMPLE},
    {"2 5\nBBSSP\nBBSS#\n", "2 5\nBBSSP\nBBSS#\n"},
    {EXAMPLE "######\n", "in:7:1: too many rows"},
    {"; 7\n; Bob\n\nTitle: Corner\n" EXAMPLE "; 8\nAuthor: Bob\n", EXAMPLE},
    {"7\nBoss\n" EXAMPLE "Comment:\nSo so\nComment-End:\n12\nuuLLdR\n---\n", EXAMPLE},
    {"; 2026 5\n; 5 6\n" EXAMPLE "; 5 6\n; PS\n", EXAMPLE},
    {"2 5\n; 7\nTitle: Row\nBBSSP\nBBSS#\n", "2 5\nBBSSP\nBBSS#\n"},
    {";2;5\n;B;B;S;S;P\n;B;B;S;S;#\n", "2 5\nBBSSP\nBBSS#\n"},
    {"#*#\n#@#\n" EXAMPLE, EXAMPLE},
    {EXAMPLE "..?...\n", "in:7:1: too many rows"},
    {EXAMPLE ";.;.;.;.;.;.\n", "in:7:2: too many rows"},
    {"; 1\n" EXAMPLE "; 2\n" EXAMPLE, "in:9:1: a second header"},
    {"; 7\nBBSSP\nBBSS#\n", "in:1:3: the header has 1 number"},
    {"#####\n#@$.#\n#####\n", "in:1:1: this is a classic Sokoban level in XSB"},
    {"; 1\n\n  ####\n###  #\n#+*$ #\n######\nTitle: A\n", "in:3:3: this is a classic"},
    {"3 7\n  ####\n###@$.#\n#######\n", "in:2:3: this is a classic"},
    {"Level 3\n5#|#@$.#|5#\n", "in:2:1: this is a classic"},
    {"2 5\nBBSSP\nBBS\n#@$.#\n", "in:3:4: row 2 is too short"},
    {"50 51\n", "in:1:1: 50 by 51 is too large: rows plus columns must be at most 100"},
    {"1 1000\n", "in:1:1: 1 by 1000 is too large: rows plus columns"},
    {"0 5\n", "in:1:1: 0 rows are outside the limit"},
    {"2 5 0 0\nBBSSP\nBBSS.\n", "in:1:1: the header has 4 numbers"},
    {"2 5\nBBSS.\nBBSS.\n", "in:1:1: the grid has no 'P'"},
    {"2 5\n..SSP\n..SS.\n", "in:1:1: the grid has no 'B'"},
    {"2 5\nBB..P\nBB...\n", "in:1:1: the grid has no 'S'"},
    {"2 5\nBBSSP\nB B S S P\n", "in:3:9: one 'P' too many: there must be exactly one player"},
    {"2 5\nBBSSP\nBBSSB\n", "in:3:5: one 'B' too many: the box must be one 2x2 square"},
    {"2 5\nBBSSP\nBBS..\n", "in:2:3: the grid has only 3 'S': the storage must be one 2x2 square"},
    {"3 5\nBBBBP\nSS...\nSS...\n", "in:2:3: this 'B' is out of place"},
    {"2 5\nBB.SS\nPBBSS\n", "in:3:2: this 'B' is out of place"},
    {"3 5\nSSP.B\nBSS.B\nB....\n", "in:3:1: this 'B' is out of place"},
    {"2 5\nBBSS@\nBBSS.\n", "in:2:5: unknown character '@'"},
};

START_TEST(grid_case)
{
    expect_case(SOKOBAN_GRID, grids[_i]);
}
END_TEST

START_TEST(the_pieces_and_walls_land_in_their_fields)
{
    GmSokobanGrid grid;
    GmError error;
    FILE *stream = open_bytes(EXAMPLE, strlen(EXAMPLE));
    ck_assert_int_eq(gm_sokoban_grid_read(stream, "in", &grid, &error), GM_OK);
    fclose(stream);
    ck_assert(grid.rows == 5 && grid.columns == 6);
    ck_assert(grid.player.row == 3 && grid.player.column == 5);
    ck_assert(grid.box.row == 2 && grid.box.column == 2);
    ck_assert(grid.storage.row == 0 && grid.storage.column == 4);
    for (int i = 0; i < GM_SOKOBAN_MAX_AREA; i++)
        ck_assert(grid.wall[i] == (i == 13 || i == 16));
}
END_TEST

START_TEST(the_largest_grid_fits)
{
    GmBuffer text = {0};
    gm_buffer_puts(&text, "50 50\n");
    for (int row = 0; row < 50; row++) {
        gm_buffer_puts(&text, row == 0 ? "BBSSP" : row == 1 ? "BBSS." : ".....");
        for (int column = 5; column < 50; column++)
            gm_buffer_puts(&text, column < 49 ? "#" : "#\n");
    }
    expect_read(SOKOBAN_GRID, text.data, text.size, text.data);
    gm_buffer_free(&text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, grid_case, 0, COUNT_OF(grids));
    tcase_add_test(tests, the_pieces_and_walls_land_in_their_fields);
    tcase_add_test(tests, the_largest_grid_fits);
}
