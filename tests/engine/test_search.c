// Drives a toy puzzle whose state is a hash of every record folded, in order. Any job that is
// lost, repeated, run from the wrong state or folded out of turn changes the result.

#include "base/random.h"
#include "engine/workload.h"
#include "os/clock.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SUBJECTS = 5, STEPS_PER_ROUND = 3, EFFORT = 2 };

typedef struct {
    uint64_t subject;
    uint64_t seed;
    uint64_t hash;
    size_t offers;
    bool has_result;
} Toy;

static Engine engine;
static atomic_size_t jobs_begun;
static atomic_size_t jobs_done;
static size_t halt_at; // the job, from 1, during which the engine halts; 0 for none
static size_t padding; // of each job's record

static uint32_t toy_steps(uint32_t effort)
{
    return 1 + STEPS_PER_ROUND * effort;
}

static void *toy_create(const void *subject, uint64_t seed)
{
    Toy *toy = malloc(sizeof *toy);
    *toy = (Toy){.subject = *(const uint64_t *)subject, .seed = seed};
    return toy;
}

static bool toy_finished(const void *toy)
{
    return ((const Toy *)toy)->subject == 0 && ((const Toy *)toy)->has_result;
}

static uint32_t toy_jobs(const void *toy, uint32_t step)
{
    return step == 0 ? 1 : (uint32_t)(((const Toy *)toy)->subject + step) % 4;
}

static GmJobSize toy_job_size(const void *toy, uint32_t step, uint32_t job)
{
    (void)toy, (void)step;
    return (GmJobSize){.seconds = job};
}

static GmStatus toy_run(const void *state, uint32_t step, uint32_t job, const GmStop *stop,
                        GmBuffer *record, GmError *error)
{
    (void)error;
    const Toy *toy = state;
    if (++jobs_begun == halt_at)
        engine.halted = true;
    if (gm_stop_requested(stop))
        return GM_STOPPED;
    GmRandom random = {gm_random_mix(toy->hash + toy->subject, step > 0 ? toy->seed + job : 0)};
    gm_buffer_printf(record, "+%" PRIu64 " ", gm_random_next(&random));
    for (size_t i = 0; i < padding; i++)
        gm_buffer_append(record, &(char){(char)('!' + gm_random_below(&random, 90))}, 1);
    jobs_done++;
    return GM_OK;
}

static GmStatus toy_fold(void *state, const char *record, GmError *error)
{
    if (*record != '=' && *record != '+')
        return gm_fail(error, GM_BAD_INPUT, "no record of a toy");
    Toy *toy = state;
    toy->has_result = true;
    const uint64_t value = strtoull(record + 1, NULL, 10);
    toy->hash = *record == '=' ? value : gm_random_mix(toy->hash, value);
    return GM_OK;
}

static void toy_save(const void *toy, GmBuffer *record)
{
    gm_buffer_printf(record, "=%" PRIu64, ((const Toy *)toy)->hash);
}

static GmStanding toy_standing(const void *toy)
{
    return (GmStanding){.score = ((const Toy *)toy)->has_result};
}

static GmStatus toy_offer(void *toy, const char *record, GmError *error)
{
    (void)record, (void)error;
    ((Toy *)toy)->offers++;
    return GM_OK;
}

static const GmSearchKind TOY_KIND = {
    .scoring = GM_NO_SCORES,
    .first_seeded_round = 1,
    .steps = toy_steps,
    .create = toy_create,
    .destroy = free,
    .finished = toy_finished,
    .jobs = toy_jobs,
    .job_size = toy_job_size,
    .run = toy_run,
    .fold = toy_fold,
    .save = toy_save,
    .standing = toy_standing,
    .offer = toy_offer,
};

static const Settings USUAL = {.seed = 1, .effort = EFFORT, .shard = {1, 1}};

typedef struct {
    uint64_t hash; // of all the subjects' results
    size_t jobs;
    size_t usable;
    size_t offers;
} Outcome;

// The loop of <gridmill/job.h>, with no engine at all.
static Outcome plain_outcome(Settings settings)
{
    Outcome outcome = {.usable = SUBJECTS};
    jobs_done = 0;
    for (uint64_t subject = 0; subject < SUBJECTS; subject++) {
        Toy toy = {.subject = subject, .seed = settings.seed};
        for (uint32_t step = 0; step < (subject == 0 ? 1 : toy_steps(settings.effort)); step++) {
            const Toy before = toy;
            for (uint32_t job = 0; job < toy_jobs(&before, step); job++) {
                GmBuffer record = {0};
                toy_run(&before, step, job, NULL, &record, NULL);
                toy_fold(&toy, gm_buffer_text(&record), NULL);
                gm_buffer_free(&record);
            }
        }
        outcome.hash = gm_random_mix(outcome.hash, toy.hash);
    }
    outcome.jobs = jobs_done;
    return outcome;
}

