// Brings the outputs up to date. It is the same chain of chores during the searches and after:
//
//     update each answer --> compress the unchanged --> pack the zip --> summary and report
//
// One chain is under way at most. Beside it, an answer that has no file yet is written as soon as
// its searches end, which leaves the last chain little to do.
#include "run/run.h"

#include "os/clock.h"
#include "os/signals.h"

#include <math.h>
#include <stdlib.h>

// The outputs follow a gain within 30 seconds. The first time is sooner, so that there are some.
static const double FIRST_PUBLISHING_SECONDS = 5;
static const double PUBLISHING_SECONDS = 20;
// The share of the workers' time that publishing may take. Only huge boards make it wait longer.
static const double PUBLISHING_SHARE = 0.02;
// An answer that closes sooner has all its bounds checked in one go, which costs less.
static const double REVIEW_SECONDS = 10;
// Of a time limit, what is kept back for certifying the bounds that stay open.
static const double CERTIFYING_SHARE = 0.2;

static Scheduler *scheduler_of(const Stage *stage)
{
    return &stage->workload.engine->scheduler;
}

static bool changes_answers(const Stage *stage)
{
    return stage->settings.mode != MODE_CERTIFY;
}

// ---- An answer ----

static bool is_packed(const Answer *answer)
{
    return answer->packed.packed.size > 0 && key_equal(answer->packed_bytes, answer->bytes);
}

static void after_searches(void *context)
{
    Answer *answer = context;
    if (answer->stage->puzzle->review)
        answer->stage->puzzle->review(answer, true);
    pthread_mutex_lock(&answer->mutex);
    if (answer->file == FILE_ABSENT && changes_answers(answer->stage))
        answer_update(answer, false);
    pthread_mutex_unlock(&answer->mutex);
}

static void end_turn(Answer *answer)
{
    pthread_mutex_unlock(&answer->mutex);
    scheduler_release(scheduler_of(answer->stage), &answer->stage->task);
}

static void update_in_turn(Answer *answer)
{
    pthread_mutex_lock(&answer->mutex);
    answer_update(answer, true);
    end_turn(answer);
}

static void compress_in_turn(Answer *answer)
{
    pthread_mutex_lock(&answer->mutex);
    if (answer->file == FILE_VALID && !is_packed(answer)) {
        GmBuffer text = {0};
        GmError error;
        GmStatus status = file_read(answer_path(answer).text, &text, &error);
        if (status == GM_OK)
            status = answer_compress(answer, &text, &error);
        gm_buffer_free(&text);
        answer_report(answer, status, &error);
    }
    end_turn(answer);
}

// ---- A stage's results ----

static void add_item(const Stage *stage, const InputFile *input, bool is_answered, json_t *list,
                     json_t *details)
{
    json_t *item = json_pack("{s:s, s:o, s:b}", "stage", stage->puzzle->name, "name",
                             json_text(input ? input->name : "best"), "answered", is_answered);
    json_object_update_new(item, details);
    json_array_append_new(list, item);
}

// Returns whether it has a valid file.
static bool add_answer(Answer *answer, json_t *results)
{
    json_t *name = json_text(answer_name(answer).text);
    pthread_mutex_lock(&answer->mutex);
    const bool is_answered = answer->file == FILE_VALID;
    if (answer->is_described)
        json_array_append(json_object_get(results, "answers"), name);
    if (answer->is_described && answer->is_stale)
        json_object_set_new(json_object_get(results, "stale"), json_string_value(name),
                            json_true());
    if (answer->left > 0 && !answer_has_failed(answer))
        add_item(answer->stage, answer->input, is_answered, json_object_get(results, "left"),
                 json_pack("{s:I, s:I}", "left", (json_int_t)answer->left, "total",
                           (json_int_t)answer->search_count));
    pthread_mutex_unlock(&answer->mutex);
    json_decref(name);
    return is_answered;
}

