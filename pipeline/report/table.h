// A stage's table of results, as cells of plain text. The terminal and the page lay out the same
// cells.
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/entries.h"

typedef enum {
    DIGITS_BARE, // shorter, and fit to be copied
    DIGITS_GROUPED,
} Digits;

typedef struct {
    Entries entries;
    Choice shown;
    size_t rows; // one for each entry shown, and perhaps one for the totals of all
    const Column *columns[VIEW_MOST_COLUMNS];
    size_t column_count;
    Digits digits;
} Table;

Table table_of(const Entries *entries, size_t most_entries, Digits digits);
// Replaces the content of `cell`.
void table_cell(const Table *table, size_t row, const Column *column, GmBuffer *cell);
// Appends a sentence on the entries that were passed over.
void table_excuse(const Table *table, GmBuffer *text);

static inline bool column_is_numeric(const Column *column)
{
    return column->kind != CELL_TEXT && column->kind != CELL_FLAG && column->kind != CELL_VERDICT;
}

#endif
