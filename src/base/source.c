#include "base/source.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS };

static const char GZIP_MAGIC[] = "\x1f\x8b";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

__attribute__((format(printf, 3, 4))) static void end_with(GmSource *source, GmStatus status,
                                                           const char *format, ...)
{
    source->ended = true;
    if (source->status != GM_OK)
        return;
    source->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->cause, sizeof source->cause, format, arguments);
    va_end(arguments);
}

static bool starts_with(const unsigned char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static size_t read_stream(GmSource *source, unsigned char *bytes)
{
    const size_t size = feof(source->stream) ? 0 : fread(bytes, 1, GM_SOURCE_PIECE, source->stream);
    if (size < GM_SOURCE_PIECE && ferror(source->stream))
        end_with(source, GM_IO_FAILURE, "cannot read: %s", strerror(errno));
    source->stream_bytes += size;
    return size;
}

// Empty gzip members yield no text, so the stream's bytes count too.
static bool may_go_on(GmSource *source)
{
    if (source->text_bytes > source->limit ||
        source->stream_bytes / GM_SOURCE_WIDEST > source->limit)
        end_with(source, GM_BAD_INPUT,
                 "the file runs past %" PRIu64 " bytes, far more than its content can need",
                 source->limit);
    return !source->ended;
}

// gzread() would need a file descriptor, and would take damage after a member for the end.
static size_t read_gzip(GmSource *source, unsigned char *bytes)
{
    z_stream *zlib = &source->zlib;
    zlib->next_out = bytes;
    zlib->avail_out = GM_SOURCE_PIECE;
    int result = Z_OK;
    while (result == Z_OK && zlib->avail_out > 0 && may_go_on(source)) {
        if (zlib->avail_in == 0) {
            zlib->next_in = source->packed;
            zlib->avail_in = (uInt)read_stream(source, source->packed);
        }
        const bool between_members = zlib->total_in == 0;
        if (between_members && zlib->avail_in == 0)
            source->ended = true;
        else if (between_members && *zlib->next_in == 0) // tape archivers pad with zeros
            zlib->next_in++, zlib->avail_in--;
        else if ((result = inflate(zlib, Z_NO_FLUSH)) == Z_STREAM_END)
            result = inflateReset(zlib);
    }
    if (result == Z_MEM_ERROR)
        end_with(source, GM_NO_MEMORY, "out of memory");
    else if (result != Z_OK)
        end_with(source, GM_BAD_INPUT, "the gzip data is %s",
                 result == Z_BUF_ERROR ? "truncated" : "damaged");
    return GM_SOURCE_PIECE - zlib->avail_out;
}

static size_t read_piece(GmSource *source, unsigned char *bytes)
{
    if (source->zlib.state)
        return read_gzip(source, bytes);

    const size_t size = read_stream(source, bytes);
    if (source->stream_bytes > size || !starts_with(bytes, size, GZIP_MAGIC)) {
        source->ended |= size < GM_SOURCE_PIECE;
        return size;
    }
    if (inflateInit2(&source->zlib, GZIP_WINDOW_BITS) != Z_OK)
        end_with(source, GM_NO_MEMORY, "out of memory");
    source->zlib.next_in = memcpy(source->packed, bytes, size);
    source->zlib.avail_in = (uInt)size;
    return read_gzip(source, bytes);
}

// Names what people hand over by mistake, which beats a complaint about its first byte.
static bool refuse_foreign_format(GmSource *source, const unsigned char *bytes, size_t size)
{
    static const struct {
        const char *magic;
        const char *cause;
    } formats[] = {
        {"PK\x03\x04", "this is a zip archive or an office document; unpack it or save it as text"},
        {GZIP_MAGIC, "this is gzip inside gzip; unpack it once"},
        {"\xfd\x37zXZ", "this is xz data; unpack it, or pack it with gzip"},
        {"\x28\xb5\x2f\xfd", "this is zstd data; unpack it, or pack it with gzip"},
        {"BZh9", "this is bzip2 data; unpack it, or pack it with gzip"},
        {"{\\rtf", "this is rich text; save it as plain text"},
        {"%PDF-", "this is a PDF document, not text"},
        {"\x89PNG", "this is a picture, not text"},
    };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (starts_with(bytes, size, formats[i].magic)) {
            end_with(source, GM_BAD_INPUT, "%s", formats[i].cause);
            return true;
        }
    }
    return false;
}

// Wide text starts with a byte order mark or, as in RFC 4627, with a character of one byte.
// NULL for any other text, whose bytes are taken as they are.
static const char *wide_encoding(const unsigned char *bytes, size_t size)
{
    if (size < 2)
        return NULL;
    if (starts_with(bytes, size, "\xfe\xff") || !bytes[0])
        return bytes[1] ? "UTF-16BE" : "UTF-32BE";
    if (starts_with(bytes, size, "\xff\xfe") || !bytes[1])
        return size < 4 || bytes[2] || bytes[3] ? "UTF-16LE" : "UTF-32LE";
    return NULL;
}

// Rewrites a piece of wide text as UTF-8, which may take twice the room.
static size_t recode(GmSource *source, unsigned char *bytes, size_t size)
{
    char *in = source->wide;
    char *out = (char *)bytes;
    size_t room = 2 * GM_SOURCE_PIECE;
    memcpy(in + source->wide_size, bytes, size);
    source->wide_size += size;
    if (iconv(source->decoder, &in, &source->wide_size, &out, &room) == (size_t)-1 &&
        errno != EINVAL)
        end_with(source, GM_BAD_INPUT, "the text is not valid %s", source->encoding);
    else if (source->wide_size > 0 && source->ended)
        end_with(source, GM_BAD_INPUT, "the text ends in the middle of a character");
    memmove(source->wide, in, source->wide_size);
    return 2 * GM_SOURCE_PIECE - room;
}

static size_t read_first_piece(GmSource *source, unsigned char *bytes)
{
    size_t size = read_piece(source, bytes);
    if (refuse_foreign_format(source, bytes, size))
        return 0;
    const char *encoding = wide_encoding(bytes, size);
    if (encoding) {
        source->decoder = iconv_open("UTF-8", encoding);
        if ((intptr_t)source->decoder == -1) {
            end_with(source, errno == ENOMEM ? GM_NO_MEMORY : GM_IO_FAILURE, "cannot decode %s: %s",
                     encoding, strerror(errno));
            return 0;
        }
        source->encoding = encoding;
        size = recode(source, bytes, size);
    }
    const size_t mark = starts_with(bytes, size, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    memmove(bytes, bytes + mark, size - mark);
    return size - mark;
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
    unsigned char *bytes = (unsigned char *)gm_buffer_reserve(text, 2 * GM_SOURCE_PIECE);
    if (!bytes)
        end_with(source, GM_NO_MEMORY, "out of memory");
    if (!bytes || !may_go_on(source))
        return;

    const size_t size = source->stream_bytes == 0 ? read_first_piece(source, bytes)
                        : source->encoding        ? recode(source, bytes, read_piece(source, bytes))
                                                  : read_piece(source, bytes);
    source->text_bytes += size;
    gm_buffer_commit(text, unify_line_ends(source, bytes, size));
}

void gm_source_free(GmSource *source)
{
    inflateEnd(&source->zlib);
    if (source->encoding)
        iconv_close(source->decoder);
}
