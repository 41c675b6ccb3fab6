// The closing table, the next step and the progress lines.
#include "report/summaries.h"

#include "os/display.h"
#include "report/progress.h"
#include "report/report.h"

typedef struct {
    const char *json;
    const char *text;
} TextCase;

static const TextCase tables[] = {
    {"{'azul': []}", ""},
    {"{'azul': [{'name': 'caf\\u00e9', 'cells': 9, 'components': 2, 'proved': 2, 'score': 30,"
     "  'bound': 30, 'gap': 0, 'optimal': true, 'seconds': 0.5, 'certified_bound': 30},"
     " {'name': '\\u56f2\\u7881', 'cells': 1000, 'components': 3, 'proved': 1, 'score': 5000000000,"
     "  'bound': 5000000004, 'gap': 4, 'optimal': false, 'seconds': 900, 'points': 1.005,"
     "  'baseline': 1, 'target': 6000000000, 'unchecked': true}], 'inputs': {'azul': "
     "'/tests.zip'}}",
     "Azul: 1.00 of 10 points; 1 of 2 boards optimal\n"
     "  board       score       bound             gap  points  CPU time  status\n"
     "  caf\u00e9           30          30               0       -    0.50 s  optimal\n"
     "  \u56f2\u7881   5000000000  5000000004  unchecked    4    1.00  15.0 min  open\n"
     "  total  5000000030  5000000034               4    1.00  15.0 min\n"
     "  Inputs: /tests.zip\n"
     "  The official boards have a target in their header, and there are boards here\n"
     "    with no target. Check the inputs before you upload.\n"
     "  \u56f2\u7881: No order can reach the target 6,000,000,000, which is above the bound\n"
     "    5,000,000,004. Check that the header belongs to this board.\n"},
    {"{'toy': [{'name': 'a', 'score': 1}]}", "Toy: 1 answer\n"
                                             "  board  score\n"
                                             "  a          1\n"},
    {"{'checkers': [{'name': '\\u001b[2J\\u009b\\u202e'}], 'errors': [{'message': 'a\\nb'}]}",
     "Checkers: 0 of 1 board can be won\n"
     "  board              result\n"
     "  \\x1b[2J\\x9b\\u202e  -\n"
     "\n"
     "Failed inputs\n"
     "  a\\x0ab\n"},
};

START_TEST(table_case)
{
    json_t *summary = parse(tables[_i].json);
    GmBuffer text = {0};
    report_table(summary, all_views(), &text);
    ck_assert_str_eq(gm_buffer_text(&text), tables[_i].text);
    gm_buffer_free(&text);
    json_decref(summary);
}
END_TEST

// Returns the number of lines.
static int expect_fitting_lines(GmBuffer *text)
{
    int count = 0;
    for (char *rest = text->data, *line; (line = strsep(&rest, "\n")); count++)
        ck_assert_msg(display_width(line) <= 80, "too long: %s", line);
    return count;
}

START_TEST(a_table_fits_whatever_the_name_and_the_numbers)
{
    json_t *summary =
        parse("{'azul': [{'cells': 64000000, 'components': 32000000, 'proved': 31999999,"
              " 'score': 999999999999, 'bound': 999999999999, 'gap': 99999999999, 'points': 10,"
              " 'seconds': 7000, 'certified_bound': 999999999999, 'kept': true}, {}]}");
    GmBuffer name = {0};
    for (int i = 0; i < _i; i++)
        gm_buffer_puts(&name, i % 3 == 0 ? "\u7881" : "a");
    json_object_set_new(json_array_get(json_object_get(summary, "azul"), 0), "name",
                        json_string(gm_buffer_text(&name)));
    GmBuffer text = {0};
    report_table(summary, all_views(), &text);
    ck_assert_ptr_nonnull(strstr(text.data, " 999999999999 "));
    expect_fitting_lines(&text);
    gm_buffer_free(&text);
    gm_buffer_free(&name);
    json_decref(summary);
}
END_TEST