static void begin_journal(Journal *journal, const char *name)
{
    GmError error;
    journal_init(journal, scratch_path(name).text);
    ck_assert_int_eq(journal_load(journal, &error), GM_OK);
    ck_assert_int_eq(journal_begin(journal, "toy", &error), GM_OK);
}

static Outcome run_engine(const char *journal_name, Settings settings, uint32_t workers)
{
    static const uint64_t NUMBERS[SUBJECTS] = {0, 1, 2, 3, 4};
    Journal journal;
    begin_journal(&journal, journal_name);
    Proofs proofs;
    GmError error;
    ck_assert_int_eq(proofs_load(&proofs, NULL, &error), GM_OK);
    engine_init(&engine, workers, 0, NULL);
    Workload workload = {&engine, "toy", "toys", &TOY_KIND, &journal, settings, .proofs = &proofs};
    workload_init(&workload);
    jobs_begun = jobs_done = 0;

    Goal goal = {0};
    workload_add_goal(&workload, &goal);
    Search *searches[SUBJECTS];
    for (uint64_t i = 0; i < SUBJECTS; i++) {
        const Subject subject = {.key = {i, i}, .data = &NUMBERS[i], .seconds = 1};
        searches[i] = workload_need(&workload, &subject, &goal);
        ck_assert_ptr_eq(workload_need(&workload, &subject, &goal), searches[i]);
    }
    workload_start(&workload);
    engine_run(&engine);
    ck_assert_int_eq(workload_save(&workload, &error), GM_OK);
    engine_run(&engine); // for a compaction
    ck_assert(!engine.failed);

    Outcome outcome = {.jobs = jobs_done};
    for (size_t i = 0; i < SUBJECTS; i++) {
        const Toy *toy = searches[i]->state;
        outcome.hash = gm_random_mix(outcome.hash, toy->hash);
        outcome.offers += toy->offers;
        outcome.usable += search_view(searches[i]).has_result &&
                          (searches[i]->is_ours || search_view(searches[i]).complete);
    }
    workload_free(&workload);
    engine_free(&engine);
    proofs_close(&proofs);
    journal_close(&journal);
    return outcome;
}

static void expect(Outcome actual, Outcome plain, size_t jobs)
{
    ck_assert_uint_eq(actual.hash, plain.hash);
    ck_assert_uint_eq(actual.usable, SUBJECTS);
    ck_assert_uint_eq(actual.jobs, jobs);
}

START_TEST(any_number_of_workers_runs_each_job_once)
{
    const Outcome plain = plain_outcome(USUAL);
    expect(run_engine("journal", USUAL, (uint32_t)_i), plain, plain.jobs);
    expect(run_engine("journal", USUAL, (uint32_t)_i), plain, 0);
}
END_TEST

START_TEST(a_stop_in_any_job_loses_no_other)
{
    const Outcome plain = plain_outcome(USUAL);
    for (size_t job = 1; job <= plain.jobs; job++) {
        const Path name = path_of("journal %zu", job);
        halt_at = job;
        const Outcome stopped = run_engine(name.text, USUAL, (uint32_t)_i);
        ck_assert_uint_lt(stopped.jobs, plain.jobs);
        halt_at = 0;
        expect(run_engine(name.text, USUAL, 3), plain, plain.jobs - stopped.jobs);
    }
}
END_TEST

START_TEST(more_effort_goes_on_and_less_keeps_what_more_found)
{
    Settings more = USUAL;
    more.effort = EFFORT + 3;
    const Outcome plain = plain_outcome(USUAL);
    const Outcome plain_more = plain_outcome(more);
    run_engine("journal", USUAL, 2);
    expect(run_engine("journal", more, 2), plain_more, plain_more.jobs - plain.jobs);
    expect(run_engine("journal", USUAL, 2), plain_more, 0);
}
END_TEST

START_TEST(another_seed_shares_only_the_unseeded_round)
{
    Settings other = USUAL;
    other.seed = 99;
    const Outcome plain = plain_outcome(USUAL);
    const Outcome plain_other = plain_outcome(other);
    ck_assert_uint_ne(plain.hash, plain_other.hash);
    run_engine("journal", USUAL, 2);
    expect(run_engine("journal", other, 2), plain_other, plain_other.jobs - SUBJECTS);
    expect(run_engine("journal", USUAL, 2), plain, 0);
}
END_TEST

