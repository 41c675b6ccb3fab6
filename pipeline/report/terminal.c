// The tables that end a run, in aligned plain text.
#include "report/report.h"

#include "report/summary_fields.h"
#include "report/table.h"

enum {
    GUTTER = 2,
    WIDEST_COLUMN = 40, // a longer name pushes its own row out of line, not the whole table
};

static void measure_columns(const Table *table, GmBuffer *cell, size_t *widths)
{
    for (size_t i = 0; i < table->column_count; i++) {
        widths[i] = shown_width(table->columns[i]->title);
        for (size_t row = 0; row < table->rows; row++) {
            table_cell(table, row, table->columns[i], false, cell);
            const size_t width = shown_width(gm_buffer_text(cell));
            if (width > widths[i] && width <= WIDEST_COLUMN)
                widths[i] = width;
        }
    }
}

static void put_cell(GmBuffer *text, const Table *table, const size_t *widths, size_t index,
                     const char *cell)
{
    const size_t width = shown_width(cell);
    const int padding = width < widths[index] ? (int)(widths[index] - width) : 0;
    const int before = table_is_numeric(table->columns[index]) ? padding : 0;
    gm_buffer_printf(text, "%*s%s", GUTTER + before, "", cell);
    if (index + 1 < table->column_count)
        gm_buffer_printf(text, "%*s", padding - before, "");
    else
        gm_buffer_puts(text, "\n");
}

static void put_table(GmBuffer *text, const Table *table)
{
    GmBuffer cell = {0};
    size_t widths[TABLE_MAX_COLUMNS] = {0};
    measure_columns(table, &cell, widths);

    gm_buffer_printf(text, "%s\n", table->title);
    for (size_t i = 0; i < table->column_count; i++)
        put_cell(text, table, widths, i, table->columns[i]->title);
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t i = 0; i < table->column_count; i++) {
            table_cell(table, row, table->columns[i], false, &cell);
            put_cell(text, table, widths, i, gm_buffer_text(&cell));
        }
    }
    if (stage_count_true(table->stage, "kept") > 0)
        gm_buffer_printf(text, "%*s%s\n", GUTTER, "", TABLE_KEPT_NOTE);
    text->failed |= cell.failed;
    gm_buffer_free(&cell);
}

static void put_errors(GmBuffer *text, const json_t *errors)
{
    gm_buffer_puts(text, "Failed inputs\n");
    for (size_t i = 0; i < stage_size(errors); i++) {
        gm_buffer_printf(text, "%*s", GUTTER, "");
        show_text(text, field_text(stage_entry(errors, i), "message"));
        gm_buffer_puts(text, "\n");
    }
}

void report_table(const json_t *summary, GmBuffer *text)
{
    const char *separator = "";
    for (TableKind kind = 0; kind < TABLE_KINDS; kind++) {
        const Table table = table_of(summary, kind);
        if (table.entries == 0)
            continue;
        gm_buffer_puts(text, separator);
        put_table(text, &table);
        separator = "\n";
    }
    const json_t *errors = json_object_get(summary, "errors");
    if (stage_size(errors) > 0) {
        gm_buffer_puts(text, separator);
        put_errors(text, errors);
    }
}
