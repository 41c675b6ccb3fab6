#include "os/archive.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_FRAMING = 16,
    WINDOW_BITS_OVER_MEMORY_LEVEL = 7, // as in zlib's defaults
    // For a small text, setting up zlib's usual tables would take longer than packing it.
    SMALL_WINDOW_BITS = 11,
    SMALL_BYTES = 1 << SMALL_WINDOW_BITS,
};

void deflate_append(const GmBuffer *content, DeflateFraming framing, GmBuffer *packed)
{
    // Coordinates and hashes have few long repeats, so the higher levels buy little.
    z_stream stream = {0};
    const int bits = content->size < SMALL_BYTES ? SMALL_WINDOW_BITS : MAX_WBITS;
    const int window_bits = framing == DEFLATE_GZIP ? GZIP_FRAMING + bits : -bits;
    if (content->failed || content->size > INT_MAX ||
        deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits,
                     bits - WINDOW_BITS_OVER_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        packed->failed = true;
        return;
    }
    stream.next_in = (const Bytef *)content->data;
    stream.avail_in = (uInt)content->size;
    stream.avail_out = (uInt)deflateBound(&stream, content->size);
    stream.next_out = (Bytef *)gm_buffer_reserve(packed, stream.avail_out);
    if (stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END)
        gm_buffer_commit(packed, stream.total_out);
    else
        packed->failed = true;
    deflateEnd(&stream);
}
