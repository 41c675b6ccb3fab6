// The one tolerant text reader: lines, numbers, and faults that name their place. It holds one
// line at a time. grid_text.h and cell_text.h build the two kinds of file on it.
//
// The first fault sticks: every later call returns false, and gm_text_close() reports it.
#ifndef GM_BASE_TEXT_H
#define GM_BASE_TEXT_H

#include "base/source.h"

enum {
    GM_TEXT_MAX_LINE = 1 << 23, // bytes; room for a million cells with blanks between them
    GM_TEXT_SLACK = 1 << 20,    // bytes allowed for titles, comments and blank lines
};

// Both count from 1. Columns count characters, not bytes.
typedef struct {
    size_t line;
    size_t column;
} GmPlace;

typedef struct GmText {
    GmSource source;
    const char *name;
    GmError *error;
    GmStatus status;
    GmBuffer window;    // the current line and what has been read beyond it
    size_t next;        // where in the window the next line starts
    size_t line_number; // of the current line
    const char *line;   // its first byte
    const char *start;  // its first byte that is not blank
    const char *end;    // its '\n', which is always there and stops every scan
    bool is_held;       // set it to have gm_text_next_line() stay on the current line once
    // Optional: sees each line that is not blank.
    void (*watch)(void *context, const struct GmText *text);
    void *context;
} GmText;

void gm_text_open(GmText *text, FILE *stream, const char *name, GmError *error);
GmStatus gm_text_close(GmText *text);

// Lets the file be this much longer. A reader grants what the content it expects can need, so that
// endless input is refused soon.
void gm_text_allow(GmText *text, uint64_t bytes);

// Moves to the next line that is not blank. False at the end of the file, or after a fault.
bool gm_text_next_line(GmText *text);

// Blanks are spaces of all kinds, and the commas, semicolons and quotes that spreadsheets add.
const char *gm_text_skip_blanks(const char *at);
// True at "#" or "//".
bool gm_text_is_comment(const char *at);
// True at a digit, or at a sign and a digit.
bool gm_text_is_number(const char *at);

// Reads the whole number at `*at`, and moves past it and the blanks after it. False, and nothing
// moves, if there is none. A number too large for 63 bits comes back as INT64_MAX or its negative.
bool gm_text_number(const char **at, int64_t *value);

// The place of a byte of the current line.
GmPlace gm_text_place(const GmText *text, const char *at);
// The start of the line after the current one, where whatever is missing should have stood.
GmPlace gm_text_place_after(const GmText *text);

// A character as a message shows it: 'q', U+2013 or byte 0x00.
typedef struct {
    char text[16];
} GmCharacterName;

GmCharacterName gm_text_character_name(const char *at);

// These record a fault and return false.
bool gm_text_fail(GmText *text, GmPlace place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool gm_text_fail_memory(GmText *text);

// The ending that `count` gives a noun.
static inline const char *gm_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
