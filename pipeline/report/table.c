#include "report/table.h"

#include "report/summary_fields.h"

#include <math.h>

static const struct {
    const char *key;
    const char *title;
    bool has_totals;
    TableColumn columns[TABLE_MAX_COLUMNS];
} layouts[TABLE_KINDS] = {
    [TABLE_AZUL] = {"azul",
                    "Azul",
                    true,
                    {
                        {"board", CELL_TEXT, "name", {0}},
                        {"cells", CELL_COUNT, "cells", {0}},
                        {"components proved", CELL_PROVED, "proved", {0}},
                        {"score", CELL_COUNT, "score", {0}},
                        {"bound", CELL_COUNT, "bound", {0}},
                        {"gap", CELL_COUNT, "gap", {0}},
                        {"points", CELL_POINTS, "points", {0}},
                        {"CPU time", CELL_SECONDS, "seconds", {0}},
                        {"status", CELL_VERDICT, "optimal", {"open", "optimal"}},
                    }},
    [TABLE_SOKOBAN] = {"sokoban",
                       "Sokoban",
                       false,
                       {
                           {"origin", CELL_TEXT, "origin", {0}},
                           {"size", CELL_SIZE, "rows", {0}},
                           {"moves", CELL_COUNT, "moves", {0}},
                           {"points", CELL_POINTS, "points", {0}},
                           {"rounds", CELL_COUNT, "rounds", {0}},
                           {"CPU time", CELL_SECONDS, "seconds", {0}},
                       }},
    [TABLE_CHECKERS] = {"checkers",
                        "Checkers",
                        false,
                        {
                            {"board", CELL_TEXT, "name", {0}},
                            {"side", CELL_COUNT, "side", {0}},
                            {"checkers", CELL_COUNT, "checkers", {0}},
                            {"jumps", CELL_COUNT, "jumps", {0}},
                            {"CPU time", CELL_SECONDS, "seconds", {0}},
                            {"result", CELL_VERDICT, "possible", {"impossible", "win"}},
                        }},
};

Table table_of(const json_t *summary, TableKind kind)
{
    Table table = {.title = layouts[kind].title,
                   .stage = json_object_get(summary, layouts[kind].key)};
    table.entries = stage_size(table.stage);
    table.rows = table.entries + (layouts[kind].has_totals && table.entries > 1);
    for (size_t i = 0; i < TABLE_MAX_COLUMNS && layouts[kind].columns[i].title; i++) {
        const TableColumn *column = &layouts[kind].columns[i];
        if (column->kind != CELL_POINTS || !isnan(stage_total(table.stage, column->key)))
            table.columns[table.column_count++] = column;
    }
    return table;
}

static double number_at(const Table *table, size_t row, const char *key)
{
    return row < table->entries ? field_number(stage_entry(table->stage, row), key)
                                : stage_total(table->stage, key);
}

static void show_verdict(const Table *table, size_t row, const TableColumn *column, GmBuffer *cell)
{
    if (row == table->entries) {
        gm_buffer_printf(cell, "%zu of %zu %s", stage_count_true(table->stage, column->key),
                         table->entries, column->verdicts[true]);
        return;
    }
    const json_t *verdict = json_object_get(stage_entry(table->stage, row), column->key);
    gm_buffer_puts(cell, json_is_boolean(verdict) ? column->verdicts[json_is_true(verdict)] : "-");
}

void table_cell(const Table *table, size_t row, const TableColumn *column, bool grouped,
                GmBuffer *cell)
{
    const json_t *entry = stage_entry(table->stage, row);
    const double number = number_at(table, row, column->key);
    gm_buffer_clear(cell);
    switch (column->kind) {
    case CELL_TEXT:
        show_text(cell, row < table->entries ? field_text(entry, column->key) : "total");
        gm_buffer_puts(cell, field_is_true(entry, "kept") ? " (kept)" : "");
        break;
    case CELL_SIZE:
        show_count(cell, number, grouped);
        gm_buffer_puts(cell, " x ");
        show_count(cell, number_at(table, row, "columns"), grouped);
        break;
    case CELL_PROVED:
        show_count(cell, number, grouped);
        gm_buffer_puts(cell, "/");
        show_count(cell, number_at(table, row, "components"), grouped);
        break;
    case CELL_COUNT:
        show_count(cell, number, grouped);
        break;
    case CELL_POINTS:
        show_points(cell, number);
        break;
    case CELL_SECONDS:
        show_seconds(cell, number);
        break;
    case CELL_VERDICT:
        show_verdict(table, row, column, cell);
        break;
    }
}
