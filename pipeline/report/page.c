#include "report/page.h"

#include "report/fields.h"
#include "report/picture.h"

#include <string.h>

enum {
    MOST_BYTES = 12 << 20, // a picture that would take the page past this is linked instead
    MOST_PICTURES = 30,    // in a gallery
    MANY_ROWS = 20,        // a longer table scrolls by itself, and keeps what follows within reach
};

void page_put(const Page *page, const char *markup)
{
    gm_buffer_puts(page->html, markup);
}

void page_text(const Page *page, const char *text)
{
    markup_text(page->html, text);
}

void page_count(const Page *page, const char *before, double count, const char *after)
{
    page_put(page, before);
    show_count(page->html, count);
    page_put(page, after);
}

// The manifest can be edited, so a path in a summary might lead out of the output folder.
static bool is_inside(const char *path)
{
    return *path && *path != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../");
}

static bool open_link(const Page *page, const char *path)
{
    if (!is_inside(path))
        return false;
    page_put(page, "<a href=\"");
    markup_path(page->html, json_text_bytes(path).text);
    page_put(page, "\">");
    return true;
}

void page_link(const Page *page, const char *path, const char *label)
{
    const bool is_linked = open_link(page, path);
    page_text(page, label);
    page_put(page, is_linked ? "</a>" : "");
}

void page_badge(const Page *page, Verdict verdict)
{
    static const char *const tones[] = {
        [TONE_PLAIN] = "plain", [TONE_OPEN] = "open", [TONE_GOOD] = "good"};
    gm_buffer_printf(page->html, "<span class=\"badge %s\">%s</span>", tones[verdict.tone],
                     verdict.word);
}

bool page_read(const Page *page, const char *path, GmBuffer *content)
{
    const bool found = is_inside(path) &&
                       page->files->read(page->files->context, json_text_bytes(path).text, content);
    page->html->failed |= content->failed;
    return found && content->size > 0 && !content->failed;
}

static bool load_picture(const Page *page, const json_t *entry, GmBuffer *picture)
{
    return page_read(page, json_text_at(entry, "picture"), picture) &&
           page->html->size + picture->size / 3 * 4 <= MOST_BYTES;
}

static void put_image(const Page *page, const json_t *entry, const GmBuffer *picture)
{
    const char *name = json_text_at(entry, "name");
    page_put(page, "<img alt=\"Picture of ");
    page_text(page, *name ? name : "the answer");
    page_put(page, "\" src=\"");
    markup_data_uri(page->html, picture->data[0] == '<' ? "image/svg+xml" : "image/png", picture);
    page_put(page, "\">");
}

bool page_image(const Page *page, const json_t *entry)
{
    GmBuffer picture = {0};
    const bool loaded = load_picture(page, entry, &picture);
    if (loaded)
        put_image(page, entry, &picture);
    gm_buffer_free(&picture);
    return loaded;
}

void page_picture(const Page *page, const json_t *entry)
{
    GmBuffer picture = {0};
    if (load_picture(page, entry, &picture)) {
        page_put(page, "<button class=\"picture\" type=\"button\" title=\"Enlarge\">");
        put_image(page, entry, &picture);
        page_put(page, "</button>");
    } else if (picture.size > 0) {
        page_put(page, "<p class=\"absent\">");
        page_link(page, json_text_at(entry, "picture"), "Open the picture");
        page_put(page, "</p>");
    } else {
        page_put(page, "<p class=\"absent\">No picture</p>");
    }
    gm_buffer_free(&picture);
}

// A verdict leads to the certificate behind it, if there is one.
static void put_verdict(const Page *page, const View *view, const json_t *entry)
{
    const bool is_linked = open_link(page, json_text_at(entry, "certificate"));
    page_badge(page, view->verdict(entry));
    page_put(page, is_linked ? "</a>" : "");
}

// Leaves the tag open for more attributes.
static void open_cell(const Page *page, const char *tag, const Column *column, const char *content)
{
    const bool is_blank = !*content || strcmp(content, "-") == 0;
    gm_buffer_printf(page->html, "<%s class=\"%s%s%s%s\"", tag,
                     column_is_numeric(column) ? "number" : "text",
                     column->rank == RANK_VITAL ? " vital" : "",
                     column->rank == RANK_SPARE ? " spare" : "", is_blank ? " blank" : "");
}

static void put_cell(const Page *page, const Table *table, size_t row, const Column *column,
                     const char *cell)
{
    const json_t *entry = row < table->shown.count ? table->shown.items[row] : NULL;
    if (column == table->columns[0]) {
        page_put(page, "<th scope=\"row\"><div>");
        page_link(page, json_text_at(entry, "answer"), cell);
        page_put(page, "</div></th>");
    } else if (column->kind == CELL_VERDICT && entry) {
        page_put(page, "<td class=\"verdict\">");
        put_verdict(page, table->entries.view, entry);
        page_put(page, "</td>");
    } else if (column->kind != CELL_FLAG) {
        open_cell(page, "td", column, cell);
        gm_buffer_printf(page->html, " data-label=\"%s\">", column->title);
        page_text(page, cell);
        // The page has no room for a flag's column, so it stands below the figure that it follows.
        if (column[1].kind == CELL_FLAG && json_is_true_at(entry, column[1].key))
            gm_buffer_printf(page->html, " <small class=\"flag\">%s</small>", column[1].key);
        page_put(page, "</td>");
    }
}

void page_table(const Page *page, const Table *table)
{
    gm_buffer_printf(page->html, "<div class=\"sheet%s\"><table>\n<thead><tr>",
                     table->shown.count > MANY_ROWS ? " long" : "");
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i]->kind == CELL_FLAG)
            continue;
        open_cell(page, "th", table->columns[i], table->columns[i]->title);
        gm_buffer_printf(page->html, " scope=\"col\">%s</th>", table->columns[i]->title);
    }
    page_put(page, "</tr></thead>\n<tbody>\n");
    GmBuffer cell = {0};
    for (size_t row = 0; row < table->rows; row++) {
        page_put(page, row < table->shown.count ? "<tr>" : "<tr class=\"total\">");
        for (size_t i = 0; i < table->column_count; i++) {
            table_cell(table, row, table->columns[i], &cell);
            put_cell(page, table, row, table->columns[i], gm_buffer_text(&cell));
            page->html->failed |= cell.failed;
        }
        page_put(page, "</tr>\n");
    }
    gm_buffer_free(&cell);
    page_put(page, "</tbody></table></div>\n");
}

void page_gallery(const Page *page, const Entries *entries)
{
    const Choice choice = entries_foremost(entries, MOST_PICTURES);
    if (entries->view->legend)
        gm_buffer_printf(page->html, "<p class=\"legend\">%s</p>\n", entries->view->legend);
    page_put(page, "<div class=\"gallery\">\n");
    for (size_t i = 0; i < choice.count; i++) {
        page_put(page, "<figure class=\"card\">");
        page_picture(page, choice.items[i]);
        page_put(page, "<figcaption><b>");
        page_link(page, json_text_at(choice.items[i], "answer"),
                  entry_name(entries->view, choice.items[i]));
        page_put(page, "</b></figcaption></figure>\n");
    }
    page_put(page, "</div>\n");
    if (choice.passed_over > 0)
        page_count(page, "<p class=\"note\">The folder pictures/ has ", (double)choice.passed_over,
                   " more.</p>\n");
}
