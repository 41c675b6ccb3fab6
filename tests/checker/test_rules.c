// One forgery for each thing that the checker must insist on, and the files that it reads.
#include "checker/harness.h"
#include "support/expect.h"

#define KNOT "4 4 0 0\n.XX.\nXXX.\n.XXX\n.X..\n"
#define HEADING "gridmill-certificate 2\nboard 4 4 1053657348\n"
#define ROWS "shape 1 2\nset ---------\n"
// Variable 19 is the first count. Lines 1 to 6 stand before whatever follows these two.
#define CORE ROWS "group 4 9 14 15 19\ncore\n"
#define LOSS ROWS "group 4 9 14 15 19\nloss 7\n"
#define NESTED ROWS "group 4 9 14\ngroup 19 24\ngroup 46\ncore\n"
// The base is 8 halves. Lines 1 to 7 stand before whatever follows.
#define HALVES ROWS "add ---------\ngroup 4 9 4 9 14 19\nloss 6\n"
#define ADD_5 "add ---------\nadd ---------\nadd ---------\nadd ---------\nadd ---------\n"

static const ReaderCase forgeries[] = {
    {"shape 1 1\n", "3: the board has no cell there"},
    {"shape 5 1\n", "3: the row must be a number from 1 to 4"},
    {"shape 1 2 3\n", "3: the line is too long"},
    {ROWS "shape 2 2\n", "5: this component has been counted already"},
    {ROWS "copy 1 2\n", "5: this component has been counted already"},
    {"set ---------\n", "3: 'set' stands where 'bound' is due"},
    {"shape 1 2\nset --------\n", "4: the line is too short"},
    {"shape 1 2\nset ----------\n", "4: the line is too long"},
    {"shape 1 2\nset ---------# glued\n", "4: a blank must stand before a comment"},
    {"shape 1 2# glued\n", "3: the column must be a number"},
    {ROWS "group 4\ncore# glued\n", "6: 'core#' stands where"},
    {"shape 1 2\nset --------+\n", "4: a cell of a set must be"},
    {"shape 1 2\nset --|------\n", "4: the set holds only a part of a line"},
    {"shape 1 2\nset .-.......\n", "4: the set holds only a part of a line"},
    {"shape 1 2\nset |.......|\n", "4: the set holds only a part of a line"},
    {ROWS "add --|------\n", "5: the set holds only a part of a line"},
    {ROWS "add --------\n", "5: the line is too short"},
    {ROWS ADD_5 ADD_5 ADD_5 "add ---------\n", "20: the limit MAX_SCALE is passed"},
    {ROWS "add ---------\ngroup 4 4 4\n", "6: term 4 has no credit left"},
    {ROWS "group 4\nadd |||||||||\ngroup 4\n", "7: term 4 has no credit left"},
    {ROWS "add ---------\nset ---------\ngroup 4 4\n", "7: term 4 has no credit left"},

    {"shape 1 2\ngroup 0\n", "4: term 0 has no credit left"},
    {ROWS "group\n", "5: a term must be a number"},
    {ROWS "group 4 4\n", "5: term 4 has no credit left"},
    {ROWS "group 4\ngroup 4\n", "6: term 4 has no credit left"},
    {ROWS "group 4 45\n", "5: a term must be a number from 0 to 44"},
    {ROWS "group 4\nset |||||||||\ngroup 45\n", "7: term 45 has no credit left"},
    {ROWS "group 4\nset |||||||||\ncore\n", "7: the last group has no credit left"},
    {ROWS "core\n", "5: a core needs a group"},
    {ROWS "group 4294967300\n", "5: a term must be a number"},
    {ROWS "group 18446744073709551620\n", "5: a term must be a number"},
    {ROWS "loss 4294967297\n", "5: the loss must be a number"},
    {ROWS "loss 0\n", "5: the loss must be a number"},
    {CORE, "7: 'bound' stands where 'lemma' is due"},

    {CORE "count 0 5 1\n", "7: an entry must be a number from 0 to 4"},
    {CORE "count 3 2 1\n", "7: an entry must be a number from 3 to 4"},
    {CORE "count 0 4 0\n", "7: the count must be a number from 1 to 5"},
    {NESTED "count 2 3 1\n", "9: a count must keep to one group"},

    {CORE "cycle 8 11 -10\n", "7: the arrows make no closed walk"},
    {CORE "cycle 8 11 10 -7\n", "7: the arrows make no closed walk"},
    {CORE "cycle 8 -10 11 -7\n", "7: the arrows make no closed walk"},
    {CORE "cycle 8\n", "7: the arrows make no closed walk"},
    {CORE "cycle\n", "7: a literal must be a number"},
    {CORE "cycle 0\n", "7: 0 is no literal"},
    {CORE "cycle 3 -3\n", "7: arrow 3 leads to no cell"},
    {CORE "cycle 19\n", "7: a literal must be a number from -18 to 18"},
    {CORE "count 0 4 1\ncycle 19\n", "8: literal 19 is no arrow"},

    {CORE "count 0 4 1\nterm 0 19 -2\n", "8: the literals do not force"},
    {CORE "count 0 4 1\nterm 0 19 1\n", "8: the literals do not force"},
    {CORE "count 0 4 1\nterm 0 19 2 1\n", "8: the literals do not force"},
    {CORE "count 0 4 1\nterm 3 19 -5\n", "8: the literals do not force"},
    {CORE "count 0 4 1\nterm 0 19 -2 7\n", "8: arrow 7 does not touch"},
    {CORE "count 0 4 1\nterm 0 -19 -2 1\n", "8: a literal is no count"},
    {CORE "count 0 4 1\nterm 0 4 -2 1\n", "8: a literal is no count"},
    {CORE "count 1 4 1\nterm 0 19 -2 1\n", "8: the entry does not make the count true"},
    {CORE "count 0 1 1\nterm 2 19 5\n", "8: the entry does not make the count true"},
    {CORE "count 0 4 2\nterm 0 19 -2 1\n", "8: the entry does not make the count true"},
    {NESTED "count 5 5 1\nterm 5 19\n", "10: the literals do not force"},
    {NESTED "count 5 5 1\ncount 0 2 1\nterm 5 19 -20\n", "11: the literals do not force"},
    {NESTED "count 5 5 1\ncount 3 4 2\nterm 5 19 -20\n", "11: the literals do not force"},

    {CORE "count 0 4 2\ncount 0 1 1\nsum 19 -20\n", "9: the parts do not add up"},
    {CORE "count 0 4 2\ncount 0 1 1\nsum 19 -20 -20\n", "9: the parts must lie within"},
    {CORE "count 0 4 2\ncount 0 1 1\ncount 1 2 1\nsum 19 -20 -21\n", "10: the parts must lie"},
    {CORE "count 1 4 1\ncount 0 1 1\nsum 19 -20\n", "9: the parts must lie within"},
    {CORE "count 0 3 1\ncount 3 4 1\nsum 19 -20\n", "9: the parts must lie within"},
    {CORE "count 0 4 1\ncount 0 1 1\nsum 19 20\n", "9: a literal is no count"},

    {HALVES "count 0 3 2\ncount 0 1 1\nrepeat 19\n", "10: a repeat has two literals"},
    {HALVES "count 0 3 2\ncount 0 1 1\nrepeat 19 20\n", "10: a literal is no count"},
    {HALVES "count 0 3 3\ncount 0 1 1\nrepeat 19 -20\n", "10: the copies do not add up"},
    {HALVES "count 0 2 1\ncount 0 1 1\nrepeat 19 -20\n", "10: the whole does not repeat"},
    {HALVES "count 2 5 2\ncount 0 1 1\nrepeat 19 -20\n", "10: the whole does not repeat"},
    {HALVES "count 0 0 1\ncount 0 1 1\nrepeat 19 -20\n", "10: the whole does not repeat"},

    {HALVES "count 0 5 2\ndeny -19\n", "9: the count would not meet the claim"},
    {ROWS "add ---------\ngroup 4 9\nset ---------\nloss 6\ncount 0 1 2\ndeny -19\n",
     "10: the count would not meet"},
    {CORE "count 0 4 1\ndeny 19\n", "8: a literal is no count"},
    {CORE "count 0 4 1\ndeny -19 1\n", "8: a denial has one literal"},
    {NESTED "count 0 2 1\ndeny -19\n", "10: the count would not meet the claim"},
    {LOSS "count 0 4 2\ndeny -19\n", "8: the count would not meet the claim"},

    {CORE "lemma 0\n", "7: the hints lead to no conflict"},
    {CORE "lemma 0 1\n", "7: a hint must be a number"},
    {CORE "cycle 8 11 -10 -7\nlemma 8 0 2\n", "8: a hint must be a number from 1 to 1"},
    {CORE "cycle 8 11 -10 -7\nlemma 8 11 0 1\n", "8: clause 1 has two literals"},
    {CORE "cycle 8 11 -10 -7\nlemma 8 11 -10 0 1\n", "8: the hints lead to no conflict"},
    {CORE "cycle 8 11 -10 -7\nlemma 8 11 -10 -7 0 1\nlemma 0 1\n", "9: clause 1 has two"},
    {CORE "cycle 1 -1\nlemma 1 -1 0 1 2\n", "8: a hint must be a number from 1 to 1"},
    {CORE "cycle 1 -1\nlemma 1 -1 0\ncycle 1 -1\n", "9: 'cycle' stands where 'lemma' is due"},
};

