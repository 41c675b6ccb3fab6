#include "engine/search.h"

#include "engine/campaign.h"
#include "os/clock.h"
#include "os/console.h"

#include <stdlib.h>

// A search that has had no job for this many steps on end will never have one again.
enum { MOST_IDLE_STEPS = 1000 };

typedef struct Job {
    Task task;
    Search *search;
    uint32_t index;
    const char *record; // NULL until there is one; in `text`, or in the journal
    GmBuffer text;
    uint64_t microseconds;
} Job;

static void plan_step(Search *search);

Search *search_new(Campaign *campaign, Key key, const void *subject)
{
    Search *search = malloc(sizeof *search);
    void *state = search ? campaign->puzzle->create(subject, campaign->settings.seed) : NULL;
    if (!state) {
        free(search);
        return NULL;
    }
    *search = (Search){.key = key, .campaign = campaign, .state = state};
    return search;
}

void search_free(Search *search)
{
    search->campaign->puzzle->destroy(search->state);
    gm_buffer_free(&search->marks);
    free(search);
}

static uint32_t target_steps(const Campaign *campaign)
{
    const uint32_t effort = campaign->settings.effort;
    return campaign->puzzle->steps(effort == EFFORT_OPEN ? MAX_EFFORT : effort);
}

static uint64_t seed_of_round(const Campaign *campaign, uint32_t round)
{
    return round >= campaign->puzzle->first_seeded_round ? campaign->settings.seed : 0;
}

static void move_to_step(Search *search, uint32_t step)
{
    const Campaign *campaign = search->campaign;
    search->step = step;
    while (search->round <= MAX_EFFORT && campaign->puzzle->steps(search->round) <= step)
        search->round++;
}

static bool is_finished(const Search *search)
{
    return search->has_result && search->campaign->puzzle->finished(search->state);
}

// The share of the work that lies before a step. The opening is quick, and so counts for nothing
// unless it is all there is.
static double share_before(const Campaign *campaign, uint32_t step)
{
    const uint32_t target = target_steps(campaign);
    const uint32_t opening = campaign->puzzle->steps(0);
    const uint32_t first = opening < target ? opening : 0;
    return step > first ? (double)(step - first) / (target - first) : 0;
}

static double share_done(const Search *search)
{
    return is_finished(search) ? 1 : share_before(search->campaign, search->step);
}

static void show(Search *search)
{
    const Campaign *campaign = search->campaign;
    const bool open_ended = campaign->settings.effort == EFFORT_OPEN;
    SearchView view = {
        .is_ours = search->is_ours,
        .has_result = search->has_result,
        .finished = is_finished(search),
        .complete = open_ended ? search->round > 0 : search->step >= target_steps(campaign),
        .rounds = search->round > 0 ? search->round - 1 : 0,
        .share_done = share_done(search),
        .share_found = search->share_found,
        .jobs_run = search->jobs_run,
    };
    view.complete |= view.finished;
    if (search->jobs)
        view.job_share =
            (share_before(campaign, search->step + 1) - view.share_done) / search->job_count;
    if (search->has_result)
        view.standing = campaign->puzzle->standing(search->state);
    campaign_show(search, &view);
}

// ---- The journal ----

// A record of the current step, without its result.
static Record blank_record(const Search *search, RecordKind kind)
{
    return (Record){
        .subject = search->key,
        .revision = search->campaign->settings.revision,
        .seed = seed_of_round(search->campaign, search->round),
        .round = search->round,
        .step = search->step,
        .kind = kind,
    };
}

static void add_mark(Search *search, const Record *state)
{
    const Mark mark = {state->step, (double)state->microseconds / 1e6, state->standing};
    gm_buffer_append(&search->marks, &mark, sizeof mark);
}

