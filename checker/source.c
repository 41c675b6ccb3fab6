#include "source.h"

#include <string.h>

enum { GZIP_ONLY = 16 + MAX_WBITS };

static bool has_bytes(Source *source)
{
    z_stream *stream = &source->stream;
    if (stream->avail_in == 0) {
        stream->next_in = source->block;
        stream->avail_in = (uInt)fread(source->block, 1, BLOCK_SIZE, source->file);
        source->bytes_read += stream->avail_in;
        if (ferror(source->file))
            source->status = SOURCE_UNREADABLE;
    }
    return stream->avail_in > 0;
}

void source_open(Source *source, const char *path)
{
    *source = (Source){.file = fopen(path, "rb")};
    if (!source->file) {
        source->status = SOURCE_UNREADABLE;
        return;
    }
    source->is_gzip = has_bytes(source) && memcmp(source->block, "\x1F\x8B", 2) == 0;
    if (source->is_gzip && inflateInit2(&source->stream, GZIP_ONLY) != Z_OK)
        source->status = SOURCE_NO_MEMORY;
}

static void copy(z_stream *stream)
{
    const uInt size = stream->avail_in < stream->avail_out ? stream->avail_in : stream->avail_out;
    memcpy(stream->next_out, stream->next_in, size);
    stream->next_in += size;
    stream->avail_in -= size;
    stream->next_out += size;
    stream->avail_out -= size;
}

// Whatever follows a member must be another. Without input, inflate() fails once it can give no
// more text, so a member that is cut short counts as damaged.
static void unpack(Source *source)
{
    const int result = inflate(&source->stream, Z_NO_FLUSH);
    source->within_member = result != Z_STREAM_END;
    if (result == Z_STREAM_END)
        inflateReset(&source->stream);
    else if (result != Z_OK && source->status == SOURCE_FINE)
        source->status = result == Z_MEM_ERROR ? SOURCE_NO_MEMORY : SOURCE_DAMAGED;
}

size_t source_read(Source *source, unsigned char *text, size_t room)
{
    z_stream *stream = &source->stream;
    stream->next_out = text;
    stream->avail_out = (uInt)room;
    while (source->status == SOURCE_FINE && stream->avail_out > 0 &&
           (has_bytes(source) || source->within_member)) {
        if (source->is_gzip)
            unpack(source);
        else
            copy(stream);
    }
    return room - stream->avail_out;
}

void source_close(Source *source)
{
    if (!source->file)
        return;
    if (source->is_gzip)
        inflateEnd(&source->stream);
    fclose(source->file);
    source->file = NULL;
}
