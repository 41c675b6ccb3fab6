// What a view makes of a stage's entries, for the terminal and the page alike.
#ifndef REPORT_ENTRIES_H
#define REPORT_ENTRIES_H

#include "report/view.h"

typedef struct {
    const View *view;
    const json_t *stage;
    size_t count;
    const char *inputs; // as the summary spells their path; "" if it does not
} Entries;

Entries entries_of(const json_t *summary, const View *view);

// NULL if there is none.
const char *entries_caveat(const Entries *entries);

bool entry_is_open(const View *view, const json_t *entry);
bool entry_has_full_points(const View *view, const json_t *entry);
// Its name, or else its puzzle's.
const char *entry_name(const View *view, const json_t *entry);

typedef struct {
    double points; // NaN if no entry has any
    double most;   // of the entries that have; 0 if the view does not say
    GmBuffer figure;
    GmBuffer caption;
} Headline;

Headline entries_headline(const Entries *entries);
// Passes a failed allocation on to `out`.
void headline_free(Headline *headline, GmBuffer *out);

// Appends a line of plain text for each of the first `most` remarks, and one for all the rest.
void entries_remarks(const Entries *entries, size_t most, GmBuffer *lines);

enum { MOST_CHOSEN = 200 };

// The entries that are shown, of what may be thousands.
typedef struct {
    const json_t *items[MOST_CHOSEN];
    size_t count;
    size_t passed_over;
} Choice;

// Up to `most` open entries: those that lack points first, and the largest gap first among equals.
Choice entries_open(const Entries *entries, size_t most);
// All entries in their order if there are at most `most`; else the open ones first, as above.
Choice entries_foremost(const Entries *entries, size_t most);

// ---- table.c ----

// A stage's table of results, as cells of plain text. The terminal and the page lay out the same
// cells.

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
