// JSON files and text, over Jansson.
#ifndef OS_JSON_H
#define OS_JSON_H

#include "os/files.h"

#include <jansson.h>

// Has Jansson allocate as memory.h does, so that building a value cannot fail.
void json_prepare(void);

bool text_is_utf8(const char *text);

// A JSON string for any bytes, and a different one for different bytes. UTF-8 stands for itself.
// In other text, bytes past ASCII and the percent sign are written as %XX; and so they are in a
// text that would else look like the result of that.
json_t *json_text(const char *text);
// The bytes that json_text() writes like this.
Path json_text_bytes(const char *text);
// Rounded to a millisecond.
json_t *json_seconds(double seconds);

// These may be given NULL, and anything from a file. They give "", 0 and false for what is missing.
const char *json_text_at(const json_t *object, const char *key);
int64_t json_integer_at(const json_t *object, const char *key);
bool json_is_true_at(const json_t *object, const char *key);
void json_set_integer(json_t *object, const char *key, int64_t value);

typedef enum {
    JSON_FOR_FILE = JSON_INDENT(2),
    // All in ASCII, so that no name can steer a terminal.
    JSON_FOR_OUTPUT = JSON_INDENT(2) | JSON_ENSURE_ASCII,
    JSON_AS_LINE = JSON_ENSURE_ASCII,
} JsonStyle;

// Appends a value and a newline.
void json_append(const json_t *value, JsonStyle style, GmBuffer *text);
// The object in a file, or NULL if it is missing or holds anything else.
json_t *json_restore(const char *path);

#endif
