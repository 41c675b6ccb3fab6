// report.html: one page that needs no other file and no network. All but the playback and the
// enlarged pictures works without scripts. Users' text reaches it only through markup_text().
#include "report/report.h"

#include "puzzles/sokoban/picture.h"
#include "report/chart.h"
#include "report/markup.h"
#include "report/summary_fields.h"
#include "report/table.h"

#include <string.h>

// The build embeds report.css and report.js under these names.
extern const char report_style[];
extern const char report_script[];

// Once the page is this long it names further pictures instead of holding them, so that a run over
// thousands of boards still leaves a page that opens.
enum { MOST_BYTES = 32 << 20 };

typedef struct {
    const json_t *summary;
    const ReportFiles *files;
    GmBuffer *html;
} Page;

static void put(const Page *page, const char *markup)
{
    gm_buffer_puts(page->html, markup);
}

static void put_field(const Page *page, const json_t *entry, const char *key)
{
    markup_text(page->html, field_text(entry, key));
}

static void put_count(const Page *page, const json_t *entry, const char *key, const char *after)
{
    show_count(page->html, field_number(entry, key), true);
    put(page, after);
}

// A summary can be edited, so a path in it must not lead out of the output folder.
static bool read_file(const Page *page, const json_t *entry, const char *key, GmBuffer *content)
{
    const char *path = field_text(entry, key);
    if (!*path || *path == '/' || strncmp(path, "../", 3) == 0 || strstr(path, "/../"))
        return false;
    return page->files->read(page->files->context, path, content) && content->size > 0 &&
           !content->failed;
}

static void put_picture(const Page *page, const json_t *entry, const char *media_type)
{
    GmBuffer picture = {0};
    if (page->html->size > MOST_BYTES) {
        put(page, "<p class=\"absent\">See ");
        put_field(page, entry, "picture");
        put(page, "</p>");
    } else if (read_file(page, entry, "picture", &picture)) {
        put(page,
            "<button class=\"picture\" type=\"button\" title=\"Enlarge\"><img alt=\"Picture of ");
        markup_text(page->html,
                    *field_text(entry, "name") ? field_text(entry, "name") : "the grid");
        put(page, "\" src=\"");
        markup_data_uri(page->html, media_type, &picture);
        put(page, "\"></button>");
    } else {
        put(page, "<p class=\"absent\">No picture</p>");
    }
    gm_buffer_free(&picture);
}

static void put_row(const Page *page, const Table *table, size_t row)
{
    GmBuffer cell = {0};
    put(page, row < table->entries ? "<tr>" : "<tr class=\"total\">");
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = table->columns[i];
        table_cell(table, row, column, true, &cell);
        if (column->kind == CELL_TEXT)
            put(page, "<th scope=\"row\"><span>");
        else if (column->kind != CELL_VERDICT)
            gm_buffer_printf(page->html, "<td class=\"number\" data-label=\"%s\"><span>",
                             column->title);
        else if (row == table->entries)
            put(page, "<td class=\"verdict\"><span>");
        else
            gm_buffer_printf(page->html, "<td class=\"verdict\"><span class=\"badge %s\">",
                             field_is_true(stage_entry(table->stage, row), column->key) ? "yes"
                                                                                        : "no");
        markup_text(page->html, gm_buffer_text(&cell));
        put(page, column->kind == CELL_TEXT ? "</span></th>" : "</span></td>");
    }
    put(page, "</tr>\n");
    page->html->failed |= cell.failed;
    gm_buffer_free(&cell);
}

static void put_table(const Page *page, const Table *table)
{
    put(page, "<div class=\"card sheet\"><table>\n<thead><tr>");
    for (size_t i = 0; i < table->column_count; i++)
        gm_buffer_printf(page->html, "<th scope=\"col\"%s>%s</th>",
                         table_is_numeric(table->columns[i]) ? " class=\"number\"" : "",
                         table->columns[i]->title);
    put(page, "</tr></thead>\n<tbody>\n");
    for (size_t row = 0; row < table->rows; row++)
        put_row(page, table, row);
    put(page, "</tbody></table></div>\n");
    if (stage_count_true(table->stage, "kept") > 0)
        put(page, "<p class=\"note\">" TABLE_KEPT_NOTE ".</p>\n");
}

static bool has_open_search(const json_t *board)
{
    return !field_is_true(board, "optimal") &&
           chart_has_points(json_object_get(board, "history"), "score");
}

