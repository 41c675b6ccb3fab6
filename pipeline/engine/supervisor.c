#include "engine/supervisor.h"

#include "engine/progress.h"
#include "os/clock.h"
#include "os/console.h"
#include "report/progress.h"

#include <semaphore.h>
#include <string.h>
#include <unistd.h>

// How often the supervisor wakes, and so how soon it flushes after a signal.
static const long TICK_NANOSECONDS = 100 * 1000 * 1000;
// A kill costs the results of this long at most, at the price of one sync a stage.
static const double FLUSH_SECONDS = 0.5;
static const double LIVE_LINE_SECONDS = 0.25;
// Into a pipe: once soon, to show life, and then too seldom to flood a log.
static const double FIRST_PLAIN_LINE_SECONDS = 5;
static const double PLAIN_LINE_SECONDS = 30;

typedef struct {
    Task task;
    Campaign *campaign;
    atomic_bool underway;
} Compaction;

typedef struct {
    Batch *batch;
    Campaign *const *campaigns;
    size_t count;
    const char *status_path; // NULL after a failure, which one message is enough for
    json_t *stages;          // their progress, with that of stages that earlier runs left
    Compaction compactions[SCHEDULER_LANES];
    sem_t work_is_over;
    double next_flush;
    double next_line;
} Supervisor;

static void compact(void *context)
{
    Compaction *compaction = context;
    Campaign *campaign = compaction->campaign;
    GmError error;
    if (!batch_is_interrupted(campaign->batch) &&
        journal_compact(campaign->journal, &error) != GM_OK)
        batch_halt(campaign->batch, &error);
    compaction->underway = false;
}

// The task may miss the workers if they are just leaving; the next run then compacts.
static void compact_if_due(Compaction *compaction, Campaign *campaign)
{
    if (compaction->underway || !journal_is_bloated(campaign->journal))
        return;
    compaction->underway = true;
    compaction->campaign = campaign;
    compaction->task =
        (Task){.run = compact, .context = compaction, .label = "compact", .lane = campaign->lane};
    scheduler_submit(&campaign->batch->scheduler, &compaction->task);
}

static void take_stock(Supervisor *supervisor)
{
    for (size_t i = 0; i < supervisor->count; i++) {
        Campaign *campaign = supervisor->campaigns[i];
        json_object_set_new(supervisor->stages, campaign->puzzle->name, progress_of(campaign));
    }
}

static void write_status(Supervisor *supervisor)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    json_t *status =
        json_pack("{s:s, s:I, s:o, s:I, s:I, s:O}", "state", "running", "pid", (json_int_t)getpid(),
                  "host", json_text(host), "workers", (json_int_t)supervisor->batch->workers,
                  "updated", (json_int_t)time(NULL), "stages", supervisor->stages);
    GmError error;
    if (json_save(supervisor->status_path, status, FILE_DISPOSABLE, &error) != GM_OK) {
        batch_fail(supervisor->batch, &error);
        supervisor->status_path = NULL;
    }
    json_decref(status);
}

// Stock is taken first, so the status never claims work that a kill could still take.
static void flush(Supervisor *supervisor)
{
    take_stock(supervisor);
    for (size_t i = 0; i < supervisor->count; i++) {
        Campaign *campaign = supervisor->campaigns[i];
        GmError error;
        if (!campaign->journal)
            continue;
        if (journal_flush(campaign->journal, &error) != GM_OK) {
            batch_halt(supervisor->batch, &error);
            supervisor->status_path = NULL;
        }
        compact_if_due(&supervisor->compactions[i], campaign);
    }
    if (supervisor->status_path)
        write_status(supervisor);
    supervisor->next_flush = clock_wall() + FLUSH_SECONDS;
}

static void show_progress(Supervisor *supervisor)
{
    const bool live = console_is_live();
    take_stock(supervisor);
    json_t *stages = json_object();
    for (size_t i = 0; i < supervisor->count; i++) {
        const char *stage = supervisor->campaigns[i]->puzzle->name;
        json_object_set(stages, stage, json_object_get(supervisor->stages, stage));
    }
    progress_show(stages, clock_wall() - supervisor->batch->start);
    json_decref(stages);
    supervisor->next_line = clock_wall() + (live ? LIVE_LINE_SECONDS : PLAIN_LINE_SECONDS);
}

// False once the work is over.
static bool sleep_a_tick(Supervisor *supervisor)
{
    const long second = 1000 * 1000 * 1000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    return sem_timedwait(&supervisor->work_is_over, &until) != 0;
}

static void *watch(void *context)
{
    Supervisor *supervisor = context;
    while (sleep_a_tick(supervisor)) {
        if (clock_wall() >= supervisor->next_flush || batch_is_interrupted(supervisor->batch))
            flush(supervisor);
        if (clock_wall() >= supervisor->next_line)
            show_progress(supervisor);
    }
    return NULL;
}

static json_t *earlier_stages(const char *status_path)
{
    json_t *status = status_path ? json_restore(status_path) : NULL;
    json_t *stages = json_object_get(status, "stages");
    stages = json_is_object(stages) ? json_incref(stages) : json_object();
    json_decref(status);
    return stages;
}

void supervise(Batch *batch, Campaign *const *campaigns, size_t count, const char *status_path)
{
    Supervisor supervisor = {
        .batch = batch,
        .campaigns = campaigns,
        .count = count,
        .status_path = status_path,
        .stages = earlier_stages(status_path),
        .next_line = clock_wall() + (console_is_live() ? 0 : FIRST_PLAIN_LINE_SECONDS),
    };
    sem_init(&supervisor.work_is_over, 0, 0);
    flush(&supervisor);

    pthread_t thread;
    const int refusal = pthread_create(&thread, NULL, watch, &supervisor);
    if (refusal != 0)
        console_warning("cannot start a thread (%s): results reach the disk only at the end",
                        strerror(refusal));
    scheduler_run(&batch->scheduler, batch->workers);
    sem_post(&supervisor.work_is_over);
    if (refusal == 0)
        pthread_join(thread, NULL);

    flush(&supervisor);
    if (console_is_live())
        console_show_live("");
    sem_destroy(&supervisor.work_is_over);
    json_decref(supervisor.stages);
}

GmStatus supervisor_conclude(const char *status_path, const char *outcome, GmError *error)
{
    json_t *status = json_restore(status_path);
    if (!status)
        return GM_OK;
    json_object_set_new(status, "state", json_string(outcome));
    const GmStatus written = json_save(status_path, status, FILE_DISPOSABLE, error);
    json_decref(status);
    return written;
}
