// The tables that end a run, in aligned plain text.
#include "report/report.h"

#include "os/display.h"
#include "report/entries.h"
#include "report/fields.h"
#include "report/flow.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    GUTTER = 2,
    MOST_ROWS = 20, // with the title, the totals and the next step, about a screenful
    MOST_REMARKS = 5,
    FAIR_NAME = 24,  // columns give way until a name has this much room,
    LEAST_NAME = 11, // and it has this much whatever the rest needs
};

typedef struct {
    Table table;
    size_t widths[VIEW_MOST_COLUMNS];
    GmBuffer cell;
} Layout;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void measure(Layout *layout)
{
    const Table *table = &layout->table;
    for (size_t i = 0; i < table->column_count; i++) {
        layout->widths[i] = display_width(table->columns[i]->title);
        for (size_t row = 0; row < table->rows; row++) {
            table_cell(table, row, table->columns[i], &layout->cell);
            const size_t width = display_width(gm_buffer_text(&layout->cell));
            layout->widths[i] = width > layout->widths[i] ? width : layout->widths[i];
        }
    }
}

// What the other columns leave to the first.
static size_t room_for_names(const Layout *layout)
{
    size_t used = GUTTER;
    for (size_t i = 1; i < layout->table.column_count; i++)
        used += GUTTER + layout->widths[i];
    return used < DISPLAY_COLUMNS ? DISPLAY_COLUMNS - used : 0;
}

static void drop_column(Layout *layout, size_t index)
{
    Table *table = &layout->table;
    for (table->column_count--; index < table->column_count; index++) {
        table->columns[index] = table->columns[index + 1];
        layout->widths[index] = layout->widths[index + 1];
    }
}

// Drops columns, from the lowest rank and from the left, until the rest fit.
static void fit(Layout *layout)
{
    const size_t wanted = least(layout->widths[0], FAIR_NAME);
    for (Rank rank = RANK_PAGE_ONLY; rank > RANK_VITAL; rank--) {
        for (size_t i = 1; i < layout->table.column_count;) {
            if (layout->table.columns[i]->rank == rank &&
                (rank == RANK_PAGE_ONLY || room_for_names(layout) < wanted))
                drop_column(layout, i);
            else
                i++;
        }
    }
    const size_t room = room_for_names(layout);
    layout->widths[0] = least(layout->widths[0], room > LEAST_NAME ? room : LEAST_NAME);
}

// `owed` is the blanks since the line's last text. They are written only if more text follows.
static void put_cell(const Layout *layout, size_t index, const char *cell, size_t *owed,
                     GmBuffer *text)
{
    GmBuffer shown = {0};
    display_shortened(&shown, cell, layout->widths[index]);
    const size_t padding = layout->widths[index] - display_width(gm_buffer_text(&shown));
    const size_t before = column_is_numeric(layout->table.columns[index]) ? padding : 0;
    *owed += GUTTER + before;
    if (shown.size > 0) {
        gm_buffer_printf(text, "%*s%s", (int)*owed, "", shown.data);
        *owed = 0;
    }
    *owed += padding - before;
    text->failed |= shown.failed;
    gm_buffer_free(&shown);
}

static void put_rows(Layout *layout, GmBuffer *text)
{
    const Table *table = &layout->table;
    size_t owed = 0;
    for (size_t i = 0; i < table->column_count; i++)
        put_cell(layout, i, table->columns[i]->title, &owed, text);
    gm_buffer_puts(text, "\n");
    for (size_t row = 0; row < table->rows; row++) {
        owed = 0;
        for (size_t i = 0; i < table->column_count; i++) {
            table_cell(table, row, table->columns[i], &layout->cell);
            put_cell(layout, i, gm_buffer_text(&layout->cell), &owed, text);
            text->failed |= layout->cell.failed;
        }
        gm_buffer_puts(text, "\n");
    }
}

// "Toy: 97.31 of 100 points; 10 answers"
static void put_title(const Entries *entries, GmBuffer *text)
{
    Headline headline = entries_headline(entries);
    GmBuffer title = {0};
    gm_buffer_printf(&title, "%s: ", entries->view->title);
    if (headline.most > 0) {
        show_points(&title, headline.points);
        gm_buffer_puts(&title, " of ");
        show_count(&title, headline.most);
        gm_buffer_puts(&title, " points; ");
    }
    gm_buffer_printf(&title, "%s %s", gm_buffer_text(&headline.figure),
                     gm_buffer_text(&headline.caption));
    Flow flow = {text, " ", "", .line_start = "  "};
    flow_words(&flow, title.data, title.size);
    flow_end(&flow);
    text->failed |= title.failed;
    gm_buffer_free(&title);
    headline_free(&headline, text);
}