START_TEST(a_forgery_is_rejected_at_its_line)
{
    GmAzulBoard board = azul_board_of(KNOT);
    const Verdict verdict = check_body(&board, forgeries[_i].input);
    ck_assert(verdict.outcome == REJECTED);
    const char *cause = verdict.message + strlen("certificate:");
    ck_assert_msg(strncmp(cause, forgeries[_i].expected, strlen(forgeries[_i].expected)) == 0,
                  "got \"%s\"", verdict.message);
    gm_azul_board_free(&board);
}
END_TEST

START_TEST(each_fact_has_just_the_credit_of_its_role)
{
    static const struct {
        const char *set;
        int credits[5];
    } roles[] = {
        {"---------", {2, 1, 0, 0, 1}},
        {"|||||||||", {1, 2, 0, 1, 0}},
        {".........", {1, 1, 1, 0, 0}},
    };
    GmAzulBoard board = azul_board_of(KNOT);
    for (int kind = 0; kind < 5; kind++) {
        GmBuffer body = {0};
        gm_buffer_printf(&body, "shape 1 2\nset %s\n", roles[_i].set);
        for (int spent = 1; spent <= 3; spent++) {
            gm_buffer_printf(&body, "group %d\n", 5 * 3 + kind);
            ck_assert((check_body(&board, body.data).outcome == HOLDS) ==
                      (spent <= roles[_i].credits[kind]));
        }
        gm_buffer_free(&body);
    }
    gm_azul_board_free(&board);
}
END_TEST

