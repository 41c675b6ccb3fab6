#include <gridmill/buffer.h>

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Most formatted pieces are shorter than this, and so are formatted only once.
enum { SHORT_PIECE = 64 };

char *gm_buffer_reserve(GmBuffer *buffer, size_t size)
{
    if (size > SIZE_MAX / 4 - buffer->size)
        buffer->failed = true;
    if (buffer->failed)
        return NULL;

    const size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        const size_t capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        data[buffer->size] = '\0';
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void gm_buffer_commit(GmBuffer *buffer, size_t size)
{
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void gm_buffer_append(GmBuffer *buffer, const void *bytes, size_t size)
{
    char *room = size > 0 ? gm_buffer_reserve(buffer, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        gm_buffer_commit(buffer, size);
    }
}

void gm_buffer_puts(GmBuffer *buffer, const char *text)
{
    gm_buffer_append(buffer, text, strlen(text));
}

void gm_buffer_printf(GmBuffer *buffer, const char *format, ...)
{
    size_t size = SHORT_PIECE;
    for (char *room; (room = gm_buffer_reserve(buffer, size));) {
        va_list arguments;
        va_start(arguments, format);
        const size_t length = (size_t)vsnprintf(room, size + 1, format, arguments);
        va_end(arguments);
        if (length <= size) {
            gm_buffer_commit(buffer, length);
            return;
        }
        *room = '\0';
        size = length;
    }
}

const char *gm_buffer_text(const GmBuffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

GmStatus gm_buffer_status(const GmBuffer *buffer, GmError *error)
{
    return buffer->failed ? gm_fail_memory(error) : GM_OK;
}

void gm_buffer_clear(GmBuffer *buffer)
{
    buffer->size = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

void gm_buffer_free(GmBuffer *buffer)
{
    free(buffer->data);
    *buffer = (GmBuffer){0};
}