// As the manifest holds them.
static json_t *results_of(Stage *stage)
{
    json_t *results =
        json_pack("{s:[], s:{}, s:[], s:[], s:b}", "answers", "stale", "left", "errors", "starved",
                  stage->is_closing && workload_is_starved(&stage->workload));
    for (size_t i = 0; i <= stage->inputs.count; i++) {
        const InputFile *input = i < stage->inputs.count ? &stage->inputs.files[i] : NULL;
        Answer *answer = stage->puzzle->files ? (input ? NULL : stage->answers)
                                              : (input ? &stage->answers[i] : NULL);
        const bool is_answered = answer && add_answer(answer, results);
        json_t *failure = stage->failures[i];
        if (failure)
            add_item(stage, input, is_answered, json_object_get(results, "errors"),
                     json_pack("{s:O}", "message", failure));
    }
    return results;
}

// ---- A stage's zip ----

// What belongs in it at one moment.
typedef struct {
    size_t valid;
    Key source;            // of their names and bytes
    ArchiveEntry *entries; // of those that are compressed; for free()
    size_t ready;
} Contents;

static Contents contents_of(Stage *stage)
{
    Contents contents = {.entries = allocate(stage->answer_count, sizeof(ArchiveEntry))};
    for (size_t i = 0; stage->archive_names && i < stage->answer_count; i++) {
        Answer *answer = &stage->answers[i];
        const char *name = stage->archive_names[i];
        pthread_mutex_lock(&answer->mutex);
        if (answer->file == FILE_VALID) {
            contents.valid++;
            contents.source = key_join(contents.source, key_join(key_of_text(name), answer->bytes));
        }
        if (answer->file == FILE_VALID && is_packed(answer)) {
            contents.entries[contents.ready] = answer->packed;
            contents.entries[contents.ready++].name = name;
        }
        pthread_mutex_unlock(&answer->mutex);
    }
    return contents;
}

// This may read the whole zip.
static bool zip_is_behind(Stage *stage, const Contents *contents)
{
    const char *archive = stage->puzzle->archive;
    if (!stage->archive_names)
        return false;
    return contents->valid > 0
               ? !output_is_current(stage->manifest, stage_name(stage, archive).text,
                                    &contents->source)
               : file_exists(stage_path(stage, archive).text);
}

// If an answer could not be compressed, the zip stays as it is rather than shrink.
static GmStatus pack(Stage *stage, const Contents *contents, bool has_errors, GmError *error)
{
    const char *archive = stage->puzzle->archive;
    if (contents->valid == 0 && stage->is_closing && !has_errors)
        return output_retire(stage->manifest, stage_name(stage, archive).text,
                             "no input has an answer now", error);
    if (contents->valid == 0 || contents->ready < contents->valid)
        return GM_OK;
    GmBuffer zip = {0};
    archive_pack(contents->entries, contents->ready, &zip);
    const GmStatus status = stage_write(stage, archive, &zip, &contents->source, error);
    gm_buffer_free(&zip);
    return status;
}

// ---- A stage ----

static void report(Stage *stage, GmStatus status, const GmError *error)
{
    if (!engine_is_failure(status, stage->is_closing) ||
        (stage->has_failed_to_publish && !stage->is_closing))
        return;
    stage->has_failed_to_publish = true;
    engine_fail(stage->workload.engine, error);
}

static void finish_stage(void *context)
{
    Stage *stage = context;
    GmError error;
    if (!stage->puzzle->files && changes_answers(stage))
        report(stage, stage_retire_orphans(stage, "", ANSWER_SUFFIX, &error), &error);
    if (stage->is_closing && stage->puzzle->close)
        report(stage, stage->puzzle->close(stage, &error), &error);
    json_t *results = results_of(stage);
    const bool has_errors = json_array_size(json_object_get(results, "errors")) > 0;
    const Contents contents = contents_of(stage);
    if (zip_is_behind(stage, &contents))
        report(stage, pack(stage, &contents, has_errors, &error), &error);
    free(contents.entries);
    if (atomic_exchange(&stage->needs_sync, false))
        report(stage, folder_sync(stage_path(stage, "").text, &error), &error);
    report(stage,
           manifest_set_of_stage(stage->manifest, stage->puzzle->name, "results", results,
                                 FILE_DISPOSABLE, &error),
           &error);
    scheduler_release(scheduler_of(stage), stage->after);
}

// Has `act` called for each answer, unless it is NULL, and `then` for the stage.
static void queue_step(Stage *stage, const char *label, void (*act)(Answer *), void (*then)(void *))
{
    stage->task =
        (Task){then, stage, "pack", stage->workload.lane, .is_urgent = !stage->is_closing};
    scheduler_prepare(scheduler_of(stage), &stage->task);
    for (size_t i = 0; act && i < stage->answer_count; i++)
        answer_queue(&stage->answers[i], label, act, &stage->task);
    scheduler_release(scheduler_of(stage), &stage->task);
}

