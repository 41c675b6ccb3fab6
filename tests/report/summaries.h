// Summaries for the tests of the report, and the views to show them with.
#ifndef TESTS_REPORT_SUMMARIES_H
#define TESTS_REPORT_SUMMARIES_H

#include "support/expect.h"

#include "puzzles/azul/azul.h"
#include "puzzles/checkers/checkers.h"
#include "puzzles/sokoban/sokoban.h"

// Single quotes stand for double ones, and a backquote for a double quote inside a string.
static inline json_t *parse(const char *text)
{
    GmBuffer json = {0};
    for (; *text; text++)
        gm_buffer_puts(&json, *text == '\'' ? "\"" : *text == '`' ? "\\\"" : (char[]){*text, 0});
    json_t *value = json_loads(json.data, JSON_DECODE_ANY, NULL);
    ck_assert_ptr_nonnull(value);
    gm_buffer_free(&json);
    return value;
}

// The three puzzles, and one with the least that a view must have.
static inline Views all_views(void)
{
    static const View toy = {
        .key = "toy",
        .title = "Toy",
        .columns = {{.title = "board", .key = "name", .kind = CELL_TEXT},
                    {.title = "score", .key = "score", .summed = true}},
    };
    static const View *const views[] = {&AZUL_VIEW, &SOKOBAN_VIEW, &CHECKERS_VIEW, &toy};
    return (Views){views, sizeof views / sizeof(View *)};
}

// Board i is "b<i>". Every hundredth is open, by a gap of i, and each has a target out of reach.
static inline json_t *many_boards(int count)
{
    json_t *boards = json_array();
    for (int i = 1; i <= count; i++) {
        const int gap = i % 100 == 0 ? i : 0;
        json_array_append_new(boards,
                              json_pack("{s:o, s:i, s:i, s:i, s:b, s:i, s:i, s:f, s:s}", "name",
                                        json_sprintf("b%d", i), "score", 50, "bound", 50 + gap,
                                        "gap", gap, "optimal", gap == 0, "baseline", 1, "target",
                                        1000000, "points", 1.0, "picture", "a.png"));
    }
    return json_pack("{s:o}", "azul", boards);
}

#endif
