#include "puzzles/sokoban/sokoban.h"

#include "report/fields.h"
#include "report/page.h"

#include <string.h>

// The build embeds view.css and view.js under these names.
extern const char sokoban_view_css[];
extern const char sokoban_view_js[];

// No bound is known, so a longer solution may always exist.
static bool is_open(const json_t *entry)
{
    (void)entry;
    return true;
}

static void headline(const json_t *entry, GmBuffer *figure, GmBuffer *caption)
{
    show_count(figure, field_number(entry, "moves"));
    gm_buffer_puts(caption, "moves to solve the best grid");
}

static void put_gap(const Page *page, const json_t *entry)
{
    page_put(page, "<div class=\"card prose\"><h3>Sokoban</h3>\n<p>No bound is known, so a grid "
                   "that takes more than ");
    page_count(page, "<b>", field_number(entry, "moves"), "</b> moves may exist. ");
    page_put(page, field_number(entry, "points") >= FULL_MARKS_POINTS
                       ? "It would earn no more points.</p></div>\n"
                       : "It would earn more points.</p></div>\n");
}

// Draws the grid afresh instead of inlining its picture file: the script needs live shapes, and
// markup from disk cannot be trusted.
static bool draw_playable(const Page *page, const json_t *entry, GmBuffer *moves, GmBuffer *svg)
{
    GmBuffer text = {0};
    GmStatus status = GM_BAD_INPUT;
    if (page_read(page, json_text_at(entry, "grid"), &text) &&
        page_read(page, json_text_at(entry, "solution"), moves)) {
        GmSokobanGrid grid;
        GmError ignored;
        FILE *stream = fmemopen(text.data, text.size, "r");
        status = stream ? gm_sokoban_grid_read(stream, "grid", &grid, &ignored) : GM_NO_MEMORY;
        if (stream)
            fclose(stream);
        moves->data[strcspn(moves->data, "\r\n")] = '\0';
        if (status == GM_OK)
            status = picture_sokoban(&grid, moves->data, svg, &ignored);
    }
    gm_buffer_free(&text);
    page->html->failed |= status == GM_NO_MEMORY;
    return status == GM_OK;
}

static const char CONTROLS[] =
    "<div class=\"controls\" hidden>\n"
    "<button id=\"play\" type=\"button\">Play</button>\n"
    "<output id=\"progress\" aria-live=\"off\"></output>\n"
    "<label>Move <input id=\"position\" type=\"range\" min=\"0\" value=\"0\" "
    "autocomplete=\"off\"></label>\n"
    "<label>Speed <input id=\"speed\" type=\"range\" min=\"0\" autocomplete=\"off\"></label>\n"
    "<output id=\"rate\" for=\"speed\"></output>\n"
    "</div>\n";

static const char LEGEND[] =
    "<p class=\"legend\"><span><i class=\"dot\"></i>player</span>"
    "<span><i class=\"square box\"></i>box</span>"
    "<span><i class=\"square storage\"></i>storage</span>"
    "<span><i class=\"line route\"></i>the box's route</span>"
    "<span><i class=\"line loop\"></i>the player's loop: the longest walk between pushes</span>"
    "</p>\n";

static void put_answers(const Page *page, const json_t *entry)
{
    GmBuffer moves = {0};
    GmBuffer svg = {0};
    const bool playable = draw_playable(page, entry, &moves, &svg);
    page_put(page, "<div class=\"card theatre\">\n");
    if (playable) // picture_sokoban() has refused all but the letters of LURD
        gm_buffer_printf(page->html, "<div id=\"playback\" data-moves=\"%s\">\n%s</div>\n",
                         gm_buffer_text(&moves), gm_buffer_text(&svg));
    else
        page_picture(page, entry);
    gm_buffer_printf(page->html, "<div class=\"panel\">\n%s%s<p class=\"note\">Files: ",
                     playable ? CONTROLS : "", LEGEND);
    page_link(page, json_text_at(entry, "grid"), "the grid");
    page_put(page, " and ");
    page_link(page, json_text_at(entry, "solution"), "its shortest solution");
    page_put(page, ".</p>\n</div>\n</div>\n");
    gm_buffer_free(&moves);
    gm_buffer_free(&svg);
}

const View SOKOBAN_VIEW = {
    .key = "sokoban",
    .title = "Sokoban",
    .columns =
        {
            {"origin", "origin", .kind = CELL_TEXT},
            {"size", "rows", "columns", .kind = CELL_SIZE, .rank = RANK_USEFUL},
            {"moves", "moves", .rank = RANK_VITAL},
            {"points", "points", .kind = CELL_POINTS},
            {"rounds", "rounds", .rank = RANK_SPARE},
            {"CPU time", "seconds", .kind = CELL_SECONDS, .rank = RANK_SPARE},
        },
    .upload = "sokoban/submission.zip",
    .upload_as = "A zip_project that prints the best grid.",
    .points_each = FULL_MARKS_POINTS,
    .chart_key = "moves",
    .chart_name = "number of moves",
    .headline = headline,
    .is_open = is_open,
    .introduction = "The best grid: the one whose shortest solution is the longest so far.",
    .put_gap = put_gap,
    .put_answers = put_answers,
    .style = sokoban_view_css,
    .script = sokoban_view_js,
};