START_TEST(another_revision_is_offered_but_never_folded)
{
    Settings next = USUAL;
    next.revision++;
    const Outcome plain = plain_outcome(USUAL);
    ck_assert_uint_eq(run_engine("journal", USUAL, 2).offers, 0);
    const Outcome outcome = run_engine("journal", next, 2);
    expect(outcome, plain, plain.jobs);
    ck_assert_uint_gt(outcome.offers, 0);
}
END_TEST

START_TEST(shards_do_every_job_once_between_them)
{
    const Outcome plain = plain_outcome(USUAL);
    Settings settings = USUAL;
    size_t jobs = 0;
    for (uint32_t index = 1; index <= (uint32_t)_i; index++) {
        settings.shard = (Shard){index, (uint32_t)_i};
        const Outcome alone = run_engine(path_of("shard %u", index).text, settings, 2);
        ck_assert_uint_le(alone.usable, (SUBJECTS - 1) / settings.shard.count + 1);
        ck_assert_uint_eq(run_engine("joint", settings, 2).jobs, alone.jobs);
        jobs += alone.jobs;
    }
    ck_assert_uint_eq(jobs, plain.jobs);
    settings.mode = MODE_MERGE;
    expect(run_engine("joint", settings, 2), plain, 0);
}
END_TEST

START_TEST(a_bloated_journal_is_compacted_and_serves_every_effort)
{
    padding = 1 << 17;
    const Outcome plain = plain_outcome(USUAL);
    run_engine("journal", USUAL, 2);
    expect(run_engine("journal", USUAL, 2), plain, 0);

    GmBuffer bytes = {0};
    GmError error;
    ck_assert_int_eq(file_read(scratch_path("journal").text, &bytes, &error), GM_OK);
    ck_assert_uint_lt(bytes.size, plain.jobs * padding / 2);
    gm_buffer_free(&bytes);
    for (Settings settings = USUAL; settings.effort-- > 0;) {
        expect(run_engine("journal", settings, 2), plain, 0);
    }
}
END_TEST

START_TEST(a_stored_job_that_fails_its_check_is_redone)
{
    Journal journal;
    GmError error;
    begin_journal(&journal, "journal");
    journal_append(&journal, &(Record){.subject = {2, 2},
                                       .seed = 1,
                                       .round = 1,
                                       .step = 1,
                                       .kind = RECORD_JOB,
                                       .job = 1,
                                       .payload = "nonsense"});
    ck_assert_int_eq(journal_flush(&journal, &error), GM_OK);
    journal_close(&journal);

    const Outcome plain = plain_outcome(USUAL);
    expect(run_engine("journal", USUAL, 2), plain, plain.jobs);
}
END_TEST

START_TEST(full_marks_without_gain_get_less_than_a_tenth_of_a_time_limit)
{
    engine_init(&engine, 1, 60, NULL);
    Workload workload = {&engine, .kind = &(GmSearchKind){.scoring = GM_BEST_SCORE_COUNTS}};
    workload_init(&workload);
    Goal goal = {0};
    workload_add_goal(&workload, &goal);
    const double *weight = &engine.scheduler.lanes[0].weight;
    workload_weigh(&workload);
    ck_assert_double_eq(*weight, 1);
    goal.is_reached = true;
    workload_weigh(&workload);
    ck_assert(*weight > 0 && *weight / (*weight + 1) < 0.1);
    goal.gained_at = clock_wall();
    workload_weigh(&workload);
    ck_assert_double_eq(*weight, 1);
    workload_free(&workload);
    engine_free(&engine);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, scratch_make, scratch_remove);
    tcase_add_loop_test(tests, any_number_of_workers_runs_each_job_once, 1, 8);
    tcase_add_loop_test(tests, a_stop_in_any_job_loses_no_other, 1, 4);
    tcase_add_test(tests, more_effort_goes_on_and_less_keeps_what_more_found);
    tcase_add_test(tests, a_stored_job_that_fails_its_check_is_redone);
    tcase_add_test(tests, full_marks_without_gain_get_less_than_a_tenth_of_a_time_limit);
    tcase_add_test(tests, another_seed_shares_only_the_unseeded_round);
    tcase_add_test(tests, another_revision_is_offered_but_never_folded);
    tcase_add_loop_test(tests, shards_do_every_job_once_between_them, 2, 8);
    tcase_add_test(tests, a_bloated_journal_is_compacted_and_serves_every_effort);
}
