// The HTML report. tests/full/test_browser.py tries the page in a browser.
#include "report/summaries.h"

#include "report/report.h"

static bool read_file(void *context, const char *path, GmBuffer *content)
{
    static const char *const files[][2] = {
        {"a.png", "picture"},
        {"caf\xE9.png", "picture"},
        {"100%E9.out", "answer"},
        {"sokoban/submission.zip", "zip"},
        {"../secret", "secret"},
        {"grid", "4 5\n.....\nPBB..\n.BB..\n...##\n"},
        {"good grid", "2 6\nPBB.SS\n.BB.SS\n"},
        {"solution", "RRR\n"},
        {"bad solution", "R\"><script>\n"},
    };
    (void)context;
    for (int i = 0; i < COUNT_OF(files); i++)
        if (strcmp(path, files[i][0]) == 0)
            gm_buffer_puts(content, files[i][1]);
    return content->size > 0;
}

typedef struct {
    const char *summary;
    const char *present;
    const char *absent;
} PageCase;

#define OPEN_BOARD                                                                            \
    "{'azul': [{'picture': 'a.png', 'rows': 10, 'columns': 20, 'baseline': 0, 'target': 100," \
    " 'score': 90, 'bound': 104, 'gap': 14, 'points': 4.138, 'components': 5, 'proved': 3,"   \
    " 'open': [{'index': 7, 'row': 6, 'column': 3, 'rows': 2, 'columns': 5, 'score': 9,"      \
    " 'bound': 22}]}]}"
#define HISTORY(third, fourth)                                               \
    "{'azul': [{'history': [{'seconds': 0, 'score': 1, 'bound': 90},"        \
    " {'seconds': 1, 'score': 50, 'bound': 70}, {'seconds': 50, " third "}," \
    " {'seconds': 100, " fourth "}]}]}"

