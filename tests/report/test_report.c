// The HTML report and the closing table. tests/full/test_browser.py tries the page in a browser.
#include "support/expect.h"

#include "report/report.h"

// Single quotes stand for double ones, and a backquote for a double quote inside a string.
static json_t *parse(const char *text)
{
    GmBuffer json = {0};
    for (; *text; text++)
        gm_buffer_puts(&json, *text == '\'' ? "\"" : *text == '`' ? "\\\"" : (char[]){*text, 0});
    json_t *value = json_loads(json.data, JSON_DECODE_ANY, NULL);
    ck_assert_ptr_nonnull(value);
    gm_buffer_free(&json);
    return value;
}

static bool read_file(void *context, const char *path, GmBuffer *content)
{
    static const char *const files[][2] = {
        {"a.png", "picture"},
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

static const PageCase pages[] = {
    {"{}", "no results yet", "<section"},
    {"[1]", "no results yet", "<section"},
    {"{'azul': [], 'sokoban': {}, 'checkers': 7, 'errors': []}", "no results yet", "<section"},
    {"{'azul': [null, {'score': 'many', 'history': [{}, 3]}]}", "0 of 2", "class=\"chart\""},
    {"{'azul': [{'score': 1234567, 'optimal': true}]}", ">1,234,567<", ">points<"},
    {"{'azul': [{'points': 9.999}]}", ">9.99<", ">10.00<"},
    {"{'azul': [{'picture': 'a.png'}]}", "data:image/png;base64,cGljdHVyZQ==\"", "No picture"},
    {"{'azul': [{'picture': 'lost.png'}]}", "No picture", "<img"},
    {"{'azul': [{'picture': '../secret'}]}", "No picture", "<img"},
    {"{'azul': [{'history': [{'seconds': 0, 'score': 5}]}]}", "class=\"chart\"", "nan"},
    {"{'azul': [{'history': [{'seconds': 1e300, 'score': 5}]}]}", "0 of 1", "class=\"chart\""},
    {"{'azul': [{'optimal': true, 'history': [{'seconds': 1, 'score': 5}]}]}", "1 of 1",
     "Open searches"},
    {"{'azul': [{'name': '<b>&`x', 'picture': 'a.png'}]}", "of &lt;b&gt;&amp;&quot;x\"", "<b>&\""},
    {"{'errors': [{'name': '<u>', 'stage': '<u>', 'message': '<u>'}], 'version': '<u>'}",
     "&lt;u&gt;", "<u>"},
    {"{'sokoban': {'origin': '<u>', 'kept': true}}", "&lt;u&gt; (kept)", "<u>"},
    {"{'sokoban': {'grid': 'good grid', 'solution': 'solution'}}", "data-moves=\"RRR\"",
     "No picture"},
    {"{'sokoban': {'grid': 'good grid', 'solution': 'bad solution'}}", "No picture", "data-moves"},
    {"{'sokoban': {'grid': 'grid', 'solution': 'solution', 'picture': 'a.png'}}", "<img",
     "data-moves"},
    {"{'checkers': [{'possible': false}]}", ">impossible<", "id=\"azul\""},
};

START_TEST(page_case)
{
    json_t *summary = parse(pages[_i].summary);
    GmBuffer html = {0};
    GmError error;
    ck_assert_int_eq(report_html(summary, &(ReportFiles){read_file, NULL}, &html, &error), GM_OK);
    const char *body = strstr(html.data, "<body>");
    ck_assert_msg(body && strstr(body, pages[_i].present), "no %s", pages[_i].present);
    ck_assert_msg(body && !strstr(body, pages[_i].absent), "found %s", pages[_i].absent);
    gm_buffer_free(&html);
    json_decref(summary);
}
END_TEST

static const struct {
    const char *summary;
    const char *text;
} tables[] = {
    {"{'azul': []}", ""},
    {"{'azul': [{'name': 'caf\\u00e9', 'cells': 9, 'components': 2, 'proved': 2, 'score': 30,"
     "  'bound': 30, 'gap': 0, 'optimal': true, 'seconds': 0.5},"
     " {'name': 'b', 'cells': 1000, 'components': 3, 'proved': 1, 'score': 5000000000,"
     "  'bound': 5000000004, 'gap': 4, 'optimal': false, 'seconds': 900}]}",
     "Azul\n"
     "  board  cells  components proved       score       bound  gap  CPU time  status\n"
     "  caf\xc3\xa9       9                2/2          30          30    0    0.50 s  optimal\n"
     "  b       1000                1/3  5000000000  5000000004    4  15.0 min  open\n"
     "  total   1009                3/5  5000000030  5000000034    4  15.0 min  1 of 2 optimal\n"},
    {"{'checkers': [{'name': '\\u001b[2J\\u009b\\u202e'}], 'errors': [{'message': 'a\\nb'}]}",
     "Checkers\n"
     "  board              side  checkers  jumps  CPU time  result\n"
     "  \\x1b[2J\\x9b\\u202e     -         -      -         -  -\n"
     "\n"
     "Failed inputs\n"
     "  a\\x0ab\n"},
};

START_TEST(table_case)
{
    json_t *summary = parse(tables[_i].summary);
    GmBuffer text = {0};
    report_table(summary, &text);
    ck_assert_str_eq(gm_buffer_text(&text), tables[_i].text);
    gm_buffer_free(&text);
    json_decref(summary);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, page_case, 0, COUNT_OF(pages));
    tcase_add_loop_test(tests, table_case, 0, COUNT_OF(tables));
}
