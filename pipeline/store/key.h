// Names for content: 128-bit XXH3 hashes. Stored state depends on them, so they never change.
#ifndef STORE_KEY_H
#define STORE_KEY_H

#include <gridmill/buffer.h>

#include <stdint.h>

enum { KEY_DIGITS = 32 };

typedef struct {
    uint64_t high;
    uint64_t low;
} Key;

typedef struct {
    char text[KEY_DIGITS + 1];
} KeyText;

Key key_of(const void *bytes, size_t size);
Key key_of_text(const char *text);
Key key_of_buffer(const GmBuffer *buffer);
GmStatus key_of_file(const char *path, Key *key, GmError *error);
// The key of one content followed by another.
Key key_join(Key first, Key second);
int key_compare(Key a, Key b);

static inline bool key_equal(Key a, Key b)
{
    return a.high == b.high && a.low == b.low;
}

KeyText key_text(Key key);
// Whether `text`, which may be NULL, spells the key.
bool key_is(Key key, const char *text);
// Reads KEY_DIGITS hexadecimal digits from the start of a string.
bool key_parse(const char *text, Key *key);

#endif
