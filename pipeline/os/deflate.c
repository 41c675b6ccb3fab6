#include "os/deflate.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum { DEFAULT_MEMORY_LEVEL = 8, GZIP_FRAMING = 16 };

void deflate_append(const GmBuffer *content, DeflateFraming framing, GmBuffer *packed)
{
    // Coordinates and hashes have few long repeats, so the higher levels buy little.
    z_stream stream = {0};
    const int window_bits = framing == DEFLATE_GZIP ? GZIP_FRAMING + MAX_WBITS : -MAX_WBITS;
    if (content->failed || content->size > INT_MAX ||
        deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits, DEFAULT_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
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