static bool fold(Search *search, const char *record)
{
    GmError error;
    const GmStatus status = search->campaign->puzzle->fold(search->state, record, &error);
    if (status == GM_BAD_INPUT)
        console_warning("%s: dropped a result that fails its check: %s",
                        search->campaign->puzzle->name, error.message);
    else if (status != GM_OK)
        batch_halt(search->campaign->batch, &error);
    search->has_result |= status == GM_OK;
    return status == GM_OK;
}

// Whether a record is a state that this search passes through.
static bool is_on_the_way(const Search *search, const Record *record)
{
    const Campaign *campaign = search->campaign;
    return record->kind == RECORD_STATE && record->revision == campaign->settings.revision &&
           record->seed == seed_of_round(campaign, record->round) &&
           record->step < target_steps(campaign);
}

// A state stands for all before it, so only the last good one is folded.
static void resume(Search *search)
{
    const Record *records = search->records;
    size_t count = search->record_count;
    while (count > 0 && !(is_on_the_way(search, &records[count - 1]) &&
                          fold(search, records[count - 1].payload)))
        count--;
    for (size_t i = 0; i < count; i++)
        if (is_on_the_way(search, &records[i]))
            add_mark(search, &records[i]);
    if (count > 0) {
        search->microseconds = records[count - 1].microseconds;
        move_to_step(search, records[count - 1].step + 1);
    }
}

static void recall_job(Job *job)
{
    const Search *search = job->search;
    Record wanted = blank_record(search, RECORD_JOB);
    wanted.job = job->index;
    const Record *found = record_find(&wanted, search->records, search->record_count);
    if (found) {
        job->record = found->payload;
        job->microseconds = found->microseconds;
    }
}

static void journal_job(const Job *job)
{
    Record record = blank_record(job->search, RECORD_JOB);
    record.job = job->index;
    record.microseconds = job->microseconds;
    record.payload = job->record;
    journal_append(job->search->campaign->journal, &record);
}

static void journal_state(Search *search)
{
    const Campaign *campaign = search->campaign;
    Record record = blank_record(search, RECORD_STATE);
    record.microseconds = search->microseconds;
    record.standing = campaign->puzzle->standing(search->state);
    add_mark(search, &record);
    if (!campaign->journal)
        return;

    GmBuffer text = {0};
    GmError error;
    campaign->puzzle->save(search->state, &text);
    record.payload = gm_buffer_text(&text);
    if (gm_buffer_status(&text, &error) == GM_OK)
        journal_append(campaign->journal, &record);
    else
        batch_halt(campaign->batch, &error);
    gm_buffer_free(&text);
}

// ---- The steps ----

static bool must_stop(void *context)
{
    const Search *search = context;
    const Campaign *campaign = search->campaign;
    const bool ignores_time = search->round == 0 && !campaign->puzzle->settle;
    return batch_is_interrupted(campaign->batch) ||
           (!ignores_time && batch_seconds_left(campaign->batch) <= 0);
}

static void run_job(void *context)
{
    Job *job = context;
    Search *search = job->search;
    const Campaign *campaign = search->campaign;
    const GmStop stop = {must_stop, search};
    GmError error;
    const double start = clock_thread();
    GmStatus status = must_stop(search)
                          ? GM_STOPPED
                          : campaign->puzzle->run(search->state, search->step, job->index, &stop,
                                                  &job->text, &error);
    if (status == GM_OK)
        status = gm_buffer_status(&job->text, &error);
    if (status == GM_OK) {
        job->record = gm_buffer_text(&job->text);
        job->microseconds = (uint64_t)((clock_thread() - start) * 1e6);
        // The state follows at once upon a lone job, and would only repeat it.
        if (campaign->journal && search->job_count > 1)
            journal_job(job);
        search->jobs_ended++;
    } else if (status != GM_STOPPED) {
        GmError named;
        gm_fail(&named, status, "%s: a job failed: %s", campaign->puzzle->name, error.message);
        batch_fail(campaign->batch, &named);
    }
    scheduler_release(&campaign->batch->scheduler, &search->fold);
}

