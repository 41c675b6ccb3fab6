#include "base/source.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    // Stays in the first-level cache. Every piece but the last is this long, and it is a multiple
    // of 4, so no code unit straddles two pieces.
    PIECE = 1 << 14,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    WIDEST_UNIT = 4,
};

typedef struct GmInflater {
    z_stream zlib;
    bool between_members; // the only place where a gzip file may end
    unsigned char input[PIECE];
} Inflater;

static void end_with(GmSource *source, GmStatus status, const char *cause)
{
    if (source->status == GM_OK) {
        source->status = status;
        snprintf(source->cause, sizeof source->cause, "%s", cause);
    }
    source->ended = true;
}

static void end_at_limit(GmSource *source)
{
    char cause[sizeof source->cause];
    snprintf(cause, sizeof cause,
             "the file runs past %" PRIu64 " bytes, far more than its content can need",
             source->limit);
    end_with(source, GM_BAD_INPUT, cause);
}

static bool starts_with(const unsigned char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static size_t read_stream(GmSource *source, unsigned char *bytes)
{
    // Empty gzip members yield no text, so the stream needs a limit of its own.
    if (source->stream_bytes / WIDEST_UNIT > source->limit) {
        end_at_limit(source);
        return 0;
    }
    if (feof(source->stream))
        return 0;

    const size_t size = fread(bytes, 1, PIECE, source->stream);
    if (size < PIECE && ferror(source->stream)) {
        char cause[sizeof source->cause];
        snprintf(cause, sizeof cause, "cannot read: %s", strerror(errno));
        end_with(source, GM_IO_FAILURE, cause);
    }
    source->stream_bytes += size;
    return size;
}

static void inflate_input(GmSource *source)
{
    Inflater *inflater = source->inflater;
    z_stream *zlib = &inflater->zlib;
    if (inflater->between_members && *zlib->next_in == 0) { // tape archivers pad with zeros
        zlib->next_in++;
        zlib->avail_in--;
        return;
    }

    const int result = inflate(zlib, Z_NO_FLUSH);
    inflater->between_members = result == Z_STREAM_END;
    if (result == Z_STREAM_END)
        inflateReset(zlib);
    else if (result == Z_MEM_ERROR)
        end_with(source, GM_NO_MEMORY, "out of memory");
    else if (result != Z_OK)
        end_with(source, GM_BAD_INPUT, "the gzip data is damaged");
}

static size_t read_gzip(GmSource *source, unsigned char *bytes)
{
    Inflater *inflater = source->inflater;
    z_stream *zlib = &inflater->zlib;
    zlib->next_out = bytes;
    zlib->avail_out = PIECE;
    while (zlib->avail_out > 0 && !source->ended) {
        if (zlib->avail_in == 0) {
            zlib->next_in = inflater->input;
            zlib->avail_in = (uInt)read_stream(source, inflater->input);
        }
        if (zlib->avail_in > 0)
            inflate_input(source);
        else if (inflater->between_members)
            source->ended = true;
        else
            end_with(source, GM_BAD_INPUT, "the gzip data is truncated");
    }
    return PIECE - zlib->avail_out;
}

static bool start_gzip(GmSource *source, const unsigned char *bytes, size_t size)
{
    Inflater *inflater = calloc(1, sizeof *inflater);
    if (!inflater || inflateInit2(&inflater->zlib, GZIP_WINDOW_BITS) != Z_OK) {
        free(inflater);
        end_with(source, GM_NO_MEMORY, "out of memory");
        return false;
    }
    inflater->zlib.next_in = memcpy(inflater->input, bytes, size);
    inflater->zlib.avail_in = (uInt)size;
    source->inflater = inflater;
    return true;
}

static size_t read_piece(GmSource *source, unsigned char *bytes)
{
    if (source->inflater)
        return read_gzip(source, bytes);

    const bool first = source->stream_bytes == 0;
    const size_t size = read_stream(source, bytes);
    if (first && starts_with(bytes, size, "\x1f\x8b"))
        return start_gzip(source, bytes, size) ? read_gzip(source, bytes) : 0;
    if (size < PIECE)
        source->ended = true;
    return size;
}

// Names what people hand over by mistake, which beats a complaint about its first byte.
static bool refuse_foreign_format(GmSource *source, const unsigned char *bytes, size_t size)
{
    static const struct {
        const char *magic;
        const char *cause;
    } formats[] = {
        {"PK\x03\x04", "this is a zip archive or an office document; unpack it or save it as text"},
        {"\x1f\x8b", "this is gzip inside gzip; unpack it once"},
        {"\xfd\x37zXZ", "this is xz data; unpack it, or pack it with gzip"},
        {"\x28\xb5\x2f\xfd", "this is zstd data; unpack it, or pack it with gzip"},
        {"BZh9", "this is bzip2 data; unpack it, or pack it with gzip"},
        {"{\\rtf", "this is rich text; save it as plain text"},
        {"%PDF-", "this is a PDF document, not text"},
        {"\x89PNG", "this is a picture, not text"},
    };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (starts_with(bytes, size, formats[i].magic)) {
            end_with(source, GM_BAD_INPUT, formats[i].cause);
            return true;
        }
    }
    return false;
}

