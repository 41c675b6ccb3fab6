// Fails the Nth allocation, for every N. The text must be whole, or known not to be.
#include "report/summaries.h"

#include "report/progress.h"
#include "report/report.h"

// The linker sends the program's own calls here. Buffers grow by realloc(), and pictures calloc().
void *__real_realloc(void *memory, size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_calloc(size_t count, size_t size);

static long countdown; // the allocation that takes it to 0 fails

void *__wrap_realloc(void *memory, size_t size)
{
    return --countdown == 0 ? NULL : __real_realloc(memory, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return --countdown == 0 ? NULL : __real_calloc(count, size);
}

static const char SUMMARY[] =
    "{'azul': [{'name': 'a name that is too long for a live line', 'score': 5, 'bound': 9, 'gap': "
    "4,"
    "  'baseline': 1, 'target': 12, 'points': 1, 'picture': 'p', 'kept': true, 'rows': 2,"
    "  'columns': 2, 'open': [{'row': 1, 'column': 1, 'rows': 1, 'columns': 1}]}, {'name': 'b'}],"
    " 'sokoban': {'moves': 3, 'grid': 'grid', 'solution': 'solution'}, 'toy': [{'name': 'c'}],"
    " 'errors': [{'stage': 'azul', 'message': 'bad'}], 'inputs': {'azul': 'my boards'}}";

static bool read_file(void *context, const char *path, GmBuffer *content)
{
    (void)context;
    gm_buffer_puts(content, strcmp(path, "grid") == 0 ? "2 6\nPBB.SS\n.BB.SS\n" : "RRR\n");
    return true;
}

static void write_page(const json_t *summary, GmBuffer *text)
{
    GmError error;
    const ReportFiles files = {read_file, NULL};
    const GmStatus status = report_html(summary, all_views(), &files, text, &error);
    ck_assert_int_eq(status, text->failed ? GM_NO_MEMORY : GM_OK);
}

static void write_table(const json_t *summary, GmBuffer *text)
{
    report_table(summary, all_views(), text);
    report_next_step(summary, all_views(), "out", text);
}

static void write_progress(const json_t *summary, GmBuffer *text)
{
    json_t *stages = json_pack("{s:{s:i, s:O}}", "azul", "points", 1, "inputs",
                               json_object_get(summary, "azul"));
    progress_log(stages, "0:00:05", text);
    json_decref(stages);
}

static void (*const writers[])(const json_t *, GmBuffer *) = {write_page, write_table,
                                                              write_progress};

START_TEST(no_failed_allocation_goes_unnoticed)
{
    json_t *summary = parse(SUMMARY);
    GmBuffer whole = {0};
    writers[_i](summary, &whole);
    long failures = 0;
    for (bool fired = true; fired; failures += fired) {
        GmBuffer text = {0};
        countdown = failures + 1;
        writers[_i](summary, &text);
        fired = countdown <= 0;
        ck_assert_msg(text.failed || strcmp(text.data, whole.data) == 0, "allocation %ld",
                      failures + 1);
        gm_buffer_free(&text);
    }
    countdown = 0;
    ck_assert_int_gt(failures, 10);
    gm_buffer_free(&whole);
    json_decref(summary);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_failed_allocation_goes_unnoticed, 0, COUNT_OF(writers));
}
