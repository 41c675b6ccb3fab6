#include "store/journal.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <stdatomic.h>
#include <unistd.h>

enum { STEPS_PER_ROUND = 3, JOBS = 4 };

static Journal journal;
static GmError error;

static void open_journal(void)
{
    journal_init(&journal, scratch_path("journal.gz").text);
    ck_assert_int_eq(journal_load(&journal, &error), GM_OK);
    ck_assert_int_eq(journal_begin(&journal, "settings", &error), GM_OK);
}

static void reopen_journal(void)
{
    ck_assert_int_eq(journal_flush(&journal, &error), GM_OK);
    journal_close(&journal);
    open_journal();
}

static void close_journal(void)
{
    journal_close(&journal);
}

static Record record_of(uint64_t seed, uint32_t step, RecordKind kind, uint32_t job)
{
    return (Record){.seed = seed,
                    .round = step / STEPS_PER_ROUND,
                    .step = step,
                    .kind = kind,
                    .job = job,
                    .payload = "payload"};
}

static void append(Record record)
{
    journal_append(&journal, &record);
}

static bool has(Record record)
{
    return record_span_find(record_set_find(&journal.earlier.set, record.subject), &record) != NULL;
}

START_TEST(compaction_keeps_the_states_of_each_seed_and_the_open_step)
{
    const uint32_t whole_steps = 2 * STEPS_PER_ROUND + 1;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        for (uint32_t step = 0; step <= whole_steps; step++) {
            for (uint32_t job = 0; job < JOBS; job++)
                append(record_of(seed, step, RECORD_JOB, job));
            if (step < whole_steps)
                append(record_of(seed, step, RECORD_STATE, 0));
        }
    }
    ck_assert_int_eq(journal_flush(&journal, &error), GM_OK);
    ck_assert_int_eq(journal_compact(&journal, &error), GM_OK);
    reopen_journal();

    ck_assert_uint_eq(journal.earlier.set.count, 2 * (whole_steps + JOBS));
    for (uint64_t seed = 1; seed <= 2; seed++) {
        ck_assert(has(record_of(seed, STEPS_PER_ROUND - 1, RECORD_STATE, 0)));
        ck_assert(has(record_of(seed, 2 * STEPS_PER_ROUND - 1, RECORD_STATE, 0)));
        ck_assert(has(record_of(seed, whole_steps - 1, RECORD_STATE, 0)));
        for (uint32_t job = 0; job < JOBS; job++)
            ck_assert(has(record_of(seed, whole_steps, RECORD_JOB, job)));
    }
}
END_TEST

static void *compact_until(void *over)
{
    GmError ignored;
    // The pause lets flushes in: a mutex is not fair.
    for (; !*(atomic_bool *)over; usleep(1000))
        if (journal_compact(&journal, &ignored) != GM_OK)
            return over;
    return NULL;
}

START_TEST(flushes_during_compaction_are_not_lost)
{
    enum { SEEDS = 40 };
    atomic_bool over = false;
    pthread_t compactor;
    ck_assert_int_eq(pthread_create(&compactor, NULL, compact_until, &over), 0);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        append(record_of(seed, 0, RECORD_STATE, 0));
        ck_assert_int_eq(journal_flush(&journal, &error), GM_OK);
        usleep(100);
    }
    over = true;
    void *failure;
    pthread_join(compactor, &failure);
    ck_assert_ptr_null(failure);
    reopen_journal();
    ck_assert_uint_eq(journal.earlier.set.count, SEEDS);
    ck_assert_uint_eq(journal.earlier.damage, 0);
}
END_TEST

START_TEST(a_torn_tail_is_cut_before_anything_follows_it)
{
    append(record_of(1, 0, RECORD_STATE, 0));
    reopen_journal();
    append(record_of(2, 0, RECORD_STATE, 0));
    reopen_journal();
    ck_assert_int_eq(truncate(journal.path.text, (off_t)journal.size - 5), 0);
    reopen_journal();
    append(record_of(3, 0, RECORD_STATE, 0));
    reopen_journal();

    ck_assert_uint_eq(journal.earlier.damage, 0);
    ck_assert_uint_eq(journal.earlier.set.count, 2);
    ck_assert(has(record_of(1, 0, RECORD_STATE, 0)) && has(record_of(3, 0, RECORD_STATE, 0)));
}
END_TEST

START_TEST(only_a_file_with_much_to_drop_is_bloated)
{
    enum { STEPS = 250000 };
    ck_assert_uint_eq(journal_compaction_due(&journal), 0);
    for (uint32_t step = 0; step < STEPS; step++)
        append(record_of(1, step, RECORD_JOB, 0));
    append(record_of(1, STEPS, RECORD_STATE, 0));
    ck_assert_int_eq(journal_flush(&journal, &error), GM_OK);
    ck_assert_uint_gt(journal_compaction_due(&journal), 0);
    // A run that begins on such a file compacts it at once.
    reopen_journal();
    ck_assert_uint_eq(journal_compaction_due(&journal), 0);
    ck_assert_uint_lt(journal.size, 1000);
    reopen_journal();
    ck_assert_uint_eq(journal.earlier.set.count, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, scratch_make, scratch_remove);
    tcase_add_checked_fixture(tests, open_journal, close_journal);
    tcase_add_test(tests, compaction_keeps_the_states_of_each_seed_and_the_open_step);
    tcase_add_test(tests, flushes_during_compaction_are_not_lost);
    tcase_add_test(tests, a_torn_tail_is_cut_before_anything_follows_it);
    tcase_add_test(tests, only_a_file_with_much_to_drop_is_bloated);
}