// Without a byte order mark, the zero bytes of a first character in ASCII tell the encoding.
static void detect_encoding(GmSource *source, const unsigned char *bytes, size_t size)
{
    source->unit_size = 1;
    if (size < 2)
        return;
    const bool little_endian = starts_with(bytes, size, "\xff\xfe") || (bytes[0] && !bytes[1]);
    source->big_endian = starts_with(bytes, size, "\xfe\xff") || !bytes[0];
    if (little_endian || source->big_endian) {
        const unsigned char *high_half = little_endian ? bytes + 2 : bytes;
        source->unit_size = size >= 4 && !high_half[0] && !high_half[1] ? 4 : 2;
    }
}

// Rewrites wide code units as UTF-8, which may take half as much room again. No format gives a
// meaning to characters past U+FFFF, so they become U+FFFD.
static size_t recode(GmSource *source, unsigned char *bytes, size_t size)
{
    const unsigned width = source->unit_size;
    if (size % width != 0)
        end_with(source, GM_BAD_INPUT, "the text ends in the middle of a character");

    unsigned char units[PIECE];
    memcpy(units, bytes, size);
    unsigned char *out = bytes;
    for (size_t at = 0; at + width <= size; at += width) {
        uint32_t code = 0;
        for (unsigned i = 0; i < width; i++)
            code = code << 8 | units[at + (source->big_endian ? i : width - 1 - i)];
        if (code > 0xffff || (code >= 0xd800 && code <= 0xdfff))
            code = 0xfffd;

        if (code >= 0x800) {
            *out++ = (unsigned char)(0xe0 | code >> 12);
            *out++ = (unsigned char)(0x80 | (code >> 6 & 0x3f));
        } else if (code >= 0x80) {
            *out++ = (unsigned char)(0xc0 | code >> 6);
        }
        *out++ = (unsigned char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code);
    }
    return (size_t)(out - bytes);
}

static size_t unify_line_ends(GmSource *source, unsigned char *bytes, size_t size)
{
    if (!source->after_return && !memchr(bytes, '\r', size))
        return size;

    size_t kept = 0;
    bool after_return = source->after_return;
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = bytes[i];
        if (byte != '\n' || !after_return)
            bytes[kept++] = byte == '\r' ? '\n' : byte;
        after_return = byte == '\r';
    }
    source->after_return = after_return;
    return kept;
}

void gm_source_read(GmSource *source, GmBuffer *text)
{
    unsigned char *bytes = (unsigned char *)gm_buffer_reserve(text, PIECE + PIECE / 2);
    if (!bytes)
        end_with(source, GM_NO_MEMORY, "out of memory");
    else if (source->text_bytes > source->limit)
        end_at_limit(source);
    if (!bytes || source->ended)
        return;

    size_t size = read_piece(source, bytes);
    const bool first = source->unit_size == 0;
    if (first) {
        if (refuse_foreign_format(source, bytes, size))
            size = 0;
        detect_encoding(source, bytes, size);
    }
    if (source->unit_size > 1)
        size = recode(source, bytes, size);
    if (first && starts_with(bytes, size, "\xef\xbb\xbf")) {
        size -= 3;
        memmove(bytes, bytes + 3, size);
    }
    source->text_bytes += size;
    gm_buffer_commit(text, unify_line_ends(source, bytes, size));
}

void gm_source_free(GmSource *source)
{
    if (source->inflater)
        inflateEnd(&source->inflater->zlib);
    free(source->inflater);
    source->inflater = NULL;
}
