// The journal reader, on raw bytes and on the same bytes as a member's text. Whatever it accepts
// is in order, and comes back the same from its own encoding.
#include "fuzz/fuzz.h"
#include "store/journal_format.h"

#include <string.h>

void fuzz_sample(GmBuffer *sample)
{
    GmBuffer lines = {0};
    for (uint32_t step = 0; step < 4; step++) {
        const Record record = {
            .subject = key_of(&step, step % 2),
            .step = step,
            .kind = step < 2 ? RECORD_JOB : RECORD_STATE,
            .standing = {29, 30},
            .payload = "a payload",
        };
        record_format(&record, &lines);
    }
    // Both readings get something valid: text first, then two members.
    gm_buffer_printf(sample, "gridmill-journal %d seed=1\n%s", JOURNAL_VERSION, lines.data);
    journal_encode("seed=1", &lines, sample);
    journal_encode("seed=2", &lines, sample);
    gm_buffer_free(&lines);
}

static GmBuffer lines_of(const JournalContent *content)
{
    GmBuffer lines = {0};
    for (size_t i = 0; i < content->set.count; i++) {
        fuzz_require(i == 0 ||
                         record_compare(&content->set.records[i - 1], &content->set.records[i]) < 0,
                     "the records are out of order");
        record_format(&content->set.records[i], &lines);
    }
    return lines;
}

static GmStatus decode(const char *bytes, size_t size, JournalContent *content, GmError *error)
{
    FILE *stream = size > 0 ? fmemopen((char *)bytes, size, "r") : fmemopen(NULL, 1, "w+");
    fuzz_require(stream != NULL, "no stream");
    const GmStatus status = journal_decode("journal", stream, size, content, error);
    fclose(stream);
    return status;
}

static void check_round_trip(const JournalContent *content)
{
    GmBuffer lines = lines_of(content);
    GmBuffer bytes = {0};
    journal_encode("seed=1", &lines, &bytes);
    JournalContent copy;
    GmError error;
    fuzz_require(decode(bytes.data, bytes.size, &copy, &error) == GM_OK, error.message);
    GmBuffer again = lines_of(&copy);
    fuzz_require(copy.damage == 0 && fuzz_equal(&lines, &again), "the records come back different");
    journal_content_free(&copy);
    gm_buffer_free(&again);
    gm_buffer_free(&bytes);
    gm_buffer_free(&lines);
}

static void read_journal(const char *bytes, size_t size)
{
    JournalContent content;
    GmError error;
    if (decode(bytes, size, &content, &error) == GM_OK) {
        fuzz_require(content.whole_size <= size, "the whole part is longer than the file");
        check_round_trip(&content);
    } else {
        fuzz_require(strstr(error.message, "newer"), error.message);
    }
    journal_content_free(&content);
}

void fuzz_one(const char *input, size_t size)
{
    read_journal(input, size);
    GmBuffer member = {0};
    fuzz_gzip(input, size, &member);
    read_journal(member.data, member.size);
    gm_buffer_free(&member);
}
