#include "run/phases.h"

#include "run/answers.h"
#include "run/bundle.h"
#include "run/publish.h"

#include <stdlib.h>

// Reading and splitting take about this many bytes for each byte of the file.
enum { LOAD_BYTES_PER_BYTE = 32 };
// What making an answer's file and picture takes, however small they are.
static const double SECONDS_PER_ANSWER = 2e-4;

typedef void Act(Input *input);

static void run_act(void *context)
{
    Input *input = context;
    input->act(input);
}

// Has the workers act on every input, or else does so itself, as far as memory allows.
static void for_each_input(Stage *stage, bool on_workers, const char *label, Act *act)
{
    Scheduler *scheduler = &stage_batch(stage)->scheduler;
    for (Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        const GmJobSize size = input->work
                                   ? input->answer_size
                                   : (GmJobSize){0, input->file->size * LOAD_BYTES_PER_BYTE};
        if (on_workers) {
            input->act = act;
            input->task = (Task){run_act, input, label, stage->workload.context.lane, .size = size};
            scheduler_submit(scheduler, &input->task);
        } else if (!stage->is_closing && scheduler_borrow_memory(scheduler, size.bytes)) {
            act(input);
            scheduler_return_memory(scheduler, size.bytes);
        }
    }
}

// Returns whether the status, and the JSON made on the way to it, are good.
static bool settle_input(Input *input, GmStatus status, GmError *error)
{
    status = json_status(status, error);
    if (status != GM_OK)
        input_fail(input, status, error);
    return status == GM_OK;
}

// ---- Preparing ----

static void load(Input *input)
{
    Stage *stage = input->stage;
    const StageKind *kind = stage->kind;
    GmError error;
    input->goal.name = input->file->name;
    input->work = calloc(1, kind->work_size);
    GmStatus status =
        input->work ? stage_read(kind, input->file, input->work, &error) : gm_fail_memory(&error);
    if (status == GM_OK && kind->each)
        status =
            file_check_writable(stage_path(stage, answer_file_name(input->file).text).text, &error);
    if (status == GM_OK && kind->need)
        status = kind->need(input, &error);
    input->is_loaded = settle_input(input, status, &error);

    if (input->is_loaded && kind->each) {
        workload_add_goal(&stage->workload, &input->goal);
        batch_reserve_time(stage_batch(stage), input->answer_size.seconds + SECONDS_PER_ANSWER);
    }
    // What a failed input holds may be just what the others lack.
    if (!input->is_loaded && input->search_count == 0 && input->work && kind->free_work) {
        kind->free_work(input->work);
        free(input->work);
        input->work = NULL;
    }
}

static void survey(Input *input)
{
    GmError error;
    if (input->is_loaded) {
        GmStatus status = answer_restore(input, &error);
        if (status == GM_OK)
            status = answer_survey(input, &error);
        settle_input(input, status, &error);
    }
    if (input->failure)
        answer_keep_stale(input);
    settle_input(input, GM_OK, &error);
}

static void block_unless_ok(Stage *stage, GmStatus status, const GmError *error)
{
    if (status != GM_OK) {
        batch_fail(stage_batch(stage), error);
        stage->is_blocked = true;
    }
}

static GmStatus survey_one_answer(Stage *stage, GmError *error)
{
    GmStatus status = GM_OK;
    for (const char *const *file = stage->kind->one->files; *file && status == GM_OK; file++)
        status = file_check_writable(stage_path(stage, *file).text, error);
    return status == GM_OK ? stage->kind->one->survey(stage, error) : status;
}

void stages_prepare(const Stages *stages)
{
    for (size_t i = 0; i < stages->count; i++)
        for_each_input(stages->items[i], true, "load", load);
    batch_run(stages->batch);
    for (size_t i = 0; i < stages->count; i++)
        workload_resume(&stages->items[i]->workload);
    batch_run(stages->batch);
    for (size_t i = 0; i < stages->count; i++) {
        Stage *stage = stages->items[i];
        GmError error;
        if (stage->kind->each)
            for_each_input(stage, true, "survey", survey);
        else
            block_unless_ok(stage, survey_one_answer(stage, &error), &error);
    }
    batch_run(stages->batch);
}

// ---- Searching ----

void stages_begin(const Stages *stages)
{
    for (size_t i = 0; i < stages->count; i++) {
        Stage *stage = stages->items[i];
        GmError error;
        if (stage->kind->one && !stage->is_blocked)
            block_unless_ok(stage, stage->kind->one->begin(stage, &error), &error);
        if (!stage->is_blocked)
            workload_start(&stage->workload);
    }
}