static const PageCase pages[] = {
    {"{}", "no results yet", "<table"},
    {"[1]", "no results yet", "<table"},
    {"{'azul': [], 'sokoban': {}, 'checkers': 7, 'errors': []}", "no results yet", "<table"},
    {"{'azul': [null, {'score': 'many', 'history': [{}, 3, 4, 5]}]}",
     "2 of 2</strong></p>\n<p>boards open", "class=\"chart\""},
    {"{'toy': [{'name': 'a', 'score': -1200}, {'score': 3}]}", ">-1,197<", "id=\"azul\""},
    {"{'running': true, 'seed': 7, 'effort': null}", "during the run", "effort"},

    // What do I upload?
    {"{'sokoban': {'moves': 1}}", "href=\"sokoban/submission.zip\"", "There is no"},
    {"{'azul': [{}]}", "There is no azul/submission.zip", "href=\"azul/submission.zip\""},
    {"{'azul': [{}], 'errors': [{'stage': 'azul'}], 'left': [{'stage': 'azul'}]}",
     "No answer for 2 inputs", "nan"},
    {"{'azul': [{'stale': true}], 'errors': [{'stage': 'azul', 'answered': true}]}", "earlier ones",
     "No answer for"},
    {"{'azul': [{'answer': 'azul/a b#?`.out'}]}", "href=\"azul/a%20b%23%3F%22.out\"", "a b#"},
    {"{'azul': [{'answer': 'caf%E9.out'}]}", "href=\"caf%E9.out\"", "%25"},
    {"{'azul': [{'answer': '100%25E9.out'}]}", "href=\"100%25E9.out\"", "100%E9"},
    {"{'azul': [{'picture': 'caf%E9.png'}]}", "<img ", "No picture"},
    {"{'azul': [{'answer': 'javascript:go()'}]}", "href=\"javascript%3Ago", "href=\"javascript:"},
    {"{'azul': [{'answer': '//host/a', 'name': 'a'}]}", "<div>a<", "host"},

    // How good is it?
    {"{'azul': [{'score': 1234567, 'optimal': true}]}", ">1,234,567<", ">points<"},
    {"{'azul': [{'points': 9.999}, {}]}", "9.99</strong> <span>of 10 points", ">10.00<"},
    {"{'azul': [{'optimal': true, 'score': 5, 'certified_bound': 5}]}", "good\">optimal",
     ">unchecked</small>"},
    {"{'azul': [{'score': 5, 'bound': 5, 'gap': 0, 'unchecked': true}]}", ">unchecked</small>",
     "good\">optimal"},
    {"{'azul': [{'score': 5, 'bound': 5, 'certified_bound': 6}]}", "proves a bound of 6",
     "good\">optimal"},
    {"{'azul': [{}], 'inputs': {'azul': '/a<b'}}", "Inputs: <code>/a&lt;b<", "a<b"},
    {"{'azul': [{}, {'target': 9}]}", "official boards have a target", "nan"},
    {"{'azul': [{'target': 9}]}", ">target t<", "official boards"},
    {"{'azul': [{'bound': 8, 'target': 9}]}", "No order can reach the target 9", "nan"},
    {"{'azul': [{'bound': 9, 'target': 9}]}", ">target t<", "No order can reach"},
    {"{'azul': [{'optimal': true, 'certificate': 'c.gz'}]}",
     "<a href=\"c.gz\"><span class=\"badge good\">", "0 of 1"},
    {"{'azul': [{'score': 4, 'bound': 5, 'certified_bound': 5, 'certificate': 'c.gz'}]}",
     "The bound has a <a href=\"c.gz\">", "badge good"},
    {"{'checkers': [{'possible': false}]}", ">impossible<", "id=\"azul\""},

    // Where could more come from?
    {OPEN_BOARD, "d=\"M10.00 50.00h25.00v20.00h-25.00z\"", "nan"},
    {OPEN_BOARD, "from <b>4.13</b> points to <b>10.00</b>", "Nowhere"},
    {"{'azul': [{'picture': 'a.png', 'rows': 0, 'open': [{}, 3]}]}", "class=\"veil\"", "nan"},
    {"{'azul': [{'picture': 'a.png', 'rows': 99, 'columns': 99, 'open': ["
     " {'index': 1, 'row': 1, 'column': 1, 'rows': 2, 'columns': 2},"
     " {'index': 2, 'row': 1, 'column': 4, 'rows': 2, 'columns': 2}]}]}",
     "%\">1<", "%\">2<"},
    {"{'azul': [{'optimal': true}]}", "Nowhere", "class=\"card gap\""},

    // Is more time paying?
    {HISTORY("'score': 55, 'bound': 70", "'score': 58, 'bound': 70"), "rose by <b>3</b>.",
     "stalled"},
    {HISTORY("'score': 55, 'bound': 70", "'score': 55, 'bound': 66"), "fell by <b>4<", "gaining"},
    {HISTORY("'score': 55, 'bound': 70", "'score': 55, 'bound': 70"), "class=\"chart\"", "gaining"},
    {HISTORY("'score': 50, 'bound': 70", "'score': 50, 'bound': 70"), "stalled", "class=\"chart\""},
    {"{'azul': [{'history': [{'seconds': 0, 'score': 1}, {'seconds': 1, 'score': 5},"
     " {'seconds': 2, 'score': 5}, {'seconds': 2, 'score': 9}]}]}",
     "stalled", "gaining"},
    {"{'azul': [{'history': [{'seconds': 0, 'score': 1}, {'seconds': 1, 'score': 5}]}]}",
     "raised the score by <b>4<", "gaining"},
    {"{'azul': [{'history': [{'seconds': 0, 'score': 5}]}]}", "too early", "class=\"chart\""},
    {"{'azul': [{'optimal': true, 'history': [{'seconds': 1, 'score': 5}]}]}", "changes nothing",
     "trend"},

    // The answers
    {"{'azul': [{'picture': 'a.png'}]}", "data:image/png;base64,cGljdHVyZQ==\"", "No picture"},
    {"{'azul': [{'picture': 'lost.png'}]}", "No picture", "<img"},
    {"{'azul': [{'picture': '../secret'}]}", "No picture", "<img"},
    {"{'sokoban': {'grid': 'good grid', 'solution': 'solution'}}", "data-moves=\"RRR\"",
     "No picture"},
    {"{'sokoban': {'grid': 'good grid', 'solution': 'bad solution'}}", "No picture", "data-moves"},
    {"{'sokoban': {'grid': 'grid', 'solution': 'solution', 'picture': 'a.png'}}", "<img",
     "data-moves"},

    // Users' text
    {"{'azul': [{'name': '<b>&`x', 'picture': 'a.png', 'kept': true}]}",
     "of &lt;b&gt;&amp;&quot;x\"", "<b>&\""},
    {"{'errors': [{'name': '<u>', 'stage': '<u>', 'message': '<u>'}], 'version': '<u>'}",
     "&lt;u&gt;", "<u>"},
    {"{'sokoban': {'origin': '<u>', 'kept': true}}", "was kept", "<u>"},
};

// Frees the summary.
static GmBuffer page_of(json_t *summary)
{
    GmBuffer html = {0};
    GmError error;
    ck_assert_int_eq(
        report_html(summary, all_views(), &(ReportFiles){read_file, NULL}, &html, &error), GM_OK);
    json_decref(summary);
    return html;
}

START_TEST(page_case)
{
    GmBuffer html = page_of(parse(pages[_i].summary));
    const char *body = strstr(html.data, "<body>");
    ck_assert_msg(body && strstr(body, pages[_i].present), "no %s", pages[_i].present);
    ck_assert_msg(body && !strstr(body, pages[_i].absent), "found %s", pages[_i].absent);
    gm_buffer_free(&html);
}
END_TEST

START_TEST(ten_thousand_boards_make_a_short_page_that_leads_with_the_largest_gap)
{
    GmBuffer html = page_of(many_boards(10000));
    ck_assert_uint_lt(html.size, 150000);
    ck_assert_ptr_nonnull(strstr(html.data, "<tbody>\n<tr><th scope=\"row\"><div>b10000<"));
    ck_assert_ptr_nonnull(strstr(html.data, "10,000.00</strong> <span>of 100,000 points"));
    gm_buffer_free(&html);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, page_case, 0, COUNT_OF(pages));
    tcase_add_test(tests, ten_thousand_boards_make_a_short_page_that_leads_with_the_largest_gap);
}
