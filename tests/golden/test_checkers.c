// The records and answers of checkers, as release 1.0 made them. Whatever changes one of these
// must also raise GM_CHECKERS_REVISION.
#include "support/expect.h"

#include <zlib.h>

static const GmSearchKind *kind(void)
{
    return gm_checkers_search_kind();
}

static uLong checksum(const GmBuffer *text)
{
    return crc32_z(0, (const Bytef *)text->data, text->size);
}

// The search is only good for reading its answer, as its board is gone.
static void *solve_file(const char *name, GmBuffer *record)
{
    GmBuffer text = read_source_file(name);
    GmCheckersBoard board = checkers_board_of(text.data);
    GmError error;
    void *search = kind()->create(&board, 1);
    ck_assert(!kind()->finished(search));
    ck_assert_int_eq(kind()->run(search, 0, 0, NULL, record, &error), GM_OK);
    ck_assert_int_eq(gm_search_advance(kind(), search, 1, NULL, &error), GM_OK);
    ck_assert(kind()->finished(search));
    ck_assert_int_eq(kind()->fold(search, "0 0 33", &error), GM_BAD_INPUT);

    gm_buffer_clear(&text);
    kind()->save(search, &text);
    ck_assert_msg(strcmp(text.data, record->data) == 0, "the state differs from the job's record");
    gm_checkers_board_free(&board);
    gm_buffer_free(&text);
    return search;
}

START_TEST(the_revision_is_the_released_one)
{
    GmBuffer name = {0};
    kind()->revision(&name);
    ck_assert_str_eq(name.data, "checkers 1");
    gm_buffer_free(&name);
}
END_TEST

static const ReaderCase small_boards[] = {
    {"inputs/checkers/example.in", "7 2 793"},
    {"tests/checkers/cases/king_blocks.in", "impossible"},
};

START_TEST(a_small_board_gets_its_released_record)
{
    GmBuffer record = {0};
    kind()->destroy(solve_file(small_boards[_i].input, &record));
    ck_assert_str_eq(record.data, small_boards[_i].expected);
    gm_buffer_free(&record);
}
END_TEST

START_TEST(a_large_board_gets_its_released_record_and_answer)
{
    GmBuffer text = {0};
    void *search = solve_file("inputs/checkers/whirlpool.in", &text);
    ck_assert_uint_eq(checksum(&text), 0xb4e96326);
    gm_buffer_clear(&text);
    gm_checkers_path_format(gm_checkers_search_path(search), &text);
    ck_assert_uint_eq(checksum(&text), 0xf3261cfa);
    kind()->destroy(search);
    gm_buffer_free(&text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_revision_is_the_released_one);
    tcase_add_loop_test(tests, a_small_board_gets_its_released_record, 0, COUNT_OF(small_boards));
    tcase_add_test(tests, a_large_board_gets_its_released_record_and_answer);
}
