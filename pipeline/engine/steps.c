#include "engine/steps.h"

#include "engine/resume.h"
#include "os/clock.h"

#include <stdlib.h>

enum {
    // A search that has had no job for this many steps on end will never have one again.
    MOST_IDLE_STEPS = 1000,
    // Added to the rank of a job that can earn no points, so that it follows all that can.
    RANK_POINTLESS = 1 << 30,
};

static void plan_step(Search *search);

static Scheduler *scheduler_of(const Search *search)
{
    return &search->context->batch->scheduler;
}

static void prepare_chore(Search *search, void (*run)(void *), const char *label)
{
    search->chore =
        (Task){.run = run, .context = search, .label = label, .lane = search->context->lane};
    scheduler_prepare(scheduler_of(search), &search->chore);
}

// ---- A job ----

typedef struct {
    const Search *search;
    bool ignores_time;
} Errand;

static bool must_stop(void *context)
{
    const Errand *errand = context;
    const Batch *batch = errand->search->context->batch;
    return batch_is_interrupted(batch) || !search_is_wanted(errand->search) ||
           (!errand->ignores_time && batch_seconds_left(batch) <= 0);
}

static GmStatus compute(Job *job, GmError *error)
{
    const Search *search = job->search;
    SearchContext *context = search->context;
    // Where no plain answer can be settled for, the opening has to give one.
    const bool is_essential = search->round == 0 && !context->kind->settle;
    const bool is_first = !is_essential && !atomic_exchange(&context->first_job_has_begun, true);
    Errand errand = {search, is_essential || (is_first && context->first_job_may_overrun)};

    const double start = clock_thread();
    GmStatus status = GM_STOPPED;
    if (!must_stop(&errand))
        status = context->kind->run(search->state, search->step, job->index,
                                    &(GmStop){must_stop, &errand}, &job->text, error);
    job->microseconds = (uint64_t)((clock_thread() - start) * 1e6);
    if (is_first)
        context->first_job_was_timely = batch_seconds_left(context->batch) > 0;
    return status == GM_OK ? gm_buffer_status(&job->text, error) : status;
}

static void deliver(Job *job)
{
    Search *search = job->search;
    job->record = gm_buffer_text(&job->text);
    // The state follows at once upon a lone job, and would only repeat it.
    if (search->job_count > 1) {
        Record record = search_blank_record(search, RECORD_JOB);
        record.job = job->index;
        record.microseconds = job->microseconds;
        record.payload = job->record;
        search_journal(search, &record);
    }
    search->jobs_ended++;
    for (const Use *use = search->uses; use; use = use->next)
        use->goal->job_count++;
}

static void run_job(void *context)
{
    Job *job = context;
    Search *search = job->search;
    GmError error;
    const GmStatus status = compute(job, &error);
    if (status != GM_OK)
        gm_buffer_free(&job->text);
    // What ran out may have been taken by others.
    if (status == GM_NO_MEMORY && !job->runs_alone) {
        job->runs_alone = true;
        job->task.size.bytes = TASK_RUNS_ALONE;
        scheduler_submit(scheduler_of(search), &job->task);
        return;
    }
    if (search_note(search, status)) {
        deliver(job);
    } else if (status != GM_STOPPED && status != GM_NO_MEMORY) {
        GmError named;
        gm_fail(&named, status, "%s: a job failed: %s", search->context->name, error.message);
        batch_fail(search->context->batch, &named);
    }
    scheduler_release(scheduler_of(search), &search->chore);
}

// ---- A step ----

// From here on the state leaves the path that the journal records, and only serves the answer.
static void end(Search *search)
{
    const SearchContext *context = search->context;
    const bool needs_answer = search->is_ours || search->kept.record;
    GmError ignored;
    if (!search->has_result && needs_answer && context->kind->settle &&
        !batch_is_interrupted(context->batch))
        search->has_result = search_note(search, context->kind->settle(search->state, &ignored));
    search_show(search);
}

