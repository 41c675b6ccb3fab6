// Reading a summary that may lack any field, and showing its values to people.
#ifndef REPORT_SUMMARY_FIELDS_H
#define REPORT_SUMMARY_FIELDS_H

#include <gridmill/buffer.h>

#include <jansson.h>

// NaN if the field is missing, or is no number that a run could have written.
double field_number(const json_t *entry, const char *key);
// "" if the field is missing.
const char *field_text(const json_t *entry, const char *key);
bool field_is_true(const json_t *entry, const char *key);

// A stage's value is an array of entries, or for Sokoban one entry by itself.
size_t stage_size(const json_t *stage);
const json_t *stage_entry(const json_t *stage, size_t index);
// The sum of a field over the entries that have it; NaN if none has.
double stage_total(const json_t *stage, const char *key);
size_t stage_count_true(const json_t *stage, const char *key);

// Each of these shows NaN as "-". `grouped` puts commas between the thousands.
void show_count(GmBuffer *out, double count, bool grouped);
void show_points(GmBuffer *out, double points);
void show_seconds(GmBuffer *out, double seconds);

// Appends UTF-8 text with its control characters spelled out, as in "\x1b", so that it can neither
// steer a terminal nor reorder the text round it.
void show_text(GmBuffer *out, const char *text);
// The columns that text from show_text() takes in a terminal.
size_t shown_width(const char *text);

#endif
