#include "os/archive.h"
#include "store/journal_format.h"
#include "support/suite.h"

#include <string.h>

enum { MEMBERS = 5, RECORDS_PER_MEMBER = 3, RECORDS = MEMBERS * RECORDS_PER_MEMBER };

static const char *const PAYLOADS[] = {"", "one word", "gridmill-journal 9 is only a payload"};

static GmBuffer file;
static size_t member_end[MEMBERS];

static Record record_number(uint32_t number)
{
    return (Record){
        .subject = {number, ~(uint64_t)number},
        .revision = UINT64_MAX - number,
        .seed = INT64_MAX,
        .round = number / 2,
        .step = number,
        .kind = number % 2 ? RECORD_JOB : RECORD_STATE,
        .job = number % 2,
        .microseconds = 1000 + number,
        .standing = {7 * number, 8 * number},
        .payload = PAYLOADS[number % 3],
    };
}

static void make_file(void)
{
    for (uint32_t member = 0; member < MEMBERS; member++) {
        GmBuffer lines = {0};
        for (uint32_t i = 0; i < RECORDS_PER_MEMBER; i++) {
            const Record record = record_number(member * RECORDS_PER_MEMBER + i);
            record_format(&record, &lines);
        }
        journal_encode(member + 1 < MEMBERS ? "earlier" : "last settings", &lines, &file);
        member_end[member] = file.size;
        gm_buffer_free(&lines);
    }
}

static void free_file(void)
{
    gm_buffer_free(&file);
}

static GmStatus decode_file(size_t size, JournalContent *content, GmError *error)
{
    FILE *stream = fmemopen(file.data, file.size, "r");
    ck_assert_ptr_nonnull(stream);
    const GmStatus status = journal_decode("journal", stream, size, content, error);
    fclose(stream);
    return status;
}

// Decodes, and checks that whatever came back is a record that was written, to the last field.
static JournalContent decode(size_t size)
{
    JournalContent content;
    GmError error;
    ck_assert_int_eq(decode_file(size, &content, &error), GM_OK);
    for (const Record *found = content.set.records; found < content.set.records + content.set.count;
         found++) {
        const Record written = record_number(found->step);
        ck_assert(record_compare(found, &written) == 0 && found->round == written.round &&
                  found->microseconds == written.microseconds &&
                  found->standing.score == written.standing.score &&
                  found->standing.bound == written.standing.bound &&
                  strcmp(found->payload, written.payload) == 0);
    }
    return content;
}

static void append_member(const char *text)
{
    GmBuffer member = {0};
    gm_buffer_puts(&member, text);
    deflate_append(&member, DEFLATE_GZIP, &file);
    gm_buffer_free(&member);
}

START_TEST(a_whole_file_gives_everything_back)
{
    JournalContent content = decode(file.size);
    ck_assert_uint_eq(content.set.count, RECORDS);
    ck_assert_uint_eq(content.damage, 0);
    ck_assert_str_eq(content.settings, "last settings");
    const RecordSpan span = record_set_find(&content.set, record_number(4).subject);
    ck_assert(span.count == 1 && span.first->step == 4);
    ck_assert_uint_eq(record_set_find(&content.set, (Key){4, 4}).count, 0);
    journal_content_free(&content);
}
END_TEST

START_TEST(a_cut_at_any_byte_drops_only_the_torn_member)
{
    size_t whole = 0;
    for (size_t size = 0; size < file.size; size++) {
        whole += size == member_end[whole];
        JournalContent content = decode(size);
        ck_assert_uint_eq(content.set.count, whole * RECORDS_PER_MEMBER);
        ck_assert_uint_eq(content.whole_size, whole > 0 ? member_end[whole - 1] : 0);
        ck_assert_uint_eq(content.damage, 0);
        journal_content_free(&content);
    }
}
END_TEST