// The first block of the page that is a whole certificate with this heading.
static GmBuffer example_with(const char *heading)
{
    GmBuffer page = read_source_file("docs/certificates.md");
    const char *start = strstr(page.data, heading);
    ck_assert_ptr_nonnull(start);
    GmBuffer example = {0};
    gm_buffer_append(&example, start, (size_t)(strstr(start, "```") - start));
    gm_buffer_free(&page);
    return example;
}

START_TEST(the_worked_example_holds_but_no_part_of_it)
{
    GmBuffer example = example_with(HEADING);
    const Verdict verdict = check_texts(KNOT, example.data, NULL);
    ck_assert_msg(verdict.outcome == HOLDS, "%s", verdict.message);
    ck_assert_int_eq(verdict.bound, 29);
    const size_t needed = (size_t)(strstr(example.data, "bound 29") - example.data) + 8;
    for (size_t size = 0; size < needed; size++)
        ck_assert(check_bytes(KNOT, example.data, size).outcome == REJECTED);
    gm_buffer_free(&example);
}
END_TEST

START_TEST(the_example_in_parts_of_a_point_holds)
{
    GmBuffer example = example_with("gridmill-certificate 2\nboard 1 3 ");
    const Verdict verdict = check_texts("1 3\nXXX\n", example.data, "1 1\n1 2\n1 3\n");
    ck_assert_msg(verdict.outcome == HOLDS, "%s", verdict.message);
    ck_assert_int_eq(verdict.bound, 6);
    ck_assert_int_eq(verdict.score, 6);
    gm_buffer_free(&example);
}
END_TEST

