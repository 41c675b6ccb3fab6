#include "store/journal_format.h"

#include "os/archive.h"
#include "os/files.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    // A member ends at the first newline past this much text: the most that a bad byte can cost.
    MEMBER_TEXT = 1 << 16,
    // Far above the longest record. A member that inflates further is not ours.
    LARGEST_MEMBER_TEXT = 1 << 28,
    READ_SIZE = 1 << 13,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
};

static const char HEADER[] = "gridmill-journal ";
static const uint32_t GZIP_MAGIC = 0x1f8b00 | Z_DEFLATED;

void journal_encode(const char *settings, const GmBuffer *lines, GmBuffer *bytes)
{
    GmBuffer member = {.failed = lines->failed};
    const char *next = gm_buffer_text(lines);
    const char *const end = next + lines->size;
    do {
        const char *newline = end - next > MEMBER_TEXT ? strchr(next + MEMBER_TEXT, '\n') : NULL;
        const char *cut = newline ? newline + 1 : end;
        gm_buffer_clear(&member);
        gm_buffer_printf(&member, "%s%d %s\n", HEADER, JOURNAL_VERSION, settings);
        gm_buffer_append(&member, next, (size_t)(cut - next));
        deflate_append(&member, DEFLATE_GZIP, bytes);
        next = cut;
    } while (next < end);
    gm_buffer_free(&member);
}

typedef struct {
    const char *name;
    FILE *stream;
    size_t size;
    z_stream inflater;
    GmBuffer text; // of the current member
    JournalContent *content;
} Decoder;

typedef enum { MEMBER_WHOLE, MEMBER_TORN, MEMBER_BAD } MemberKind;

// Unpacks the member at an offset. If it is whole, the inflater has counted its bytes.
static MemberKind inflate_member(Decoder *decoder, size_t offset)
{
    z_stream *inflater = &decoder->inflater;
    Bytef bytes[READ_SIZE];
    inflateReset(inflater);
    inflater->avail_in = 0;
    gm_buffer_clear(&decoder->text);
    int outcome = fseeko(decoder->stream, (off_t)offset, SEEK_SET) == 0 ? Z_OK : Z_ERRNO;
    while (outcome == Z_OK && inflater->total_out < LARGEST_MEMBER_TEXT) {
        if (inflater->avail_in == 0) {
            const size_t left = decoder->size - offset - inflater->total_in;
            inflater->next_in = bytes;
            inflater->avail_in =
                (uInt)fread(bytes, 1, left < READ_SIZE ? left : READ_SIZE, decoder->stream);
        }
        inflater->next_out = (Bytef *)gm_buffer_reserve(&decoder->text, MEMBER_TEXT);
        if (!inflater->next_out)
            break;
        inflater->avail_out = MEMBER_TEXT;
        outcome = inflate(inflater, Z_NO_FLUSH);
        gm_buffer_commit(&decoder->text, MEMBER_TEXT - inflater->avail_out);
    }
    inflater->next_in = NULL;
    decoder->text.failed |= outcome == Z_MEM_ERROR;
    if (outcome == Z_STREAM_END)
        return MEMBER_WHOLE;
    return outcome == Z_BUF_ERROR ? MEMBER_TORN : MEMBER_BAD;
}

// The offset of the first gzip magic from `offset` on, or the size.
static size_t find_magic(const Decoder *decoder, size_t offset)
{
    uint32_t last_three = 0;
    fseeko(decoder->stream, (off_t)offset, SEEK_SET);
    for (int byte; offset < decoder->size && (byte = getc(decoder->stream)) != EOF; offset++) {
        last_three = (last_three << 8 | (uint32_t)byte) & 0xffffff;
        if (last_three == GZIP_MAGIC)
            return offset - 2;
    }
    return decoder->size;
}

static GmStatus parse_line(const Decoder *decoder, const char *line, GmError *error)
{
    JournalContent *content = decoder->content;
    if (strncmp(line, HEADER, strlen(HEADER)) != 0) {
        Record record;
        if (content->settings && record_parse(line, &record))
            return record_set_add(&content->set, &record) ? GM_OK : gm_fail_memory(error);
        content->damage++;
        return GM_OK;
    }
    char *rest;
    const long long version = strtoll(line + strlen(HEADER), &rest, 10);
    if (version > JOURNAL_VERSION)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: written in format version %lld, and this gridmill reads up to %d; "
                       "use a newer gridmill, or --fresh to put the state aside",
                       decoder->name, version, JOURNAL_VERSION);
    if (version < JOURNAL_OLDEST_VERSION || *rest != ' ') {
        content->damage++;
        return GM_OK;
    }
    free(content->settings);
    content->settings = strdup(rest + 1);
    return content->settings ? GM_OK : gm_fail_memory(error);
}

static GmStatus parse_member(Decoder *decoder, GmError *error)
{
    char *const end = decoder->text.data + decoder->text.size;
    decoder->content->text_size += decoder->text.size;
    GmStatus status = GM_OK;
    for (char *line = decoder->text.data, *newline; line < end && status == GM_OK;
         line = newline + 1) {
        newline = memchr(line, '\n', (size_t)(end - line));
        newline = newline ? newline : end;
        *newline = '\0';
        status = parse_line(decoder, line, error);
    }
    return status;
}

static GmStatus read_members(Decoder *decoder, GmError *error)
{
    JournalContent *content = decoder->content;
    GmStatus status = GM_OK;
    bool tail_is_torn = false;
    for (size_t at = 0; at < decoder->size && status == GM_OK;) {
        const MemberKind kind = inflate_member(decoder, at);
        if (decoder->text.failed)
            return gm_fail_memory(error);
        if (kind == MEMBER_WHOLE) {
            content->damage += at != content->whole_size;
            content->whole_size = at += decoder->inflater.total_in;
            status = parse_member(decoder, error);
        } else {
            tail_is_torn = at == content->whole_size ? kind == MEMBER_TORN : tail_is_torn;
            at = find_magic(decoder, at + 1);
        }
        // A failed read must not pass for a torn tail, which would be cut off.
        if (ferror(decoder->stream))
            return file_fail(error, decoder->name, "read");
    }
    if (content->whole_size < decoder->size && !tail_is_torn) {
        content->damage++;
        content->whole_size = decoder->size;
    }
    return status;
}

GmStatus journal_decode(const char *name, FILE *stream, size_t size, JournalContent *content,
                        GmError *error)
{
    *content = (JournalContent){0};
    Decoder decoder = {.name = name, .stream = stream, .size = size, .content = content};
    const GmStatus status = inflateInit2(&decoder.inflater, GZIP_WINDOW_BITS) == Z_OK
                                ? read_members(&decoder, error)
                                : gm_fail_memory(error);
    inflateEnd(&decoder.inflater);
    gm_buffer_free(&decoder.text);
    if (status == GM_OK)
        record_set_thin(&content->set);
    else
        journal_content_free(content);
    return status;
}

void journal_content_free(JournalContent *content)
{
    record_set_free(&content->set);
    free(content->settings);
    *content = (JournalContent){0};
}
