#include "report/entries.h"

#include "os/display.h"
#include "report/fields.h"

#include <math.h>

static bool is_filled(const Entries *entries, const Column *column)
{
    for (size_t i = 0; column->key && i < entries->count; i++) {
        const json_t *value = json_object_get(stage_entry(entries->stage, i), column->key);
        if (value && !json_is_false(value))
            return true;
    }
    return !column->key;
}

Table table_of(const Entries *entries, size_t most_entries, Digits digits)
{
    Table table = {*entries, entries_foremost(entries, most_entries), .digits = digits};
    bool has_totals = false;
    for (size_t i = 0; i < VIEW_MOST_COLUMNS && entries->view->columns[i].title; i++) {
        const Column *column = &entries->view->columns[i];
        if (i == 0 || is_filled(entries, column)) {
            table.columns[table.column_count++] = column;
            has_totals |= column->summed && entries->count > 1;
        }
    }
    table.rows = table.shown.count + has_totals;
    return table;
}

static double number_at(const Table *table, size_t row, const char *key)
{
    return row < table->shown.count ? field_number(table->shown.items[row], key)
                                    : stage_total(table->entries.stage, key);
}

static void put_count(const Table *table, size_t row, const char *key, GmBuffer *cell)
{
    const double count = number_at(table, row, key);
    if (table->digits == DIGITS_GROUPED || isnan(count))
        show_count(cell, count);
    else
        gm_buffer_printf(cell, "%.0f", count);
}

void table_cell(const Table *table, size_t row, const Column *column, GmBuffer *cell)
{
    gm_buffer_clear(cell);
    if (row == table->shown.count && !column->summed) {
        gm_buffer_puts(cell, column == table->columns[0] ? "total" : "");
        return;
    }
    switch (column->kind) {
    case CELL_COUNT:
        put_count(table, row, column->key, cell);
        break;
    case CELL_TEXT:
        display_text(cell, json_text_at(table->shown.items[row], column->key));
        break;
    case CELL_SIZE:
    case CELL_SHARE:
        put_count(table, row, column->key, cell);
        gm_buffer_puts(cell, column->kind == CELL_SIZE ? " x " : "/");
        put_count(table, row, column->second_key, cell);
        break;
    case CELL_POINTS:
        show_points(cell, number_at(table, row, column->key));
        break;
    case CELL_SECONDS:
        show_seconds(cell, number_at(table, row, column->key));
        break;
    case CELL_FLAG:
        gm_buffer_puts(cell,
                       json_is_true_at(table->shown.items[row], column->key) ? column->key : "");
        break;
    case CELL_VERDICT:
        gm_buffer_puts(cell, table->entries.view->verdict(table->shown.items[row]).word);
        break;
    }
}

void table_excuse(const Table *table, GmBuffer *text)
{
    gm_buffer_puts(text, "Shown are ");
    show_share(text, table->shown.count, table->entries.count);
    gm_buffer_printf(text, "%s; summary.json has them all.",
                     table->entries.view->is_open ? ", first those that are open or lack points"
                                                  : "");
}