static void put_open_searches(const Page *page, const json_t *boards)
{
    bool any = false;
    for (size_t i = 0; i < stage_size(boards); i++) {
        const json_t *board = stage_entry(boards, i);
        if (!has_open_search(board))
            continue;
        if (!any)
            put(page, "<h3>Open searches</h3>\n<p class=\"legend\">"
                      "<span><i class=\"line best\"></i>best score</span>"
                      "<span><i class=\"line bound\"></i>bound</span>"
                      "<span>The optimum lies between them.</span></p>\n<div class=\"charts\">\n");
        any = true;
        put(page, "<figure class=\"card\"><figcaption><b>");
        put_field(page, board, "name");
        put(page, "</b><span>at most ");
        put_count(page, board, "gap", " below the optimum</span></figcaption>\n");
        chart_history(page->html, json_object_get(board, "history"), "score");
        put(page, "</figure>\n");
    }
    put(page, any ? "</div>\n" : "");
}

static void put_gallery(const Page *page, const json_t *boards, const char *media_type)
{
    put(page, "<div class=\"gallery\">\n");
    for (size_t i = 0; i < stage_size(boards); i++) {
        put(page, "<figure class=\"card\">");
        put_picture(page, stage_entry(boards, i), media_type);
        put(page, "<figcaption><b>");
        put_field(page, stage_entry(boards, i), "name");
        put(page, "</b></figcaption></figure>\n");
    }
    put(page, "</div>\n");
}

static void put_azul(const Page *page, const json_t *boards)
{
    put_open_searches(page, boards);
    put(page, "<h3>Placement orders</h3>\n<p class=\"legend\">"
              "<span>first<i class=\"ramp\"></i>last within each component</span>"
              "<span><i class=\"dot\"></i>seed: placed with no neighbour</span></p>\n");
    put_gallery(page, boards, "image/png");
}

// Draws the grid afresh instead of inlining its picture file: the script needs live shapes, and
// markup from disk cannot be trusted.
static bool draw_playable(const Page *page, const json_t *entry, GmBuffer *moves, GmBuffer *svg)
{
    GmBuffer text = {0};
    const bool found =
        read_file(page, entry, "grid", &text) && read_file(page, entry, "solution", moves);
    FILE *stream = found ? fmemopen(text.data, text.size, "r") : NULL;
    bool drawn = false;
    if (stream) {
        GmSokobanGrid grid;
        GmError ignored;
        moves->data[strcspn(moves->data, "\r\n")] = '\0';
        drawn = gm_sokoban_grid_read(stream, "grid", &grid, &ignored) == GM_OK &&
                picture_sokoban(&grid, moves->data, svg, &ignored) == GM_OK;
        fclose(stream);
    }
    gm_buffer_free(&text);
    return drawn;
}

static const char playback_controls[] =
    "<div class=\"controls\" hidden>\n"
    "<button id=\"play\" type=\"button\">Play</button>\n"
    "<output id=\"progress\" aria-live=\"off\"></output>\n"
    "<label>Move <input id=\"position\" type=\"range\" min=\"0\" value=\"0\" "
    "autocomplete=\"off\"></label>\n"
    "<label>Speed <input id=\"speed\" type=\"range\" min=\"0\" autocomplete=\"off\"></label>\n"
    "<output id=\"rate\" for=\"speed\"></output>\n"
    "</div>\n";

static void put_sokoban(const Page *page, const json_t *stage)
{
    const json_t *entry = stage_entry(stage, 0);
    GmBuffer moves = {0};
    GmBuffer svg = {0};
    const bool playable = draw_playable(page, entry, &moves, &svg);
    put(page, "<div class=\"split\">\n");
    if (playable) { // picture_sokoban() has refused all but the letters of LURD
        gm_buffer_printf(page->html, "<div class=\"card\" id=\"playback\" data-moves=\"%s\">\n%s",
                         gm_buffer_text(&moves), gm_buffer_text(&svg));
    } else {
        put(page, "<div class=\"card\">");
        put_picture(page, entry, "image/svg+xml");
    }
    put(page, "</div>\n<div class=\"side\">\n<div class=\"card panel\">\n");
    put(page, playable ? playback_controls : "");
    put(page, "<p class=\"legend\"><span><i class=\"dot\"></i>player</span>"
              "<span><i class=\"square box\"></i>box</span>"
              "<span><i class=\"square storage\"></i>storage</span>"
              "<span><i class=\"line route\"></i>the box's route</span>"
              "<span><i class=\"line loop\"></i>the player's loop: the longest walk between pushes"
              "</span></p>\n</div>\n");

    const json_t *history = json_object_get(entry, "history");
    if (chart_has_points(history, "moves")) {
        put(page, "<figure class=\"card\"><figcaption><b>The search</b>"
                  "<span>most moves so far</span></figcaption>\n");
        chart_history(page->html, history, "moves");
        put(page, "</figure>\n");
    }
    put(page, "</div>\n</div>\n");
    gm_buffer_free(&moves);
    gm_buffer_free(&svg);
}

