// A growing string of bytes. A failed allocation sticks, so a writer checks once, at the end.
#ifndef GRIDMILL_BUFFER_H
#define GRIDMILL_BUFFER_H

#include <gridmill/error.h>

#include <stdbool.h>
#include <stddef.h>

GM_BEGIN_PUBLIC

// All zero is an empty buffer.
typedef struct {
    char *data; // NULL, or `size` bytes and a NUL
    size_t size;
    size_t capacity;
    bool failed; // memory ran out; every append since was dropped
} GmBuffer;

void gm_buffer_append(GmBuffer *buffer, const void *bytes, size_t size);
void gm_buffer_puts(GmBuffer *buffer, const char *text);
void gm_buffer_printf(GmBuffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Room for `size` more bytes, or NULL. Write into it, then commit what was used.
char *gm_buffer_reserve(GmBuffer *buffer, size_t size);
void gm_buffer_commit(GmBuffer *buffer, size_t size);

// The content as a C string; never NULL.
const char *gm_buffer_text(const GmBuffer *buffer);
GmStatus gm_buffer_status(const GmBuffer *buffer, GmError *error);

// Empties the buffer and keeps its memory.
void gm_buffer_clear(GmBuffer *buffer);
void gm_buffer_free(GmBuffer *buffer);

GM_END_PUBLIC

#endif
