// Reading summary.json and status.json. They may come from disk, so any field may be missing.
#ifndef REPORT_FIELDS_H
#define REPORT_FIELDS_H

#include "os/json.h"

// NaN if the field is missing, or is no number that a run could have written.
double field_number(const json_t *entry, const char *key);

// A stage's value is an array of entries, or one entry by itself.
size_t stage_size(const json_t *stage);
const json_t *stage_entry(const json_t *stage, size_t index);
// The sum of a field over the entries that have it; NaN if none has.
double stage_total(const json_t *stage, const char *key);
size_t stage_count_true(const json_t *stage, const char *key);
// The inputs of a stage that the summary lists as failed or as left, and that have no answer.
size_t stage_missing(const json_t *summary, const char *key);

// As in os/display.h, with "-" for NaN.
void show_count(GmBuffer *out, double count);
void show_points(GmBuffer *out, double points);
void show_seconds(GmBuffer *out, double seconds);
// Users' text, made harmless and shortened to fit.
void show_name(GmBuffer *out, const char *name, size_t columns);
// "1 board", "2,000 boards"
void show_amount(GmBuffer *out, double count, const char *noun);
// "9 of 10"
void show_share(GmBuffer *out, size_t part, size_t whole);

#endif
