// Takes a search through its steps: queues each step's jobs, folds their records in job order, and
// journals the result.
//
//            +--> job 0 --+
//     plan --+--> job 1 --+--> fold --> plan --> ... --> end --> prove
//            +--> job 2 --+
//
// A job that was stopped leaves no record, and a step that lacks one leaves no state, so the
// journal only ever holds what an undisturbed run would have computed.
#include "engine/progress.h"
#include "engine/resume.h"
#include "engine/workload.h"
#include "os/clock.h"

#include <stdlib.h>

enum {
    // A search that has had no job for this many steps on end will never have one again.
    MOST_IDLE_STEPS = 1000,
    // Added to the rank of a job that can earn no points, so that it follows all that can.
    RANK_POINTLESS = 1 << 30,
    // A solver that keeps contradicting itself must still come to an end.
    MOST_RESTARTS = 1,
    // A job's gain shows at once if it took this long, and as long as so many foldings of a record.
    // For a shorter one, folding it twice would cost too much.
    PREVIEW_MICROSECONDS = 250 * 1000,
    PREVIEW_FOLDINGS = 100,
};

static void fold_step(void *context);

static Scheduler *scheduler_of(const Search *search)
{
    return &search->workload->engine->scheduler;
}

static void prepare_chore(Search *search, void (*run)(void *), const char *label)
{
    search->chore = (Task){run, search, label, .lane = search->workload->lane};
    scheduler_prepare(scheduler_of(search), &search->chore);
}

// ---- A job ----

typedef struct {
    const Search *search;
    bool ignores_time;
} Attempt;

static bool must_stop(void *context)
{
    const Attempt *attempt = context;
    const Engine *engine = attempt->search->workload->engine;
    return engine_is_interrupted(engine) || !search_is_wanted(attempt->search) ||
           (!attempt->ignores_time && engine_seconds_left(engine) <= 0);
}

static GmStatus compute(Job *job, GmError *error)
{
    const Search *search = job->search;
    Workload *workload = search->workload;
    // Where no plain answer can be settled for, the opening has to give one.
    const bool is_essential = search->round == 0 && !workload->kind->settle;
    const bool is_first = !is_essential && !atomic_exchange(&workload->first_job_has_begun, true);
    Attempt attempt = {search, is_essential || (is_first && workload->may_overrun)};

    const double start = clock_thread();
    GmStatus status = GM_STOPPED;
    if (!must_stop(&attempt))
        status = workload->kind->run(search->state, search->step, job->index,
                                     &(GmStop){must_stop, &attempt}, &job->text, error);
    job->microseconds = (uint64_t)((clock_thread() - start) * 1e6);
    if (is_first)
        workload->first_job_was_timely = engine_seconds_left(workload->engine) > 0;
    return status == GM_OK ? gm_buffer_status(&job->text, error) : status;
}

static void deliver(Job *job)
{
    Search *search = job->search;
    Workload *workload = search->workload;
    pthread_mutex_lock(&search->mutex);
    job->record = gm_buffer_text(&job->text);
    // The state follows at once upon a lone job, and would only repeat it.
    if (search->job_count > 1) {
        Record record = search_blank_record(search, RECORD_JOB);
        record.job = job->index;
        record.microseconds = job->microseconds;
        record.payload = job->record;
        search_journal(search, &record);
        if (job->microseconds >= PREVIEW_MICROSECONDS &&
            job->microseconds >= PREVIEW_FOLDINGS * search->folding_microseconds)
            search_preview(search);
        search_show(search, true);
    }
    pthread_mutex_unlock(&search->mutex);

    pthread_mutex_lock(&workload->mutex);
    workload->jobs_run += search->job_count > 1;
    workload->seconds_planned += job->task.size.seconds;
    workload->seconds_spent += (double)job->microseconds / 1e6;
    pthread_mutex_unlock(&workload->mutex);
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
        gm_fail(&named, status, "%s: a job failed: %s", search->workload->name, error.message);
        engine_fail(search->workload->engine, &named);
    }
    scheduler_release(scheduler_of(search), &search->chore);
}

// ---- A step ----

// False if a job is missing. A new record that fails its check would only come out the same again,
// so the step goes without it.
static bool fold_jobs(Search *search, bool *refuted)
{
    const double start = clock_thread();
    bool whole = true;
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        whole = job->record && resume_fold(search, job->record, refuted) != GM_NO_MEMORY && whole;
        search->microseconds += job->record ? job->microseconds : 0;
        search->joined = job->record ? NULL : search->joined;
        gm_buffer_free(&job->text);
    }
    search->folding_microseconds = (uint64_t)((clock_thread() - start) * 1e6 / search->job_count);
    free(search->jobs);
    search->jobs = NULL;
    if (search->preview)
        search->workload->kind->destroy(search->preview);
    search->preview = NULL;
    return whole && search->has_result;
}

// False if the search cannot go on.
static bool close_step(Search *search)
{
    Workload *workload = search->workload;
    const bool has_run_lone_job = search->job_count == 1 && search->jobs->text.size > 0;
    bool refuted = false;
    bool goes_on = fold_jobs(search, &refuted);
    if (resume_after_refutation(search, refuted)) {
        search->restarts++;
    } else if (goes_on) {
        Record state = search_blank_record(search, RECORD_STATE);
        state.microseconds = search->microseconds;
        goes_on = search_journal_state(search, &state);
        search_add_mark(search, &state);
        search_move_to(search, search->step + goes_on);
    }
    // A job counts once it is journalled, so that no status claims work that a kill could take.
    pthread_mutex_lock(&workload->mutex);
    workload->jobs_run += has_run_lone_job;
    pthread_mutex_unlock(&workload->mutex);
    search_show(search, search->is_ours);
    return goes_on;
}

