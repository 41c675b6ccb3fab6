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

#endif