// From here on the state leaves the path that the journal records, and only serves the answer.
static void end(Search *search)
{
    const Campaign *campaign = search->campaign;
    const Puzzle *puzzle = campaign->puzzle;
    if (!search->has_result && search->is_ours && puzzle->settle &&
        !batch_is_interrupted(campaign->batch)) {
        GmError error;
        search->has_result = puzzle->settle(search->state, &error) == GM_OK;
        if (!search->has_result)
            batch_fail(campaign->batch, &error);
    }
    if (search->has_result && puzzle->offer)
        for (size_t i = 0; i < search->record_count && !is_finished(search); i++)
            if (search->records[i].revision != campaign->settings.revision)
                puzzle->offer(search->state, search->records[i].payload);
    show(search);
    campaign_end(search);
}

static void fold_step(void *context)
{
    Search *search = context;
    bool whole = true;
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        whole = job->record && fold(search, job->record) && whole;
        search->microseconds += job->microseconds;
        search->jobs_run += job->record && job->text.size > 0;
        gm_buffer_free(&job->text);
    }
    free(search->jobs);
    search->jobs = NULL;
    if (!whole) {
        end(search);
        return;
    }
    journal_state(search);
    move_to_step(search, search->step + 1);
    plan_step(search);
}

// Moves on to the next step that has jobs, and counts them. 0 if the search is over.
static uint32_t find_jobs(Search *search)
{
    const Campaign *campaign = search->campaign;
    const uint32_t target = target_steps(campaign);
    for (uint32_t idle = 0; search->step < target && !is_finished(search); idle++) {
        const uint32_t jobs = campaign->puzzle->jobs(search->state, search->step);
        if (jobs > 0)
            return jobs;
        move_to_step(search, idle < MOST_IDLE_STEPS ? search->step + 1 : target);
    }
    return 0;
}

static void plan_step(Search *search)
{
    const Campaign *campaign = search->campaign;
    Scheduler *scheduler = &campaign->batch->scheduler;
    search->job_count = find_jobs(search);
    search->jobs = search->job_count > 0 ? calloc(search->job_count, sizeof(Job)) : NULL;
    if (!search->jobs) {
        GmError error;
        if (search->job_count > 0 && gm_fail_memory(&error))
            batch_halt(campaign->batch, &error);
        end(search);
        return;
    }
    search->jobs_ended = 0;
    show(search);

    search->fold =
        (Task){.run = fold_step, .context = search, .label = "fold", .lane = campaign->lane};
    scheduler_prepare(scheduler, &search->fold);
    for (uint32_t index = 0; index < search->job_count; index++) {
        Job *job = &search->jobs[index];
        *job = (Job){.search = search, .index = index};
        recall_job(job);
        if (job->record || !search->is_ours)
            continue;
        // Early steps go first, so that a time limit finds every search about equally far.
        job->task = (Task){
            .run = run_job,
            .context = job,
            .label = campaign->puzzle->name,
            .lane = campaign->lane,
            .rank = RANK_CHORE + 1 + search->step,
            .size = campaign->puzzle->job_size(search->state, search->step, index),
        };
        scheduler_hold(&search->fold);
        scheduler_submit(scheduler, &job->task);
    }
    scheduler_release(scheduler, &search->fold);
}

void search_start(Search *search)
{
    const Journal *journal = search->campaign->journal;
    if (journal)
        search->records =
            journal_content_find(&journal->earlier, search->key, &search->record_count);
    resume(search);
    search->share_found = share_done(search);
    plan_step(search);
}

bool search_is_usable(const Search *search)
{
    return search->has_result && (search->view.complete || search->is_ours);
}

int64_t search_best_bound(const Search *search)
{
    int64_t bound = search->view.standing.bound;
    for (size_t i = 0; i < search->record_count; i++) {
        const Record *record = &search->records[i];
        if (record->kind == RECORD_STATE && record->standing.bound < bound &&
            record->revision == search->campaign->settings.revision)
            bound = record->standing.bound;
    }
    return bound;
}