// Moves on to the next step that has jobs, and counts them. 0 if the search is over.
static uint32_t find_jobs(Search *search)
{
    const GmSearchKind *kind = search->workload->kind;
    const uint32_t limit = kind->steps(search_last_round(search));
    for (uint32_t idle = 0; search->step < limit && !search_is_finished(search); idle++) {
        const uint32_t jobs =
            search->subject.collects ? 0 : kind->jobs(search->state, search->step);
        if (jobs > 0)
            return search->restarts > MOST_RESTARTS ? 0 : jobs;
        search_move_to(search, idle < MOST_IDLE_STEPS ? search->step + 1 : limit);
    }
    return 0;
}

// Early steps go first, so that a time limit finds every search about equally far.
static uint32_t rank_of_step(const Search *search)
{
    const Use *use = search->uses;
    while (use && (use->goal->marking.target == 0 || use->goal->is_reached))
        use = use->next;
    const bool can_wait = search->workload->settings.stops_at_target && !use && search->round > 0;
    return RANK_CHORE + 1 + search->step + (can_wait ? RANK_POINTLESS : 0);
}

// False if there is no step left.
static bool plan_step(Search *search)
{
    const Workload *workload = search->workload;
    search->job_count = find_jobs(search);
    if (search->job_count == 0) {
        resume_leftovers(search);
        return false;
    }
    search->jobs = allocate(search->job_count, sizeof(Job));
    const uint32_t rank = rank_of_step(search);
    for (uint32_t index = 0; index < search->job_count; index++) {
        Job *job = &search->jobs[index];
        *job = (Job){{run_job, job, workload->name, workload->lane, rank,
                      .size = workload->kind->job_size(search->state, search->step, index)},
                     search,
                     .index = index};
    }
    resume_jobs(search);
    search->later_seconds = search->is_ours ? progress_plan_ahead(search) : 0;
    search_show(search, false);

    prepare_chore(search, fold_step, "fold");
    for (Job *job = search->jobs; search->is_ours && job < search->jobs + search->job_count;
         job++) {
        if (!job->record) {
            scheduler_hold(&search->chore);
            scheduler_submit(scheduler_of(search), &job->task);
        }
    }
    scheduler_release(scheduler_of(search), &search->chore);
    return true;
}

// Takes the next step, or else ends the search; and gives up its mutex. From its end on, the state
// leaves the path that the journal records, and only serves the answer.
static void go_on(Search *search, bool is_able)
{
    const Workload *workload = search->workload;
    if (is_able && plan_step(search)) {
        pthread_mutex_unlock(&search->mutex);
        return;
    }
    const bool needs_answer =
        search->is_ours || search->kept.record || workload->settings.mode == MODE_CERTIFY;
    GmError ignored;
    if (!search->has_result && needs_answer && workload->kind->settle &&
        !engine_is_interrupted(workload->engine))
        search->has_result = search_note(search, workload->kind->settle(search->state, &ignored));
    search_show(search, false);
    const bool holds = search->holds_goals;
    search->holds_goals = false;
    pthread_mutex_unlock(&search->mutex);

    if (workload->prove)
        workload->prove(search);
    for (const Use *use = search->uses; holds && use; use = use->next)
        if (use->goal->searched.run)
            scheduler_release(scheduler_of(search), &use->goal->searched);
}

static void fold_step(void *context)
{
    Search *search = context;
    pthread_mutex_lock(&search->mutex);
    go_on(search, close_step(search));
}

bool search_retract(Search *search, const char *reason)
{
    pthread_mutex_lock(&search->mutex);
    resume_without_bound(search, reason);
    const bool has_other =
        ++search->restarts <= MOST_RESTARTS ||
        (search->has_result &&
         search->workload->kind->standing(search->state).bound > search->false_bound);
    search_show(search, false);
    if (has_other)
        go_on(search, true);
    else
        pthread_mutex_unlock(&search->mutex);
    return has_other;
}

// ---- The start ----

static void resume(void *context)
{
    Search *search = context;
    pthread_mutex_lock(&search->mutex);
    if (!search->is_resumed) {
        resume_answers(search);
        search_show(search, false);
    }
    pthread_mutex_unlock(&search->mutex);
}

static void start(void *context)
{
    Search *search = context;
    resume(search);
    pthread_mutex_lock(&search->mutex);
    resume_bounds(search);
    go_on(search, true);
}

void workload_resume(Workload *workload)
{
    const bool has_records = workload->journal && workload->journal->earlier.set.count > 0;
    for (Search *search = workload->newest; has_records && search; search = search->older) {
        prepare_chore(search, resume, "resume");
        scheduler_release(scheduler_of(search), &search->chore);
    }
}

void workload_start(Workload *workload)
{
    Scheduler *scheduler = &workload->engine->scheduler;
    workload_share_out(workload);
    workload_weigh(workload);
    for (Goal *goal = workload->goals; goal; goal = goal->next)
        scheduler_prepare(scheduler, &goal->searched);
    for (Search *search = workload->newest; search; search = search->older) {
        for (const Use *use = search->uses; use; use = use->next)
            scheduler_hold(&use->goal->searched);
        search->holds_goals = true;
        prepare_chore(search, start, "start");
        scheduler_release(scheduler, &search->chore);
    }
    for (Goal *goal = workload->goals; goal; goal = goal->next)
        if (goal->searched.run)
            scheduler_release(scheduler, &goal->searched);
}
