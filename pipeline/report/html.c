// report.html: one page that needs no other file and no network. It answers a contestant's
// questions in the order in which they come up, and then shows the answers. All but a view's own
// script and the enlarged pictures works without scripts.
#include "report/report.h"

#include "report/fields.h"
#include "report/page.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// The build embeds report.css and report.js under these names.
extern const char report_css[];
extern const char report_js[];

// Of each stage, so that a run over thousands of boards still leaves a page that can be read.
enum { MOST_ROWS = 100, MOST_REMARKS = 10, MOST_ERRORS = 20, MOST_GAPS = 6, MOST_TRENDS = 6 };

static void put_settings(const Page *page)
{
    const json_t *seed = json_object_get(page->summary, "seed");
    const json_t *effort = json_object_get(page->summary, "effort");
    page_put(page, "<p class=\"settings\">");
    if (json_is_true_at(page->summary, "running"))
        page_put(page, "<span class=\"live\">Written during the run: reload for more</span>");
    else if (strcmp(json_text_at(page->summary, "state"), "stopped") == 0)
        page_put(page, "<span class=\"live\">The run was stopped: run it again to go on</span>");
    if (json_is_integer(seed))
        gm_buffer_printf(page->html, "<span>seed %" PRIu64 "</span>",
                         (uint64_t)json_integer_value(seed));
    if (json_is_integer(effort))
        page_count(page, "<span>effort ", field_number(page->summary, "effort"), "</span>");
    else if (json_is_null(effort))
        page_put(page, "<span>under a time limit</span>");
    page_put(page, "</p>\n");
}

static void put_headline(const Page *page, const Entries *entries)
{
    Headline headline = entries_headline(entries);
    gm_buffer_printf(page->html, "<h3><a href=\"#%s\">%s</a></h3>\n<p class=\"figure\"><strong>",
                     entries->view->key, entries->view->title);
    if (headline.most > 0) {
        show_points(page->html, headline.points);
        page_count(page, "</strong> <span>of ", headline.most, " points</span></p>\n<p>");
        page_text(page, gm_buffer_text(&headline.figure));
        page_put(page, " ");
    } else {
        page_text(page, gm_buffer_text(&headline.figure));
        page_put(page, "</strong></p>\n<p>");
    }
    page_text(page, gm_buffer_text(&headline.caption));
    page_put(page, "</p>\n");
    headline_free(&headline, page->html);
}

static void put_size(const Page *page, size_t bytes)
{
    if (bytes < 1000000)
        page_count(page, "", ceil((double)bytes / 1000), " kB");
    else
        gm_buffer_printf(page->html, "%.1f MB", (double)bytes / 1e6);
}

static void put_upload(const Page *page, const Entries *entries)
{
    const View *view = entries->view;
    GmBuffer content = {0};
    page_put(page, "<div class=\"hand-in\">");
    if (!view->upload) {
        gm_buffer_printf(page->html,
                         "<small>No file to upload: the <a href=\"#%s\">table</a> has the answers."
                         "</small>",
                         view->key);
    } else if (page_read(page, view->upload, &content)) {
        gm_buffer_printf(page->html, "<a class=\"upload\" href=\"%s\" download>%s <span>",
                         view->upload, view->upload);
        put_size(page, content.size);
        gm_buffer_printf(page->html, "</span></a><small>%s</small>",
                         view->upload_as ? view->upload_as : "");
    } else {
        gm_buffer_printf(page->html, "<small class=\"warning\">There is no %s yet.</small>",
                         view->upload);
    }
    gm_buffer_free(&content);

    const size_t missing = stage_missing(page->summary, view->key);
    if (missing > 0 && json_is_array(entries->stage)) {
        page_put(page, "<small class=\"warning\">No answer for ");
        show_amount(page->html, (double)missing, "input");
        page_put(page, ".</small>");
    }
    if (entries_caveat(entries))
        gm_buffer_printf(page->html, "<small class=\"warning\">%s</small>",
                         entries_caveat(entries));
    if (*entries->inputs) {
        page_put(page, "<small>Inputs: <code>");
        page_text(page, json_text_bytes(entries->inputs).text);
        page_put(page, "</code></small>");
    }
    page_put(page, "</div>\n");
}