static void compress_if_needed(void *context)
{
    Stage *stage = context;
    const Contents contents = contents_of(stage);
    const bool is_needed = contents.ready < contents.valid && zip_is_behind(stage, &contents);
    free(contents.entries);
    queue_step(stage, "compress", is_needed ? compress_in_turn : NULL, finish_stage);
}

// ---- The run ----

static void finish_publishing(void *context)
{
    Run *run = context;
    GmError error;
    if (run->publishing.is_urgent && summary_write(run, true, &error) == GM_IO_FAILURE &&
        !run->has_failed_to_publish) {
        engine_fail(&run->engine, &error);
        run->has_failed_to_publish = true;
    }
    pthread_mutex_lock(&run->mutex);
    run->is_publishing = false;
    pthread_mutex_unlock(&run->mutex);
}

static void queue_publishing(Run *run, bool is_last)
{
    Scheduler *scheduler = &run->engine.scheduler;
    run->publishing = (Task){finish_publishing, run, "summary", .is_urgent = !is_last};
    scheduler_prepare(scheduler, &run->publishing);
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        if (stage->answer_count == 0)
            continue;
        stage->is_closing = is_last;
        stage->after = &run->publishing;
        scheduler_hold(stage->after);
        queue_step(stage, "publish", update_in_turn, compress_if_needed);
    }
    scheduler_release(scheduler, &run->publishing);
}

static double next_publishing(const Run *run)
{
    if (run->publishings == 0)
        return run->published_at + FIRST_PUBLISHING_SECONDS;
    // The first time writes everything, which has to be done once anyway.
    const double cost = run->publishings > 1
                            ? (double)(run->engine.scheduler.urgent_us - run->publishing_us) / 1e6
                            : 0;
    return run->published_at +
           fmax(PUBLISHING_SECONDS, cost / PUBLISHING_SHARE / run->engine.workers);
}

static double next_review(const Run *run)
{
    return clock_wall() + fmin(REVIEW_SECONDS, engine_seconds_left(&run->engine) / 2);
}

static void review_open_answers(Run *run)
{
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++)
        for (size_t i = 0; stage->puzzle->review && i < stage->answer_count; i++)
            if (stage->answers[i].is_loaded)
                stage->puzzle->review(&stage->answers[i], false);
    run->next_review = next_review(run);
}

void publish_when_due(Run *run)
{
    pthread_mutex_lock(&run->mutex);
    const bool may = run->is_searching && !engine_is_interrupted(&run->engine);
    if (may && clock_wall() >= run->next_review)
        review_open_answers(run);
    if (may && !run->is_publishing &&
        (signals_take_publish_request() || clock_wall() >= next_publishing(run))) {
        run->is_publishing = true;
        run->publishings++;
        run->published_at = clock_wall();
        run->publishing_us = run->engine.scheduler.urgent_us;
        queue_publishing(run, false);
    }
    pthread_mutex_unlock(&run->mutex);
}

void publishing_start(Run *run)
{
    if (run->options->given & OPTION(CERTIFY))
        engine_reserve_time(&run->engine, run->engine.time_limit * CERTIFYING_SHARE);
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        for (Answer *answer = stage->answers; answer < stage->answers + stage->answer_count;
             answer++)
            if (answer->is_loaded)
                answer->goal.searched = (Task){after_searches, answer, "publish",
                                               stage->workload.lane, .size = answer->size};
        workload_start(&stage->workload);
    }
    pthread_mutex_lock(&run->mutex);
    run->is_searching = true;
    run->engine.scheduler.has_spare = run->engine.can_spare;
    run->published_at = clock_wall();
    run->next_review = next_review(run);
    pthread_mutex_unlock(&run->mutex);
}

void publishing_finish(Run *run)
{
    pthread_mutex_lock(&run->mutex);
    run->is_searching = false;
    run->engine.scheduler.has_spare = false;
    pthread_mutex_unlock(&run->mutex);
    engine_run(&run->engine); // the ticker may have queued something as the workers left
    queue_publishing(run, true);
    engine_run(&run->engine);
}
