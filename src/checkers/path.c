// Checkers answers as text.
#include <gridmill/checkers.h>

#include "base/cell_text.h"

#include <stdlib.h>

// The checkers that one king can take lie on every second square of every second row.
enum { LONGEST_PATH = GM_CHECKERS_MAX_SIDE / 2 * (GM_CHECKERS_MAX_SIDE / 2) };

static const char impossible[] = "impossible";

static void read_squares(GmText *text, GmBuffer *squares)
{
    GmCell square;
    while (gm_cell_parse(text, GM_CHECKERS_MAX_SIDE, GM_CHECKERS_MAX_SIDE, &square)) {
        gm_buffer_append(squares, &square, sizeof square);
        gm_text_allow(text, GM_CELL_LINE_BYTES);
        if (squares->failed)
            gm_text_fail_memory(text);
        if (squares->size > LONGEST_PATH * sizeof square)
            gm_text_fail(text, gm_text_place(text, text->start),
                         "the path is longer than the limit of %d squares", LONGEST_PATH);
        if (!gm_cell_next_line(text))
            break;
    }
}

GmStatus gm_checkers_path_read(FILE *stream, const char *name, GmCheckersPath *path, GmError *error)
{
    GmBuffer squares = {0};
    GmText text;
    gm_text_open(&text, stream, name, error);
    if (!gm_cell_first_line(&text, impossible))
        gm_text_fail(&text, (GmPlace){1, 1}, "the file is empty; expected a path or '%s'",
                     impossible);
    else if (gm_text_is_number(text.start))
        read_squares(&text, &squares);
    else if (gm_cell_next_line(&text))
        gm_text_fail(&text, gm_text_place(&text, text.start), "unexpected text after '%s'",
                     impossible);

    const GmStatus status = gm_text_close(&text);
    if (status != GM_OK)
        gm_buffer_free(&squares);
    *path = (GmCheckersPath){squares.size / sizeof(GmCell), (GmCell *)squares.data};
    return status;
}

void gm_checkers_path_format(const GmCheckersPath *path, GmBuffer *text)
{
    if (path->count == 0)
        gm_buffer_printf(text, "%s\n", impossible);
    else
        gm_cells_format(path->squares, path->count, text);
}

void gm_checkers_path_free(GmCheckersPath *path)
{
    free(path->squares);
    *path = (GmCheckersPath){0};
}
