#include "base/random.h"
#include "store/record_set.h"
#include "support/suite.h"

#include <string.h>

static RecordSet set;

static void free_set(void)
{
    record_set_free(&set);
}

static Record state_of(uint32_t round, int64_t score, int64_t bound, const char *payload)
{
    return (Record){.revision = 1,
                    .round = round,
                    .step = round,
                    .kind = RECORD_STATE,
                    .standing = {score, bound},
                    .payload = payload};
}

static void add(RecordSet *to, Record record)
{
    ck_assert(record_set_add(to, &record));
}

static size_t count_of(RecordKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < set.count; i++)
        count += set.records[i].kind == kind;
    return count;
}

START_TEST(it_grows_with_the_logarithm_of_the_rounds)
{
    const uint32_t doublings = (uint32_t)_i;
    const uint32_t rounds = (1U << doublings) + 1;
    char payload[1000] = "";
    memset(payload, 'x', sizeof payload - 1);
    for (uint32_t round = 0; round <= rounds; round++) {
        add(&set, state_of(round, round, 1000000, payload));
        ck_assert_uint_lt(set.bytes, 5 << 20);
    }
    record_set_thin(&set);
    // Round 0, the powers of two, and the latest.
    ck_assert_uint_eq(count_of(RECORD_STATE), 1 + (doublings + 1) + 1);
    ck_assert_uint_le(count_of(RECORD_MARK), 8 * doublings);
    ck_assert_uint_eq(set.records[set.count - 1].round, rounds);
}
END_TEST

START_TEST(a_state_that_beats_the_later_ones_stays)
{
    add(&set, state_of(17, 50, 90, "best score"));
    add(&set, state_of(19, 30, 60, "best bound"));
    add(&set, state_of(21, 30, 90, "beaten"));
    add(&set, state_of(23, 40, 80, "latest"));
    record_set_thin(&set);
    ck_assert_uint_eq(set.count, 3);
    for (size_t i = 0; i < set.count; i++)
        ck_assert_str_ne(set.records[i].payload, "beaten");
}
END_TEST

START_TEST(a_notice_withdraws_just_its_own_record)
{
    const KeyText key = key_text(key_of_text("false"));
    Record notice = state_of(5, 0, 0, key.text);
    notice.kind = RECORD_VOID;
    add(&set, notice);
    add(&set, state_of(5, 20, 20, "false"));
    add(&set, state_of(5, 10, 30, "true"));
    record_set_thin(&set);
    ck_assert(count_of(RECORD_VOID) == 1 && count_of(RECORD_STATE) == 1);
    ck_assert_str_eq(set.records[0].payload, "true");
}
END_TEST

static Record random_record(GmRandom *random)
{
    static const char *const PAYLOADS[] = {"a", "b", "c"};
    static const RecordKind KINDS[] = {RECORD_JOB, RECORD_STATE, RECORD_STATE, RECORD_GIVEN};
    const uint32_t quality = gm_random_below(random, 3);
    Record record = state_of(gm_random_below(random, 40), quality, 9, PAYLOADS[quality]);
    record.subject.low = gm_random_below(random, 2);
    record.seed = gm_random_below(random, 2);
    record.kind = KINDS[gm_random_below(random, 4)];
    if (record.kind == RECORD_GIVEN)
        record.revision = record.seed = record.round = record.step = 0;
    return record;
}

static void expect_same(const RecordSet *a, const RecordSet *b)
{
    ck_assert_uint_eq(a->count, b->count);
    for (size_t i = 0; i < a->count; i++)
        ck_assert_int_eq(record_compare(&a->records[i], &b->records[i]), 0);
}

START_TEST(neither_order_nor_repeats_change_it)
{
    enum { RECORDS = 60 };
    GmRandom random = {(uint64_t)_i};
    Record records[RECORDS];
    RecordSet other = {0};
    for (size_t i = 0; i < RECORDS; i++)
        add(&set, records[i] = random_record(&random));
    for (size_t i = 2 * RECORDS; i-- > 0;)
        add(&other, records[i % RECORDS]);
    record_set_thin(&set);
    record_set_thin(&other);
    expect_same(&set, &other);
    record_set_thin(&other);
    expect_same(&set, &other);
    record_set_free(&other);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_set);
    tcase_add_loop_test(tests, it_grows_with_the_logarithm_of_the_rounds, 12, 15);
    tcase_add_test(tests, a_state_that_beats_the_later_ones_stays);
    tcase_add_test(tests, a_notice_withdraws_just_its_own_record);
    tcase_add_loop_test(tests, neither_order_nor_repeats_change_it, 0, 50);
}
