#include "puzzles/azul/azul.h"

#include "os/display.h"
#include "report/fields.h"
#include "report/page.h"

#include <gridmill/azul.h>

#include <math.h>

// The build embeds view.css under this name.
extern const char azul_view_css[];

enum {
    MOST_LISTED = 10, // of a board's open components; the map outlines all that are known
    PIN_WIDTH = 11,   // in percent of a square map on a phone
    PIN_HEIGHT = 6,
};

static bool is_open(const json_t *board)
{
    return !json_is_true_at(board, "optimal");
}

static Verdict verdict(const json_t *board)
{
    return is_open(board) ? (Verdict){"open", TONE_OPEN} : (Verdict){"optimal", TONE_GOOD};
}

static void headline(const json_t *boards, GmBuffer *figure, GmBuffer *caption)
{
    const size_t count = stage_size(boards);
    const size_t optimal = stage_count_true(boards, "optimal");
    show_share(figure, optimal > 0 ? optimal : count, count);
    gm_buffer_printf(caption, "board%s %s", count == 1 ? "" : "s",
                     optimal > 0 ? "optimal" : "open");
}

static const char *caveat(const json_t *boards)
{
    for (size_t i = 0; i < stage_size(boards); i++)
        if (!json_object_get(stage_entry(boards, i), "target"))
            return "The official boards have a target in their header, and there are boards here "
                   "with no target. Check the inputs before you upload.";
    return NULL;
}

static void remark(const json_t *board, GmBuffer *text)
{
    const double bound = field_number(board, "bound");
    const double target = field_number(board, "target");
    const double certified = field_number(board, "certified_bound");
    if (target > bound) {
        gm_buffer_puts(text, "No order can reach the target ");
        show_count(text, target);
        gm_buffer_puts(text, ", which is above the bound ");
        show_count(text, bound);
        gm_buffer_puts(text, ". Check that the header belongs to this board.");
    }
    if (certified > bound) {
        gm_buffer_puts(text, target > bound ? " " : "");
        gm_buffer_puts(text, "The certificate proves a bound of ");
        show_count(text, certified);
        gm_buffer_puts(text, "; the search's own is ");
        show_count(text, bound);
        gm_buffer_puts(text, ".");
    }
}

// What the board would earn at its bound; NaN without a target.
static double points_at_bound(const json_t *board)
{
    const double baseline = field_number(board, "baseline");
    const double target = field_number(board, "target");
    const double bound = field_number(board, "bound");
    if (isnan(baseline + target + bound))
        return NAN;
    const GmAzulBoard header = {.baseline = (int64_t)baseline, .target = (int64_t)target};
    double credit;
    return gm_azul_credit(&header, (int64_t)bound, &credit) ? credit * GM_AZUL_POINTS_PER_BOARD
                                                            : NAN;
}

static void put_prospect(const Page *page, const json_t *board)
{
    if (field_number(board, "gap") == 0) {
        page_put(page,
                 "<p>The search finds no more to score, but that is unchecked. The next run, or "
                 "<code>gridmill certify</code>, checks it.</p>\n");
        return;
    }
    page_count(page, "<p>At most <b>", field_number(board, "gap"), "</b> more can be scored, in ");
    show_amount(page->html, field_number(board, "components") - field_number(board, "proved"),
                "open component");
    page_put(page, ".");
    const double points = field_number(board, "points");
    const double most = points_at_bound(board);
    if (points >= GM_AZUL_POINTS_PER_BOARD) {
        page_put(page, " The board has reached its target, so that would earn no points.");
    } else if (most > points) {
        page_put(page, " That would take the board from <b>");
        show_points(page->html, points);
        page_put(page, "</b> points to <b>");
        show_points(page->html, most);
        page_put(page, "</b>.");
    }
    const double short_by = field_number(board, "target") - field_number(board, "score");
    if (short_by > 0)
        page_count(page, " The target is <b>", short_by, "</b> away.");
    if (field_number(board, "certified_bound") == field_number(board, "bound")) {
        page_put(page, " The bound has a ");
        page_link(page, json_text_at(board, "certificate"), "certificate");
        page_put(page, ".");
    } else {
        page_put(page, " The bound is unchecked; <code>gridmill certify</code> checks it.");
    }
    page_put(page, "</p>\n");
}

// A component's bounding box, in percent of the board.
typedef struct {
    double left;
    double top;
    double width;
    double height;
} Box;

static bool box_of(const json_t *board, const json_t *component, Box *box)
{
    const double across = 100 / field_number(board, "columns");
    const double down = 100 / field_number(board, "rows");
    *box = (Box){
        .left = (field_number(component, "column") - 1) * across,
        .top = (field_number(component, "row") - 1) * down,
        .width = field_number(component, "columns") * across,
        .height = field_number(component, "rows") * down,
    };
    return isfinite(box->left + box->top + box->width + box->height);
}

static void put_boxes(const Page *page, const json_t *board, const char *style)
{
    const json_t *open = json_object_get(board, "open");
    gm_buffer_printf(page->html,
                     "<svg class=\"%s\" viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" "
                     "aria-hidden=\"true\"><path d=\"",
                     style);
    Box box;
    for (size_t i = 0; i < json_array_size(open); i++)
        if (box_of(board, json_array_get(open, i), &box))
            gm_buffer_printf(page->html, "M%.2f %.2fh%.2fv%.2fh%.2fz", box.left, box.top, box.width,
                             box.height, -box.width);
    page_put(page, "\"/></svg>");
}

// With its digits bare, as --extract takes it.
static void put_index(const Page *page, const json_t *component, const char *after)
{
    gm_buffer_printf(page->html, "%" JSON_INTEGER_FORMAT "%s",
                     json_integer_value(json_object_get(component, "index")), after);
}