// Indents and wraps each line of `notes`, and frees them.
static void put_notes(GmBuffer *notes, GmBuffer *text)
{
    const char *line = gm_buffer_text(notes);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        Flow flow = {text, " ", "", .line_start = "    "};
        gm_buffer_printf(&flow.piece, "%*s", GUTTER, "");
        flow_words(&flow, line, (size_t)(end - line));
        flow_end(&flow);
    }
    text->failed |= notes->failed;
    gm_buffer_free(notes);
}

// From the working folder, if they lie below it.
static void put_inputs(const Entries *entries, GmBuffer *text)
{
    const Path inputs = json_text_bytes(entries->inputs);
    Path here;
    const size_t length = getcwd(here.text, sizeof here.text) ? strlen(here.text) : 0;
    const bool is_below =
        length > 1 && strncmp(inputs.text, here.text, length) == 0 && inputs.text[length] == '/';
    if (!*inputs.text)
        return;
    gm_buffer_printf(text, "%*sInputs: ", GUTTER, "");
    display_text(text, inputs.text + (is_below ? length + 1 : 0));
    gm_buffer_puts(text, "\n");
}

static void put_stage(const Entries *entries, GmBuffer *text)
{
    Layout layout = {.table = table_of(entries, MOST_ROWS, DIGITS_BARE)};
    measure(&layout);
    fit(&layout);
    put_title(entries, text);
    put_rows(&layout, text);
    gm_buffer_free(&layout.cell);
    put_inputs(entries, text);

    GmBuffer notes = {0};
    if (layout.table.shown.passed_over > 0) {
        table_excuse(&layout.table, &notes);
        gm_buffer_puts(&notes, "\n");
    }
    if (entries_caveat(entries))
        gm_buffer_printf(&notes, "%s\n", entries_caveat(entries));
    entries_remarks(entries, MOST_REMARKS, &notes);
    put_notes(&notes, text);
}

static void put_errors(const json_t *errors, GmBuffer *text)
{
    const size_t count = json_array_size(errors);
    GmBuffer notes = {0};
    for (size_t i = 0; i < least(count, MOST_ROWS); i++) {
        display_text(&notes, json_text_at(json_array_get(errors, i), "message"));
        gm_buffer_puts(&notes, "\n");
    }
    if (count > MOST_ROWS) {
        gm_buffer_puts(&notes, "Shown are ");
        show_share(&notes, MOST_ROWS, count);
        gm_buffer_puts(&notes, "; summary.json has them all.\n");
    }
    gm_buffer_puts(text, "Failed inputs\n");
    put_notes(&notes, text);
}

static void put_left(const json_t *left, GmBuffer *text)
{
    const size_t count = json_array_size(left);
    for (size_t i = 0; i < least(count, MOST_ROWS); i++) {
        const json_t *item = json_array_get(left, i);
        gm_buffer_puts(text, "left: ");
        display_text(text, json_text_at(item, "stage"));
        gm_buffer_puts(text, " \"");
        display_text(text, json_text_at(item, "name"));
        gm_buffer_printf(text, "\" needs %" PRId64 " more of its %" PRId64 " searches\n",
                         json_integer_at(item, "left"), json_integer_at(item, "total"));
    }
    if (count > MOST_ROWS)
        gm_buffer_printf(text, "left: %zu more; see summary.json\n", count - MOST_ROWS);
}

void report_table(const json_t *summary, Views views, GmBuffer *text)
{
    const char *separator = "";
    for (size_t i = 0; i < views.count; i++) {
        const Entries entries = entries_of(summary, views.items[i]);
        if (entries.count == 0)
            continue;
        gm_buffer_puts(text, separator);
        put_stage(&entries, text);
        separator = "\n";
    }
    const json_t *errors = json_object_get(summary, "errors");
    if (json_array_size(errors) > 0) {
        gm_buffer_puts(text, separator);
        put_errors(errors, text);
    }
    put_left(json_object_get(summary, "left"), text);
}
