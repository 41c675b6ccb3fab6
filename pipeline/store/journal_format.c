#include "store/journal_format.h"

#include "os/deflate.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    // A member ends at the first newline past this much text: the most that a bad byte can cost.
    MEMBER_TEXT = 1 << 16,
    // Far above the longest record. A member that inflates further is not ours.
    LARGEST_MEMBER_TEXT = 1 << 28,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
};

static const char HEADER[] = "gridmill-journal ";
static const char GZIP_MAGIC[] = {0x1f, (char)0x8b, Z_DEFLATED};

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

typedef enum { MEMBER_WHOLE, MEMBER_TORN, MEMBER_BAD } MemberKind;

// Appends the text of the member at `bytes` and gives its size, if it is whole.
static MemberKind inflate_member(z_stream *stream, const char *bytes, size_t *size, GmBuffer *text)
{
    inflateReset(stream);
    stream->next_in = (const Bytef *)bytes;
    stream->avail_in = *size < UINT_MAX ? (uInt)*size : UINT_MAX;
    int outcome = Z_OK;
    while (outcome == Z_OK && stream->total_out < LARGEST_MEMBER_TEXT) {
        stream->next_out = (Bytef *)gm_buffer_reserve(text, MEMBER_TEXT);
        if (!stream->next_out)
            return MEMBER_BAD;
        stream->avail_out = MEMBER_TEXT;
        outcome = inflate(stream, Z_NO_FLUSH);
        gm_buffer_commit(text, MEMBER_TEXT - stream->avail_out);
    }
    text->failed |= outcome == Z_MEM_ERROR;
    *size = stream->total_in;
    if (outcome == Z_STREAM_END)
        return MEMBER_WHOLE;
    return outcome == Z_BUF_ERROR ? MEMBER_TORN : MEMBER_BAD;
}

// Gathers the text of all whole members.
static void inflate_members(const char *bytes, size_t size, JournalContent *content)
{
    GmBuffer *text = &content->text;
    z_stream stream = {0};
    text->failed = inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK;
    bool tail_is_torn = false;
    for (size_t at = 0; at < size && !text->failed;) {
        const size_t text_before = text->size;
        size_t member_size = size - at;
        const MemberKind kind = inflate_member(&stream, bytes + at, &member_size, text);
        if (kind == MEMBER_WHOLE) {
            content->damage += at != content->whole_size;
            content->whole_size = at += member_size;
            continue;
        }
        text->size = text_before;
        if (at == content->whole_size)
            tail_is_torn = kind == MEMBER_TORN;
        const char *next = memmem(bytes + at + 1, size - at - 1, GZIP_MAGIC, sizeof GZIP_MAGIC);
        at = next ? (size_t)(next - bytes) : size;
    }
    inflateEnd(&stream);
    if (content->whole_size < size && !tail_is_torn) {
        content->damage++;
        content->whole_size = size;
    }
}

static GmStatus parse_line(const char *name, const char *line, JournalContent *content,
                           GmError *error)
{
    if (strncmp(line, HEADER, strlen(HEADER)) != 0) {
        if (content->settings && record_parse(line, &content->records[content->count]))
            content->count++;
        else
            content->damage++;
        return GM_OK;
    }
    char *rest;
    const long long version = strtoll(line + strlen(HEADER), &rest, 10);
    if (version > JOURNAL_VERSION)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: written in format version %lld, and this gridmill reads up to %d; "
                       "use a newer gridmill, or --fresh to put the state aside",
                       name, version, JOURNAL_VERSION);
    if (version == JOURNAL_VERSION && *rest == ' ')
        content->settings = rest + 1;
    else
        content->damage++;
    return GM_OK;
}

static GmStatus parse_lines(const char *name, JournalContent *content, GmError *error)
{
    if (content->text.size == 0)
        return GM_OK;
    char *const end = content->text.data + content->text.size;
    size_t room = 0;
    GmStatus status = GM_OK;
    for (char *line = content->text.data, *newline; line < end && status == GM_OK;
         line = newline + 1) {
        if (content->count == room) {
            room = 2 * room + 64;
            Record *records = reallocarray(content->records, room, sizeof *records);
            if (!records)
                return gm_fail_memory(error);
            content->records = records;
        }
        newline = memchr(line, '\n', (size_t)(end - line));
        newline = newline ? newline : end;
        *newline = '\0';
        status = parse_line(name, line, content, error);
    }
    return status;
}

// Of two records of the same work, the later line comes first, and is the one that stays.
static int compare_records(const void *left, const void *right)
{
    const Record *a = left;
    const Record *b = right;
    const int order = record_compare(a, b);
    return order != 0 ? order : (a->payload < b->payload) - (a->payload > b->payload);
}

static void sort_records(JournalContent *content)
{
    if (content->count == 0)
        return;
    Record *records = content->records;
    qsort(records, content->count, sizeof *records, compare_records);
    size_t kept = 1;
    for (size_t i = 1; i < content->count; i++)
        if (record_compare(&records[kept - 1], &records[i]) != 0)
            records[kept++] = records[i];
    content->count = kept;
}

GmStatus journal_decode(const char *name, const void *bytes, size_t size, JournalContent *content,
                        GmError *error)
{
    *content = (JournalContent){0};
    inflate_members(bytes, size, content);
    const GmStatus status =
        content->text.failed ? gm_fail_memory(error) : parse_lines(name, content, error);
    if (status == GM_OK)
        sort_records(content);
    else
        journal_content_free(content);
    return status;
}

void journal_content_free(JournalContent *content)
{
    gm_buffer_free(&content->text);
    free(content->records);
    *content = (JournalContent){0};
}

const Record *journal_content_find(const JournalContent *content, Key subject, size_t *count)
{
    size_t first = 0;
    for (size_t beyond = content->count; first < beyond;) {
        const size_t middle = first + (beyond - first) / 2;
        if (key_compare(content->records[middle].subject, subject) < 0)
            first = middle + 1;
        else
            beyond = middle;
    }
    *count = 0;
    while (first + *count < content->count &&
           key_compare(content->records[first + *count].subject, subject) == 0)
        ++*count;
    return *count > 0 ? &content->records[first] : NULL;
}