// Where a pin points, in percent of the map.
typedef struct {
    double x;
    double y;
} Spot;

static bool is_taken(const Spot *taken, size_t count, Spot spot, double pin_height)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(taken[i].x - spot.x) < PIN_WIDTH && fabs(taken[i].y - spot.y) < pin_height)
            return true;
    return false;
}

// A pin that would cover a part of another's number is left out.
static void put_pins(const Page *page, const json_t *board)
{
    const json_t *open = json_object_get(board, "open");
    const double pin_height =
        PIN_HEIGHT * fmax(field_number(board, "columns") / field_number(board, "rows"), 1);
    Spot taken[MOST_LISTED];
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(open) && i < MOST_LISTED; i++) {
        Box box;
        if (!box_of(board, json_array_get(open, i), &box))
            continue;
        const bool would_hide_it = box.width < PIN_WIDTH && box.height < 2 * pin_height;
        const Spot spot = {box.left + box.width / 2,
                           would_hide_it ? box.top : box.top + box.height / 2};
        if (is_taken(taken, count, spot, pin_height))
            continue;
        taken[count++] = spot;
        gm_buffer_printf(page->html, "<span class=\"pin%s\" style=\"left:%.2f%%;top:%.2f%%\">",
                         would_hide_it ? " above" : "", spot.x, spot.y);
        put_index(page, json_array_get(open, i), "</span>");
    }
}

// The board's picture, dimmed but for its open components. Those that are listed bear their index.
static void put_map(const Page *page, const json_t *board)
{
    page_put(page, "<div class=\"night\"><div class=\"map\">");
    if (json_array_size(json_object_get(board, "open")) > 0 && page_image(page, board)) {
        put_boxes(page, board, "veil");
        put_boxes(page, board, "outlines");
        put_pins(page, board);
    } else {
        page_picture(page, board);
    }
    page_put(page, "</div></div>\n");
}

static void put_component(const Page *page, const json_t *component)
{
    const double score = field_number(component, "score");
    page_put(page, "<tr><th scope=\"row\"><span class=\"pin\">");
    put_index(page, component, "</span></th>");
    page_count(page, "<td>", field_number(component, "row"), ", ");
    page_count(page, "", field_number(component, "column"), "</td>");
    page_count(page, "<td>", field_number(component, "cells"), "</td>");
    page_count(page, "<td class=\"spare\">", score, "</td>");
    page_count(page, "<td><b>", field_number(component, "bound") - score, "</b></td><td>");
    show_seconds(page->html, field_number(component, "seconds"));
    page_put(page, "</td></tr>\n");
}

static void put_components(const Page *page, const json_t *board)
{
    const json_t *open = json_object_get(board, "open");
    if (json_array_size(open) == 0)
        return;
    page_put(page, "<table class=\"components\"><thead><tr><th scope=\"col\">index</th>"
                   "<th scope=\"col\">row, column</th><th scope=\"col\">cells</th>"
                   "<th scope=\"col\" class=\"spare\">score</th><th scope=\"col\">gap</th>"
                   "<th scope=\"col\">CPU time</th></tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < json_array_size(open) && i < MOST_LISTED; i++)
        put_component(page, json_array_get(open, i));
    page_put(page, "</tbody></table>\n<p class=\"note\">");
    const double count = field_number(board, "components") - field_number(board, "proved");
    if (count > (double)json_array_size(open))
        page_count(page, "The map shows the ", (double)json_array_size(open), " largest gaps. ");
    page_put(page, "<code>gridmill azul inspect</code> lists every open component, and "
                   "<code>--extract INDEX</code> prints one as a board.</p>\n");
}

static void put_gap(const Page *page, const json_t *board)
{
    page_put(page, "<div class=\"card gap\">");
    put_map(page, board);
    page_put(page, "<div class=\"prose\"><h3>");
    page_text(page, json_text_at(board, "name"));
    page_put(page, "</h3>\n");
    put_prospect(page, board);
    put_components(page, board);
    page_put(page, "</div></div>\n");
}

const View AZUL_VIEW = {
    .key = "azul",
    .title = "Azul",
    .columns =
        {
            {"board", "name", .kind = CELL_TEXT},
            {"cells", "cells", .rank = RANK_SPARE, .summed = true},
            {"components proved", "proved", "components", CELL_SHARE, RANK_SPARE, .summed = true},
            {"score", "score", .summed = true},
            {"bound", "bound", .summed = true},
            {"", "unchecked", .kind = CELL_FLAG},
            {"gap", "gap", .summed = true},
            {"baseline s", "baseline", .rank = RANK_PAGE_ONLY},
            {"target t", "target", .rank = RANK_PAGE_ONLY},
            {"points", "points", .kind = CELL_POINTS, .summed = true},
            {"CPU time", "seconds", .kind = CELL_SECONDS, .rank = RANK_SPARE, .summed = true},
            {"status", .kind = CELL_VERDICT},
        },
    .upload = "azul/submission.zip",
    .upload_as = "One checked order for each board.",
    .points_each = GM_AZUL_POINTS_PER_BOARD,
    .chart_key = "score",
    .headline = headline,
    .verdict = verdict,
    .is_open = is_open,
    .remark = remark,
    .caveat = caveat,
    .introduction =
        "A board is <b>optimal</b> once <code>gridmill-check</code> has accepted a "
        "certificate that no order scores more, and else <b>open</b>. A bound that has "
        "no certificate is <b>unchecked</b>. Points need a target in the board's header.",
    .legend = "<span>first<i class=\"ramp\"></i>last within each component</span>"
              "<span><i class=\"dot\"></i>start: placed with no neighbour</span>",
    .put_gap = put_gap,
    .style = azul_view_css,
};