void stages_search(const Stages *stages)
{
    batch_run(stages->batch);
    for (size_t i = 0; i < stages->count; i++)
        stages->items[i]->is_closing = true;
}

// ---- Publishing ----

// While the searches go on there will be another try, so one message is enough; and a job may have
// taken all the memory for a moment.
static bool is_worth_reporting(Stage *stage, GmStatus status)
{
    return status != GM_OK &&
           (stage->is_final ||
            (status != GM_NO_MEMORY && !atomic_exchange(&stage->has_failed_early, true)));
}

static void report_for_input(Input *input, GmStatus status, GmError *error)
{
    status = json_status(status, error);
    if (is_worth_reporting(input->stage, status))
        input_fail(input, status, error);
}

static void report_for_stage(Stage *stage, GmStatus status, const GmError *error)
{
    if (is_worth_reporting(stage, status))
        batch_fail(stage_batch(stage), error);
}

static GmStatus answer_if_possible(Input *input, GmError *error)
{
    Stage *stage = input->stage;
    input->left = 0;
    for (size_t i = 0; i < input->search_count; i++)
        input->left += !search_is_usable(input->searches[i]);
    const GmStatus status = answer_survey(input, error);
    if (status != GM_OK || input->left == 0)
        return status == GM_OK ? stage->kind->each->publish(input, error) : status;
    if (input->answer != ANSWER_MISFIT || !stage->is_final)
        return GM_OK;
    input->answer = ANSWER_ABSENT;
    return publish_retire(stage, answer_file_name(input->file).text, "it does not fit its input",
                          error);
}

static void answer(Input *input)
{
    const size_t jobs = input->goal.job_count + 1;
    if (!input->is_loaded || (!input->stage->is_final && input->jobs_shown == jobs))
        return;
    GmError error;
    const GmStatus status = answer_if_possible(input, &error);
    if (status == GM_OK && input->left == 0)
        input->jobs_shown = jobs;
    report_for_input(input, status, &error);
    if (input->goal.lacked_memory)
        input_fail(input, gm_fail_memory(&error), &error);
}

static void answer_once(void *context)
{
    Stage *stage = context;
    GmError error;
    report_for_stage(stage, json_status(stage->kind->one->publish(stage, &error), &error), &error);
}

static void start_answers(Stage *stage)
{
    if (stage->kind->each) {
        for_each_input(stage, stage->is_final, "publish", answer);
    } else if (stage->is_final) {
        stage->task = (Task){answer_once, stage, "publish", .lane = stage->workload.context.lane};
        scheduler_submit(&stage_batch(stage)->scheduler, &stage->task);
    } else {
        answer_once(stage);
    }
}

static void compress(Input *input)
{
    GmError error;
    report_for_input(input, bundle_compress(input, &error), &error);
}

static void finish_stage(Stage *stage)
{
    GmError error;
    if (stage->kind->each)
        report_for_stage(stage, answers_retire_orphans(stage, &error), &error);
    if (bundle_is_behind(stage)) {
        for_each_input(stage, stage->is_final, "compress", compress);
        if (stage->is_final)
            batch_run(stage_batch(stage));
        report_for_stage(stage, bundle_pack(stage, &error), &error);
    }
    if (atomic_exchange(&stage->needs_sync, false))
        report_for_stage(stage, folder_sync(stage_path(stage, "").text, &error), &error);
    if (stage->is_final && !stage_batch(stage)->failed)
        report_for_stage(stage, stamps_prune(&stage->stamps, &error), &error);
}

bool stages_publish_news(const Stages *stages)
{
    bool has_news = false;
    for (size_t i = 0; i < stages->count; i++) {
        Stage *stage = stages->items[i];
        if (stage->is_blocked)
            continue;
        start_answers(stage);
        if (!stage->is_closing)
            finish_stage(stage);
        has_news |= atomic_exchange(&stage->has_news, false);
    }
    return has_news;
}

void stages_publish(const Stages *stages)
{
    for (size_t i = 0; i < stages->count; i++) {
        stages->items[i]->is_final = true;
        if (!stages->items[i]->is_blocked)
            start_answers(stages->items[i]);
    }
    batch_run(stages->batch);
    for (size_t i = 0; i < stages->count; i++)
        if (!stages->items[i]->is_blocked)
            finish_stage(stages->items[i]);
}
