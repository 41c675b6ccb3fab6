// Each stage's table of results, as cells of plain text. The terminal and the HTML report lay out
// the same cells.
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include <gridmill/buffer.h>

#include <jansson.h>

typedef enum { TABLE_AZUL, TABLE_SOKOBAN, TABLE_CHECKERS, TABLE_KINDS } TableKind;

enum { TABLE_MAX_COLUMNS = 9 };

// The footnote of a table in which an entry has "kept" set.
#define TABLE_KEPT_NOTE "kept: an earlier answer is better than this run's, so its file stays"

typedef enum {
    CELL_TEXT,
    CELL_SIZE,   // rows by columns
    CELL_PROVED, // out of all components
    CELL_COUNT,
    CELL_POINTS,
    CELL_SECONDS,
    CELL_VERDICT, // a word for whether a field is true
} CellKind;

typedef struct {
    const char *title;
    CellKind kind;
    const char *key;
    const char *verdicts[2]; // for false and for true
} TableColumn;

typedef struct {
    const char *title;
    const json_t *stage;
    size_t entries;
    size_t rows; // one for each entry, and one for the totals where they mean something
    size_t column_count;
    const TableColumn *columns[TABLE_MAX_COLUMNS]; // but for points, if no entry has any
} Table;

Table table_of(const json_t *summary, TableKind kind);
// `grouped` puts commas between the thousands.
void table_cell(const Table *table, size_t row, const TableColumn *column, bool grouped,
                GmBuffer *cell);

static inline bool table_is_numeric(const TableColumn *column)
{
    return column->kind != CELL_TEXT && column->kind != CELL_VERDICT;
}

#endif