static void put_checkers(const Page *page, const json_t *boards)
{
    put(page,
        "<h3>Paths</h3>\n<p class=\"legend\"><span>first<i class=\"ramp\"></i>last jump</span>"
        "<span><i class=\"dot\"></i>king; the winner has a ring</span>"
        "<span><i class=\"dot checker\"></i>checker</span></p>\n");
    put_gallery(page, boards, "image/svg+xml");
}

// A section's headline is how many of its entries have `key` set, or else the value of `key`.
static const struct {
    const char *id;
    const char *introduction;
    const char *key;
    bool counts_entries;
    const char *caption;
    void (*put_details)(const Page *page, const json_t *stage);
} sections[TABLE_KINDS] = {
    [TABLE_AZUL] = {"azul",
                    "No order can score more than the bound. A board is optimal when its checked "
                    "score equals the bound, and open until then.",
                    "optimal", true, "boards proved optimal", put_azul},
    [TABLE_SOKOBAN] = {"sokoban",
                       "The grid with the longest shortest solution so far. This search is always "
                       "open: a longer one may exist.",
                       "moves", false, "moves to solve the best grid", put_sokoban},
    [TABLE_CHECKERS] = {"checkers",
                        "The smallest chain of jumps with which one king takes every checker.",
                        "possible", true, "boards can be won", put_checkers},
};

static void put_headlines(const Page *page)
{
    size_t shown = 0;
    put(page, "<nav>\n");
    for (TableKind kind = 0; kind < TABLE_KINDS; kind++) {
        const Table table = table_of(page->summary, kind);
        if (table.entries == 0)
            continue;
        gm_buffer_printf(page->html, "<a href=\"#%s\"><small>%s</small><strong>", sections[kind].id,
                         table.title);
        if (sections[kind].counts_entries)
            gm_buffer_printf(page->html, "%zu of %zu",
                             stage_count_true(table.stage, sections[kind].key), table.entries);
        else
            put_count(page, stage_entry(table.stage, 0), sections[kind].key, "");
        gm_buffer_printf(page->html, "</strong><span>%s</span></a>\n", sections[kind].caption);
        shown++;
    }
    put(page, shown > 0 ? "</nav>\n" : "<p>There are no results yet.</p></nav>\n");
}

static void put_errors(const Page *page)
{
    const json_t *errors = json_object_get(page->summary, "errors");
    if (stage_size(errors) == 0)
        return;
    put(page, "<section id=\"errors\"><h2>Failed inputs</h2>\n<ul class=\"card\">\n");
    for (size_t i = 0; i < stage_size(errors); i++) {
        put(page, "<li><b>");
        put_field(page, stage_entry(errors, i), "name");
        put(page, "</b> <small>");
        put_field(page, stage_entry(errors, i), "stage");
        put(page, "</small><code>");
        put_field(page, stage_entry(errors, i), "message");
        put(page, "</code></li>\n");
    }
    put(page, "</ul></section>\n");
}

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<title>gridmill report</title>\n";

GmStatus report_html(const json_t *summary, const ReportFiles *files, GmBuffer *html,
                     GmError *error)
{
    const Page page = {summary, files, html};
    gm_buffer_printf(html, "%s<style>\n%s</style>\n</head>\n<body>\n", head, report_style);
    put(&page, "<header><h1>gridmill <span>report</span></h1>\n");
    put_headlines(&page);
    put(&page, "</header>\n<main>\n");
    put_errors(&page);
    for (TableKind kind = 0; kind < TABLE_KINDS; kind++) {
        const Table table = table_of(summary, kind);
        if (table.entries == 0)
            continue;
        gm_buffer_printf(html, "<section id=\"%s\"><h2>%s</h2>\n<p>%s</p>\n", sections[kind].id,
                         table.title, sections[kind].introduction);
        put_table(&page, &table);
        sections[kind].put_details(&page, table.stage);
        put(&page, "</section>\n");
    }
    put(&page, "</main>\n<footer>Written by gridmill ");
    put_field(&page, summary, "version");
    put(&page,
        ". The same figures are in summary.json.</footer>\n"
        "<dialog id=\"viewer\"><form method=\"dialog\"><button>Close</button></form></dialog>\n");
    gm_buffer_printf(html, "<script>\n%s</script>\n</body>\n</html>\n", report_script);
    return gm_buffer_status(html, error);
}
