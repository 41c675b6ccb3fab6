#include "store/record.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHECK_DIGITS = 8, CHECKED_FROM = CHECK_DIGITS + 1 };

static const char *const KIND_WORDS[RECORD_KINDS] = {
    [RECORD_JOB] = "job ",     [RECORD_MARK] = "mark ", [RECORD_STATE] = "state ",
    [RECORD_GIVEN] = "given ", [RECORD_KEPT] = "kept ", [RECORD_VOID] = "void ",
};

static uint32_t check_of(const char *text)
{
    return (uint32_t)key_of_text(text).low;
}

void record_format(const Record *record, GmBuffer *text)
{
    const size_t start = text->size;
    gm_buffer_printf(text, "%*s %s%s %016" PRIx64 " %" PRIu64 " %u %u %u ", CHECK_DIGITS, "",
                     KIND_WORDS[record->kind], key_text(record->subject).text, record->revision,
                     record->seed, record->round, record->step, record->job);
    gm_buffer_printf(text, "%" PRIu64 " %" PRId64 " %" PRId64 " ", record->microseconds,
                     record->standing.score, record->standing.bound);
    gm_buffer_puts(text, record->payload);
    if (text->failed)
        return;

    char *line = text->data + start;
    snprintf(line, CHECKED_FROM, "%08" PRIx32, check_of(line + CHECKED_FROM));
    line[CHECK_DIGITS] = ' ';
    gm_buffer_puts(text, "\n");
}

// Reads a number and the space after it. A failure sets *cursor to NULL, and later calls pass.
static uint64_t take_number(const char **cursor, int base, uint64_t largest)
{
    if (!*cursor)
        return 0;
    char *end;
    errno = 0;
    const uint64_t number = strtoull(*cursor, &end, base);
    const bool valid = isxdigit((unsigned char)**cursor) && errno == 0 && *end == ' ';
    *cursor = valid && number <= largest ? end + 1 : NULL;
    return number;
}

bool record_parse(const char *line, Record *record)
{
    const char *cursor = line;
    const uint64_t check = take_number(&cursor, 16, UINT32_MAX);
    if (!cursor || check != check_of(cursor))
        return false;

    const size_t word = strcspn(cursor, " ") + 1;
    record->kind = RECORD_JOB;
    while (record->kind < RECORD_KINDS && strncmp(cursor, KIND_WORDS[record->kind], word) != 0)
        record->kind++;
    if (record->kind == RECORD_KINDS || !key_parse(cursor + word, &record->subject) ||
        cursor[word + KEY_DIGITS] != ' ')
        return false;
    cursor += word + KEY_DIGITS + 1;

    record->revision = take_number(&cursor, 16, UINT64_MAX);
    record->seed = take_number(&cursor, 10, UINT64_MAX);
    record->round = (uint32_t)take_number(&cursor, 10, INT32_MAX);
    record->step = (uint32_t)take_number(&cursor, 10, INT32_MAX);
    record->job = (uint32_t)take_number(&cursor, 10, INT32_MAX);
    record->microseconds = take_number(&cursor, 10, INT64_MAX);
    record->standing.score = (int64_t)take_number(&cursor, 10, INT64_MAX);
    record->standing.bound = (int64_t)take_number(&cursor, 10, INT64_MAX);
    record->payload = cursor;
    return cursor != NULL;
}

static int compare_fields(const uint64_t *left, const uint64_t *right, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

int record_compare_work(const Record *a, const Record *b)
{
    const uint64_t left[] = {a->revision, a->seed, a->step, a->kind, a->job};
    const uint64_t right[] = {b->revision, b->seed, b->step, b->kind, b->job};
    const int order = key_compare(a->subject, b->subject);
    return order != 0 ? order : compare_fields(left, right, sizeof left / sizeof *left);
}

int record_compare(const Record *a, const Record *b)
{
    // Less is better for a bound, and for the time taken.
    const uint64_t left[] = {(uint64_t)a->standing.score, (uint64_t)b->standing.bound};
    const uint64_t right[] = {(uint64_t)b->standing.score, (uint64_t)a->standing.bound};
    int order = record_compare_work(a, b);
    if (order == 0)
        order = compare_fields(left, right, sizeof left / sizeof *left);
    if (order == 0)
        order = strcmp(a->payload, b->payload);
    return order != 0 ? order : compare_fields(&b->microseconds, &a->microseconds, 1);
}

bool record_same_search(const Record *a, const Record *b)
{
    return key_compare(a->subject, b->subject) == 0 && a->revision == b->revision &&
           a->seed == b->seed;
}
