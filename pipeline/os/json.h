// JSON files and text, over Jansson.
#ifndef OS_JSON_H
#define OS_JSON_H

#include "os/files.h"

#include <jansson.h>

// Jansson's builders take NULL, and leave out what they have no memory for. So that no caller need
// check each of them, a failed allocation sticks to its thread until one of these asks, or
// json_append() does. json_prepare() must come before any other use of Jansson.
void json_prepare(void);
GmStatus json_check(GmError *error);
// The same after some other work, whose failure comes first.
GmStatus json_status(GmStatus status, GmError *error);

bool text_is_utf8(const char *text);

// A JSON string for any bytes. A file name need not be UTF-8; its bytes past ASCII are then
// written as %XX.
json_t *json_text(const char *text);
// The path that json_text() would write like this, if it were not UTF-8.
Path json_unescaped_path(const char *text);
// Rounded to a millisecond.
json_t *json_seconds(double seconds);

// Appends a value, indented. NULL, which is what Jansson builds when memory runs out, fails `text`.
void json_append(const json_t *value, GmBuffer *text);
GmStatus json_save(const char *path, const json_t *value, Durability durability, GmError *error);
// The object in a file, or NULL if it is missing or holds anything else.
json_t *json_restore(const char *path);

#endif