// The rows are 4 lines, and the first column is 1.
START_TEST(the_loss_is_the_base_over_the_scale_rounded_up)
{
    GmAzulBoard board = azul_board_of(KNOT);
    ck_assert_int_eq(check_body(&board, "shape 1 2\nadd ---------\n").bound, 34 - 2);
    ck_assert_int_eq(check_body(&board, "shape 1 2\nset ..|......\nadd ---------\n").bound, 34 - 3);
    ck_assert_int_eq(check_body(&board, ROWS "add .........\n").bound, 34 - 4);
    gm_azul_board_free(&board);
}
END_TEST

START_TEST(it_holds_wherever_a_buffer_ends)
{
    GmBuffer example = example_with(HEADING);
    for (size_t cut = 0; cut <= example.size; cut++) {
        GmBuffer text = {0};
        gm_buffer_printf(&text, "%*s%s", (int)(TEXT_SIZE - cut), "", example.data);
        ck_assert_int_eq(check_texts(KNOT, text.data, NULL).outcome, HOLDS);
        gm_buffer_free(&text);
    }
    gm_buffer_free(&example);
}
END_TEST

START_TEST(a_refutation_serves_once_and_leaves_nothing_behind)
{
    static const ReaderCase sequels[] = {
        {"core\n", "the last group has no credit left"},
        {"group 45\n", "term 45 has no credit left"},
        {"loss 6\nlemma 0 1\n", "a hint must be a number from 1 to 0"},
        {"loss 6\nlemma 19 0\n", "a literal must be a number from -18 to 18"},
        {"loss 6\nlemma 5 0\n", "the hints lead to no conflict"},
    };
    GmAzulBoard board = azul_board_of(KNOT);
    GmBuffer example = example_with(HEADING);
    const char *start = example.data + strlen(HEADING);
    for (int i = 0; i < COUNT_OF(sequels); i++) {
        GmBuffer body = {0};
        gm_buffer_append(&body, start, (size_t)(strstr(start, "bound 29") - start));
        gm_buffer_puts(&body, sequels[i].input);
        ck_assert_ptr_nonnull(strstr(check_body(&board, body.data).message, sequels[i].expected));
        gm_buffer_free(&body);
    }
    gm_buffer_free(&example);
    gm_azul_board_free(&board);
}
END_TEST

START_TEST(only_an_equal_shape_is_a_copy)
{
    GmAzulBoard board = azul_board_of("2 12\nXX.XX.X..X.X\nX..X..XX.X..\n");
    ck_assert_int_eq(check_body(&board, "").bound, 31);
    ck_assert_int_eq(check_body(&board, "shape 1 1\nset ---\n").bound, 29);
    ck_assert_int_eq(check_body(&board, "shape 1 1\nset ---\nset ...\ncopy 2 4\n").bound, 27);
    ck_assert(check_body(&board, "shape 1 1\nset ---\ncopy 1 7\n").outcome == REJECTED);
    ck_assert(check_body(&board, "shape 1 12\nset -\ncopy 1 10\n").outcome == REJECTED);
    ck_assert(check_body(&board, "shape 1 1\ncopy 1 4\ncopy 1 5\n").outcome == REJECTED);
    ck_assert(check_body(&board, "shape 1 1\ncopy 1 4\nset ---\n").outcome == REJECTED);
    gm_azul_board_free(&board);
}
END_TEST

#define PLAIN HEADING ROWS "bound 30\n"
#define ORDER "1 2\n1 3\n2 1\n2 2\n2 3\n3 2\n3 3\n3 4\n"