START_TEST(a_flip_of_any_bit_costs_at_most_its_own_member)
{
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        unsigned char *byte = (unsigned char *)&file.data[bit / 8];
        *byte ^= (unsigned char)(1 << bit % 8);
        JournalContent content = decode(file.size);
        *byte ^= (unsigned char)(1 << bit % 8);

        // Some bits, such as those of gzip's time stamp, mean nothing.
        const bool is_harmless = content.set.count == RECORDS && content.damage == 0;
        const bool looks_torn = content.whole_size == member_end[MEMBERS - 2];
        ck_assert(is_harmless || (content.set.count == RECORDS - RECORDS_PER_MEMBER &&
                                  (content.damage == 1 || looks_torn)));
        journal_content_free(&content);
    }
}
END_TEST

START_TEST(members_after_a_torn_one_are_found)
{
    file.size -= 20;
    const Record record = record_number(RECORDS);
    GmBuffer lines = {0};
    record_format(&record, &lines);
    journal_encode("after", &lines, &file);
    JournalContent content = decode(file.size);
    ck_assert_uint_eq(content.set.count, RECORDS - RECORDS_PER_MEMBER + 1);
    ck_assert_uint_eq(content.damage, 1);
    journal_content_free(&content);
    gm_buffer_free(&lines);
}
END_TEST

START_TEST(an_edited_line_is_dropped_despite_a_good_crc)
{
    const Record record = record_number(RECORDS + 1);
    GmBuffer text = {0};
    gm_buffer_puts(&text, "gridmill-journal 1 edited\n");
    record_format(&record, &text);
    text.data[text.size - 2] = 'x';
    append_member(text.data);
    JournalContent content = decode(file.size);
    ck_assert_uint_eq(content.set.count, RECORDS);
    ck_assert_uint_eq(content.damage, 1);
    journal_content_free(&content);
    gm_buffer_free(&text);
}
END_TEST

START_TEST(a_member_of_format_1_is_no_damage)
{
    const Record record = record_number(RECORDS);
    GmBuffer text = {0};
    gm_buffer_puts(&text, "gridmill-journal 1 old\n");
    record_format(&record, &text);
    append_member(text.data);
    JournalContent content = decode(file.size);
    ck_assert(content.set.count == RECORDS + 1 && content.damage == 0);
    journal_content_free(&content);
    gm_buffer_free(&text);
}
END_TEST

START_TEST(one_newer_member_refuses_the_file)
{
    append_member("gridmill-journal 3\nwhatever comes\n");
    JournalContent content;
    GmError error;
    ck_assert_int_eq(decode_file(file.size, &content, &error), GM_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "format version 3"));
}
END_TEST

START_TEST(much_text_is_split_so_that_damage_stays_small)
{
    enum { MANY = 5000 };
    GmBuffer lines = {0};
    for (uint32_t number = 0; number < MANY; number++) {
        const Record record = record_number(number);
        record_format(&record, &lines);
    }
    gm_buffer_clear(&file);
    journal_encode("many", &lines, &file);
    file.data[file.size / 2] ^= 1;
    JournalContent content = decode(file.size);
    ck_assert_uint_gt(content.set.count, MANY * 3 / 4);
    ck_assert_uint_lt(content.set.count, MANY);
    journal_content_free(&content);
    gm_buffer_free(&lines);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, make_file, free_file);
    tcase_add_test(tests, a_whole_file_gives_everything_back);
    tcase_add_test(tests, a_cut_at_any_byte_drops_only_the_torn_member);
    tcase_add_test(tests, a_flip_of_any_bit_costs_at_most_its_own_member);
    tcase_add_test(tests, members_after_a_torn_one_are_found);
    tcase_add_test(tests, an_edited_line_is_dropped_despite_a_good_crc);
    tcase_add_test(tests, a_member_of_format_1_is_no_damage);
    tcase_add_test(tests, one_newer_member_refuses_the_file);
    tcase_add_test(tests, much_text_is_split_so_that_damage_stays_small);
}