// False if a job is missing. A new record that fails its check would only come out the same again,
// so the step goes without it.
static bool fold_jobs(Search *search, bool *refuted)
{
    bool whole = true;
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        const char *record = job->record;
        whole = record && resume_fold(search, record, refuted) != GM_NO_MEMORY && whole;
        search->microseconds += record ? job->microseconds : 0;
        search->jobs_run += job->text.size > 0;
        gm_buffer_free(&job->text);
    }
    free(search->jobs);
    search->jobs = NULL;
    return whole && search->has_result;
}

// False if the search cannot go on.
static bool close_step(Search *search)
{
    bool refuted = false;
    const bool whole = fold_jobs(search, &refuted);
    if (resume_after_refutation(search, refuted) || !whole)
        return whole;
    Record state = search_blank_record(search, RECORD_STATE);
    state.microseconds = search->microseconds;
    if (!search_journal_state(search, &state))
        return false;
    search_add_mark(search, &state);
    search_move_to(search, search->step + 1);
    return true;
}

static void fold_step(void *context)
{
    Search *search = context;
    pthread_mutex_lock(&search->mutex);
    if (close_step(search))
        plan_step(search);
    else
        end(search);
    pthread_mutex_unlock(&search->mutex);
}

// Moves on to the next step that has jobs, and counts them. 0 if the search is over.
static uint32_t find_jobs(Search *search)
{
    const uint32_t limit = search_step_limit(search);
    for (uint32_t idle = 0; search->step < limit && !search_is_finished(search); idle++) {
        const uint32_t jobs = search->context->kind->jobs(search->state, search->step);
        if (jobs > 0)
            return jobs;
        search_move_to(search, idle < MOST_IDLE_STEPS ? search->step + 1 : limit);
    }
    return 0;
}

// Early steps go first, so that a time limit finds every search about equally far.
static uint32_t rank_of_step(const Search *search)
{
    const Use *use = search->uses;
    while (use && !goal_can_earn(use->goal))
        use = use->next;
    const bool can_wait = search->context->settings.stops_at_target && !use && search->round > 0;
    return RANK_CHORE + 1 + search->step + (can_wait ? RANK_POINTLESS : 0);
}

static void queue_jobs(Search *search)
{
    const SearchContext *context = search->context;
    const uint32_t rank = rank_of_step(search);
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        if (job->record)
            continue;
        job->task = (Task){
            .run = run_job,
            .context = job,
            .label = context->name,
            .lane = context->lane,
            .rank = rank,
            .size = context->kind->job_size(search->state, search->step, job->index),
        };
        scheduler_hold(&search->chore);
        scheduler_submit(scheduler_of(search), &job->task);
    }
}

static void plan_step(Search *search)
{
    search->job_count = find_jobs(search);
    search->jobs = search->job_count > 0 ? calloc(search->job_count, sizeof(Job)) : NULL;
    if (!search->jobs) {
        search_note(search, search->job_count > 0 ? GM_NO_MEMORY : GM_OK);
        resume_leftovers(search);
        end(search);
        return;
    }
    for (uint32_t index = 0; index < search->job_count; index++)
        search->jobs[index] = (Job){.search = search, .index = index};
    search->jobs_ended = 0;
    resume_jobs(search);
    search_show(search);

    prepare_chore(search, fold_step, "fold");
    if (search->is_ours)
        queue_jobs(search);
    scheduler_release(scheduler_of(search), &search->chore);
}

// ---- The start ----

static void resume(void *context)
{
    Search *search = context;
    pthread_mutex_lock(&search->mutex);
    if (!search->is_resumed)
        resume_answers(search);
    search_show(search);
    pthread_mutex_unlock(&search->mutex);
}

static void start(void *context)
{
    Search *search = context;
    resume(search);
    pthread_mutex_lock(&search->mutex);
    resume_bounds(search);
    search_show(search);
    search->share_found = search_view(search).share_done;
    plan_step(search);
    pthread_mutex_unlock(&search->mutex);
}

void steps_resume(Search *search)
{
    prepare_chore(search, resume, "resume");
    scheduler_release(scheduler_of(search), &search->chore);
}

void steps_start(Search *search)
{
    prepare_chore(search, start, "start");
    scheduler_release(scheduler_of(search), &search->chore);
}
