// Numbers, times and users' text as people read them. Text is UTF-8, whatever the user's locale.
#ifndef OS_DISPLAY_H
#define OS_DISPLAY_H

#include <gridmill/buffer.h>

#include <stdint.h>

// The columns that text for a terminal is laid out in.
enum { DISPLAY_COLUMNS = 80 };

// "120,491,201"
void display_count(GmBuffer *out, int64_t count);
// "9.99", rounded down, so that only full marks look like full marks.
void display_points(GmBuffer *out, double points);
// A time to wait, as --time-limit would take it: "45s", "3m20s", "2h05m".
void display_duration(GmBuffer *out, double seconds);
// A time that was measured: "0.50 s", "15.0 min", "2.1 h".
void display_seconds(GmBuffer *out, double seconds);

// Appends text with its control characters and stray bytes spelled out, as in "\x1b", so that it
// can neither steer a terminal nor reorder the text round it.
void display_text(GmBuffer *out, const char *text);
// Appends one word of a shell command, quoted if it needs to be, and as harmless as the above.
void display_word(GmBuffer *out, const char *word);

// The columns that text takes in a terminal.
size_t display_width(const char *text);
// The bytes of the longest start of `text` that takes no more than `columns`.
size_t display_fit(const char *text, size_t columns);
// Appends text in at most `columns`, three or more, with "..." for what is cut from its middle.
void display_shortened(GmBuffer *out, const char *text, size_t columns);

#endif