static bool put_stage_card(const Page *page, const Entries *entries)
{
    page_put(page, "<div class=\"stage\">\n");
    put_headline(page, entries);
    put_upload(page, entries);
    page_put(page, "</div>\n");
    return true;
}

// Appends each line of plain text as an item of a list.
static void put_remarks(const Page *page, const Entries *entries)
{
    GmBuffer lines = {0};
    entries_remarks(entries, MOST_REMARKS, &lines);
    page_put(page, lines.size > 0 ? "<ul class=\"remarks\">\n" : "");
    for (char *rest = lines.data, *line; (line = strsep(&rest, "\n")) && *line;) {
        page_put(page, "<li>");
        page_text(page, line);
        page_put(page, "</li>\n");
    }
    page_put(page, lines.size > 0 ? "</ul>\n" : "");
    page->html->failed |= lines.failed;
    gm_buffer_free(&lines);
}

static bool put_results(const Page *page, const Entries *entries)
{
    const View *view = entries->view;
    const Table table = table_of(entries, MOST_ROWS, DIGITS_GROUPED);
    gm_buffer_printf(page->html, "<section id=\"%s\"><h3>%s</h3>\n", view->key, view->title);
    if (view->introduction)
        gm_buffer_printf(page->html, "<p>%s</p>\n", view->introduction);
    put_remarks(page, entries);
    page_put(page, "<div class=\"card\">");
    page_table(page, &table);
    page_put(page, "</div>\n");
    if (table.shown.passed_over > 0) {
        page_put(page, "<p class=\"note\">");
        table_excuse(&table, page->html);
        page_put(page, "</p>\n");
    }
    page_put(page, "</section>\n");
    return true;
}

static void put_others(const Page *page, const View *view, const Choice *choice)
{
    if (choice->passed_over == 0)
        return;
    gm_buffer_printf(page->html, "<p class=\"note\">%s has ", view->title);
    page_count(page, "", (double)choice->passed_over, " more that are open.</p>\n");
}

static bool put_gaps(const Page *page, const Entries *entries)
{
    if (!entries->view->put_gap)
        return false;
    const Choice open = entries_open(entries, MOST_GAPS);
    for (size_t i = 0; i < open.count; i++)
        entries->view->put_gap(page, open.items[i]);
    put_others(page, entries->view, &open);
    return open.count > 0;
}

static bool put_trends(const Page *page, const Entries *entries)
{
    if (!entries->view->chart_key)
        return false;
    const Choice open = entries_open(entries, MOST_TRENDS);
    for (size_t i = 0; i < open.count; i++)
        page_trend(page, entries->view, open.items[i]);
    put_others(page, entries->view, &open);
    return open.count > 0;
}

static bool put_answers(const Page *page, const Entries *entries)
{
    const View *view = entries->view;
    bool has_pictures = view->put_answers != NULL;
    for (size_t i = 0; i < entries->count && !has_pictures; i++)
        has_pictures = *json_text_at(stage_entry(entries->stage, i), "picture");
    if (!has_pictures)
        return false;
    gm_buffer_printf(page->html, "<section id=\"%s-answers\"><h3>%s</h3>\n", view->key,
                     view->title);
    if (view->put_answers)
        view->put_answers(page, entries->stage);
    else
        page_gallery(page, entries);
    page_put(page, "</section>\n");
    return true;
}

typedef struct {
    const char *id;
    const char *title;
    bool (*put)(const Page *page, const Entries *entries); // false if it has nothing to show
    const char *if_empty;
    const char *advice; // follows whatever is shown
} Chapter;

static const Chapter UPLOAD = {"upload", "What do I upload?", put_stage_card,
                               .if_empty = "There are no results yet."};

