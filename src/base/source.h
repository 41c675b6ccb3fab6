// The bytes of a text file, however it was saved: unpacked if it is gzip, recoded if it is UTF-16
// or UTF-32, without a byte order mark, and with every line ending in '\n'.
#ifndef GM_BASE_SOURCE_H
#define GM_BASE_SOURCE_H

#include <gridmill/buffer.h>

#include <stdint.h>
#include <stdio.h>

// Set `stream` and `limit`, and leave the rest zero.
typedef struct {
    FILE *stream;
    uint64_t limit;              // on the text's bytes; the owner may raise it at any time
    uint64_t stream_bytes;       // read so far
    uint64_t text_bytes;         // delivered so far
    struct GmInflater *inflater; // NULL unless the stream is gzip
    unsigned unit_size;          // bytes per code unit: 1, 2 or 4; 0 before the first read
    bool big_endian;
    bool after_return; // the last byte was '\r', so a '\n' now belongs to it
    bool ended;
    GmStatus status; // why the text ended
    char cause[128]; // in words, unless the status is GM_OK
} GmSource;

// Appends the next piece of text, which may be empty. A piece that precedes a fault is still
// delivered, so the caller can say where the fault lies.
void gm_source_read(GmSource *source, GmBuffer *text);
// Leaves the stream open.
void gm_source_free(GmSource *source);

#endif
