// The bytes of a text file, however it was saved: unpacked if it is gzip, recoded if it is UTF-16
// or UTF-32, without a byte order mark, and with every line ending in '\n'.
#ifndef GM_BASE_SOURCE_H
#define GM_BASE_SOURCE_H

#include <gridmill/buffer.h>

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <zlib.h>

enum {
    GM_SOURCE_PIECE = 1 << 14, // bytes read at once; they stay in the first-level cache
    GM_SOURCE_WIDEST = 4,      // the most bytes that a character takes
};

// Set `stream` and `limit`, and leave the rest zero.
typedef struct {
    FILE *stream;
    uint64_t limit;        // on the text's bytes; the owner may raise it at any time
    uint64_t stream_bytes; // read so far
    uint64_t text_bytes;   // delivered so far
    z_stream zlib;         // has no state unless the stream is gzip
    unsigned char packed[GM_SOURCE_PIECE];
    const char *encoding; // NULL unless the text is wide
    iconv_t decoder;
    char wide[GM_SOURCE_WIDEST + GM_SOURCE_PIECE];
    size_t wide_size;  // of a character that the last piece cut short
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