static const Chapter CHAPTERS[] = {
    {"results", "How good is it?", put_results, .if_empty = ""},
    {"gaps", "Where could more come from?", put_gaps, .if_empty = "Nowhere: no search is open."},
    {"time", "Is more time paying?", put_trends, "No search is open, so more time changes nothing.",
     "To search on from here, run again with <code>--time-limit</code> and no "
     "<code>--effort</code>. Nothing gets worse."},
    {"answers", "The answers", put_answers, .if_empty = "There are no pictures."},
};

static bool put_chapter(const Page *page, Views views, const Chapter *chapter)
{
    gm_buffer_printf(page->html, "<section id=\"%s\"><h2>%s</h2>\n<div class=\"parts\">\n",
                     chapter->id, chapter->title);
    bool any = false;
    for (size_t i = 0; i < views.count; i++) {
        const Entries entries = entries_of(page->summary, views.items[i]);
        any |= entries.count > 0 && chapter->put(page, &entries);
    }
    const char *note = any ? chapter->advice : chapter->if_empty;
    if (note)
        gm_buffer_printf(page->html, "<p class=\"note\">%s</p>\n", note);
    page_put(page, "</div></section>\n");
    return any;
}

static void put_errors(const Page *page)
{
    const json_t *errors = json_object_get(page->summary, "errors");
    const size_t count = json_array_size(errors);
    if (count == 0)
        return;
    page_put(page, "<section id=\"errors\"><h2>Failed inputs</h2>\n<ul class=\"card\">\n");
    for (size_t i = 0; i < count && i < MOST_ERRORS; i++) {
        const json_t *failure = json_array_get(errors, i);
        page_put(page, "<li><b>");
        page_text(page, json_text_at(failure, "name"));
        page_put(page, "</b> <small>");
        page_text(page, json_text_at(failure, "stage"));
        page_put(page, "</small><code>");
        page_text(page, json_text_at(failure, "message"));
        page_put(page, "</code></li>\n");
    }
    if (count > MOST_ERRORS)
        page_count(page, "<li>summary.json has ", (double)(count - MOST_ERRORS), " more.</li>\n");
    page_put(page, "</ul></section>\n");
}

static void put_head(const Page *page, Views views)
{
    page_put(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                   "<link rel=\"icon\" href=\"data:,\">\n<title>gridmill report</title>\n"
                   "<style>\n");
    page_put(page, report_css);
    for (size_t i = 0; i < views.count; i++)
        page_put(page, views.items[i]->style ? views.items[i]->style : "");
    page_put(page, "</style>\n</head>\n");
}

static void put_foot(const Page *page, Views views)
{
    page_put(page, "<footer>Written by gridmill ");
    page_text(page, json_text_at(page->summary, "version"));
    page_put(page, ". The same figures are in <a href=\"summary.json\">summary.json</a>.</footer>\n"
                   "<dialog id=\"viewer\"><form method=\"dialog\"><button>Close</button></form>"
                   "</dialog>\n<script>\n");
    page_put(page, report_js);
    for (size_t i = 0; i < views.count; i++)
        page_put(page, views.items[i]->script ? views.items[i]->script : "");
    page_put(page, "</script>\n");
}

GmStatus report_html(const json_t *summary, Views views, const ReportFiles *files, GmBuffer *html,
                     GmError *error)
{
    const Page page = {summary, files, html};
    put_head(&page, views);
    page_put(&page, "<body>\n<header><h1>gridmill <span>report</span></h1>\n");
    put_settings(&page);
    const bool has_results = put_chapter(&page, views, &UPLOAD);
    page_put(&page, "</header>\n<main>\n");
    put_errors(&page);
    for (size_t i = 0; has_results && i < sizeof CHAPTERS / sizeof *CHAPTERS; i++)
        put_chapter(&page, views, &CHAPTERS[i]);
    page_put(&page, "</main>\n");
    put_foot(&page, views);
    page_put(&page, "</body>\n</html>\n");
    return gm_buffer_status(html, error);
}