static const struct {
    const char *board;
    const char *certificate;
    const char *order;
    const char *message; // or NULL
} files[] = {
    {KNOT, PLAIN, ORDER "4 2", NULL},
    {"\xEF\xBB\xBF\r\n4 4\r\n.xx. \r\n\r\nX X X .\r\n.XXX\r\n.X..", PLAIN, NULL, NULL},
    {KNOT, "# note\r\n" HEADING " shape\t1 2 # note\r\n\r\nset -- --- --- -\nbound 30", NULL, NULL},
    {"", PLAIN, NULL, "board:1: the file is empty"},
    {"0 4\n", PLAIN, NULL, "board:1: the number of rows must be"},
    {"Knot\n" KNOT, PLAIN, NULL, "board:1: a title or other text stands before"},
    {"4 4\r.XX.\rXXX.\r.XXX\r.X..\r", PLAIN, NULL, "board:1: the lines end in CR alone"},
    {"4 4\n.XX.#\n", PLAIN, NULL, "board:2: a blank must stand before a comment"},
    {KNOT, "\xEF\xBB\xBF" HEADING "shape 01 002\nset ---------\nbound 030", NULL, NULL},
    {KNOT, "\xEF\xBB" PLAIN, NULL, "certificate:1: this is no statement"},
    {KNOT, HEADING ROWS "bound +30\n", NULL, "certificate:5: the bound must be a number"},
    {KNOT, HEADING ROWS "bound 0000000000000000030\n", NULL, "certificate:5: the bound must be"},
    {"4 4\n.XX.\nXXX.\n.XXX\n", PLAIN, NULL, "board:5: the board has too few rows"},
    {KNOT "....\n", PLAIN, NULL, "board:6: the board has too many rows"},
    {"4 4\n.XX\n", PLAIN, NULL, "board:2: the line is too short"},
    {"4 4\n.XX..\n", PLAIN, NULL, "board:2: the line is too long"},
    {"4 4\n.XO.\n", PLAIN, NULL, "board:2: a square must be"},
    {"8001 8000\n", PLAIN, NULL, "board:1: the board has more than 64000000 squares"},
    {"4 4\nXXX.\nXXX.\n.XXX\n.X..\n", PLAIN, NULL, "certificate:2: the certificate is for another"},
    {"2 8\n.XX.XXX.\n.XXX.X..\n", PLAIN, NULL, "certificate:2: the certificate is for another"},
    {KNOT, "gridmill-certificate 3\n", NULL, "certificate:1: this checker knows the format only"},
    {KNOT, "gridmill-certificate 1\nboard 4 4 1053657348\n" ROWS "bound 30\n", NULL, NULL},
    {KNOT, "\x01\x02", NULL, "certificate:1: this is no statement"},
    {KNOT, "gridmill-certificate-of-some-length", NULL, "certificate:1: this is no statement"},
    {KNOT, HEADING ROWS "bound 29\n", NULL, "certificate:5: the certificate proves the bound 30"},
    {KNOT, HEADING ROWS "bound 30x\n", NULL, "certificate:5: the bound must be a number"},
    {KNOT, PLAIN "bound 29\n", NULL, "certificate:6: nothing may follow the bound"},
    {KNOT, PLAIN, ORDER, "order:9: the order leaves out a cell"},
    {KNOT, PLAIN, ORDER "2 2\n", "order:9: this cell is placed twice"},
    {KNOT, PLAIN, ORDER "4 1\n", "order:9: the board has no cell there"},
};

START_TEST(files_are_read_or_refused_with_a_cause)
{
    const Verdict verdict = check_texts(files[_i].board, files[_i].certificate, files[_i].order);
    const char *expected = files[_i].message ? files[_i].message : "";
    const Outcome refusal = strncmp(expected, "board:", 6) == 0 ? NO_VERDICT : REJECTED;
    ck_assert_msg(verdict.outcome == (files[_i].message ? refusal : HOLDS) &&
                      strncmp(verdict.message, expected, strlen(expected)) == 0,
                  "got \"%s\"", verdict.message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_forgery_is_rejected_at_its_line, 0, COUNT_OF(forgeries));
    tcase_add_loop_test(tests, each_fact_has_just_the_credit_of_its_role, 0, 3);
    tcase_add_test(tests, the_worked_example_holds_but_no_part_of_it);
    tcase_add_test(tests, the_example_in_parts_of_a_point_holds);
    tcase_add_test(tests, the_loss_is_the_base_over_the_scale_rounded_up);
    tcase_add_test(tests, it_holds_wherever_a_buffer_ends);
    tcase_add_test(tests, a_refutation_serves_once_and_leaves_nothing_behind);
    tcase_add_test(tests, only_an_equal_shape_is_a_copy);
    tcase_add_loop_test(tests, files_are_read_or_refused_with_a_cause, 0, COUNT_OF(files));
}