START_TEST(ten_thousand_boards_make_a_short_table_with_the_totals_of_all)
{
    json_t *summary = many_boards(10000);
    GmBuffer text = {0};
    report_table(summary, all_views(), &text);
    ck_assert_ptr_nonnull(strstr(text.data, "status\n  b10000 "));
    ck_assert_ptr_nonnull(strstr(text.data, "  total   500000 "));
    ck_assert_ptr_nonnull(strstr(text.data, "20 of 10,000"));
    ck_assert_ptr_nonnull(strstr(text.data, "on 9,995 more"));
    ck_assert_int_lt(expect_fitting_lines(&text), 40);
    gm_buffer_free(&text);
    json_decref(summary);
}
END_TEST

// No upload exists here; test_watching.py has those lines.
static const TextCase next_steps[] = {
    {"{'azul': [{'optimal': true}], 'sokoban': {'points': 100}}", ""},
    {"{'azul': [{'optimal': false, 'points': 10}]}", ""},
    {"{'azul': [{}], 'inputs': {'azul': '/in'}, 'seed': 1, 'answer_name': '{number}.txt'}",
     "\nTo search for more:\n  gridmill run azul --outputs 'my out' --time-limit 10m\n"},
    {"{'azul': [{}], 'sokoban': {'points': 9}, 'seed': 9000000000000000007}",
     "\nTo search for more:\n"
     "  gridmill run azul sokoban --outputs 'my out' --seed 9000000000000000007 \\\n"
     "    --time-limit 10m\n"},
};

START_TEST(next_step_case)
{
    json_t *summary = parse(next_steps[_i].json);
    GmBuffer text = {0};
    report_next_step(summary, all_views(), "my out", &text);
    ck_assert_str_eq(gm_buffer_text(&text), next_steps[_i].text);
    gm_buffer_free(&text);
    json_decref(summary);
}
END_TEST

static const TextCase progress_cases[] = {
    {"{'effort': 1, 'percent': 62, 'score': 1200, 'seconds_left': 14, 'subjects': 'shapes',"
     " 'done': 7, 'open': 2, 'left': 5}",
     "azul      62%  score 1,200  14s to go  shapes: 7 done, 2 open, 5 left\n"},
    {"{'effort': 1, 'percent': 99, 'gap': 0, 'unchecked': true, 'done': 7, 'certifying': 2}",
     "azul      99%  gap 0 unchecked  searches: 7 done, certifying 2\n"},
    {"{'effort': 9, 'time_limit': 60, 'percent': 62, 'seconds_since_gain': 200, 'done': 1}",
     "azul      no gain for 3m20s  searches: 1 done\n"},
    {"{'effort': null, 'percent': 62, 'points': 17.319, 'most_points': 20, 'score': 120491201,"
     " 'gap': 812, 'seconds_left': 7500, 'rounds': 3, 'done': 7553, 'inputs_open': 5, 'inputs': ["
     " {'name': 'a_long_name_for_board_08', 'score': 5052000, 'gap': 800, 'points': 7.319,"
     "  'seconds_since_gain': 12},"
     " {'name': '\\u001b', 'score': 99, 'gap': 12, 'points': 10, 'seconds_since_gain': 61}]}",
     "azul      17.31 of 20 points  score 120,491,201  gap 812  2h05m to go  round 3\n"
     "          searches: 7,553 done\n"
     "  a_long_...ard_08  score 5,052,000  gap 800   7.31 points  no gain for   12s\n"
     "  \\x1b              score        99  gap  12  10.00 points  no gain for 1m01s\n"
     "  and 3 more\n"},
};

START_TEST(progress_case)
{
    json_t *progress = parse(progress_cases[_i].json);
    GmBuffer text = {0};
    progress_lines("azul", progress, &text);
    ck_assert_str_eq(gm_buffer_text(&text), progress_cases[_i].text);
    gm_buffer_free(&text);
    json_decref(progress);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, table_case, 0, COUNT_OF(tables));
    tcase_add_loop_test(tests, a_table_fits_whatever_the_name_and_the_numbers, 0, 70);
    tcase_add_test(tests, ten_thousand_boards_make_a_short_table_with_the_totals_of_all);
    tcase_add_loop_test(tests, next_step_case, 0, COUNT_OF(next_steps));
    tcase_add_loop_test(tests, progress_case, 0, COUNT_OF(progress_cases));
}
