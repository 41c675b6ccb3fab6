#include "engine/supervisor.h"

#include "engine/progress.h"
#include "os/clock.h"
#include "os/console.h"

#include <math.h>
#include <unistd.h>

// A kill costs the results of this long at most, at the price of one sync a stage.
static const double FLUSH_SECONDS = 0.5;
static const double LIVE_LINE_SECONDS = 0.25;
// Into a pipe: once soon, to show life, and then too seldom to flood a log.
static const double FIRST_PLAIN_LINE_SECONDS = 5;
static const double PLAIN_LINE_SECONDS = 30;
// A stage that has gained within this time keeps its whole share. At twice this, it has half.
static const double PATIENCE_SECONDS = 30;
static const double LEAST_SHARE = 0.1;

double supervisor_weight(double seconds_since_gain, size_t rivals)
{
    const double least = (double)rivals * LEAST_SHARE / (1 - LEAST_SHARE);
    return fmin(1, fmax(least, PATIENCE_SECONDS / fmax(seconds_since_gain, PATIENCE_SECONDS)));
}

static void compact(void *context)
{
    Charge *charge = context;
    const SearchContext *stage = &charge->workload->context;
    GmError error;
    // Without the memory for it, the journal only stays longer.
    if (!batch_is_interrupted(stage->batch) &&
        journal_compact(stage->journal, &error) == GM_IO_FAILURE)
        batch_halt(stage->batch, &error);
    charge->is_compacting = false;
}

// The task may miss the workers if they are just leaving; the next run then compacts.
static void compact_if_due(Charge *charge)
{
    const SearchContext *stage = &charge->workload->context;
    const size_t bytes = charge->is_compacting ? 0 : journal_compaction_due(stage->journal);
    if (bytes == 0)
        return;
    charge->is_compacting = true;
    charge->compaction = (Task){.run = compact,
                                .context = charge,
                                .label = "compact",
                                .lane = stage->lane,
                                .size.bytes = bytes};
    scheduler_submit(&stage->batch->scheduler, &charge->compaction);
}

static void take_stock(Supervisor *supervisor)
{
    Tally tallies[SCHEDULER_LANES];
    const size_t count = supervisor->count;
    size_t at_work = 0;
    for (size_t i = 0; i < count; i++) {
        Workload *workload = supervisor->charges[i].workload;
        tallies[i] = workload_tally(workload);
        at_work += tallies[i].work_done < tallies[i].work;
        json_object_set_new(supervisor->stages, workload->context.name,
                            progress_of(workload, &tallies[i]));
    }
    for (size_t i = 0; i < count && supervisor->batch->time_limit > 0; i++)
        scheduler_weigh_lane(
            &supervisor->batch->scheduler, supervisor->charges[i].workload->context.lane,
            at_work > 1 ? supervisor_weight(tallies[i].seconds_since_gain, at_work - 1) : 1);
}

static GmStatus write_status(const Supervisor *supervisor, GmError *error)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    json_t *status =
        json_pack("{s:s, s:I, s:o, s:I, s:I, s:O}", "state", "running", "pid", (json_int_t)getpid(),
                  "host", json_text(host), "workers", (json_int_t)supervisor->batch->workers,
                  "updated", (json_int_t)time(NULL), "stages", supervisor->stages);
    const GmStatus written = json_save(supervisor->status_path, status, FILE_DISPOSABLE, error);
    json_decref(status);
    return written;
}

// A job may have taken all the memory for a moment, so only the last flush fails for want of it.
static bool is_failure(GmStatus status, bool is_last)
{
    return status != GM_OK && (is_last || status != GM_NO_MEMORY);
}

// Stock is taken first, so the status never claims work that a kill could still take.
static void flush(Supervisor *supervisor, bool is_last)
{
    GmError error;
    take_stock(supervisor);
    for (Charge *charge = supervisor->charges; charge < supervisor->charges + supervisor->count;
         charge++) {
        Journal *journal = charge->workload->context.journal;
        if (journal && is_failure(journal_flush(journal, &error), is_last)) {
            batch_halt(supervisor->batch, &error);
            supervisor->status_path = NULL;
        }
        if (journal && !is_last)
            compact_if_due(charge);
    }
    if (supervisor->status_path && is_failure(write_status(supervisor, &error), is_last)) {
        batch_fail(supervisor->batch, &error);
        supervisor->status_path = NULL;
    }
    supervisor->next_flush = clock_wall() + FLUSH_SECONDS;
}

static void show_progress(Supervisor *supervisor)
{
    take_stock(supervisor);
    json_t *running = json_object();
    for (size_t i = 0; i < supervisor->count; i++) {
        const char *name = supervisor->charges[i].workload->context.name;
        json_object_set(running, name, json_object_get(supervisor->stages, name));
    }
    supervisor->show(running, clock_wall() - supervisor->batch->start);
    json_decref(running);
    supervisor->next_line =
        clock_wall() + (console_is_live() ? LIVE_LINE_SECONDS : PLAIN_LINE_SECONDS);
}

static void tick(void *context)
{
    Supervisor *supervisor = context;
    if (clock_wall() >= supervisor->next_flush || batch_is_interrupted(supervisor->batch))
        flush(supervisor, false);
    if (clock_wall() >= supervisor->next_line)
        show_progress(supervisor);
}

static json_t *earlier_stages(const char *status_path)
{
    json_t *status = status_path ? json_restore(status_path) : NULL;
    json_t *stages = json_object_get(status, "stages");
    stages = json_is_object(stages) ? json_incref(stages) : json_object();
    json_decref(status);
    const char *name;
    json_t *progress;
    json_object_foreach(stages, name, progress)
    {
        json_object_del(progress, "seconds_left");
        json_object_del(progress, "seconds_since_gain");
        json_object_del(progress, "inputs");
    }
    return stages;
}

void supervisor_start(Supervisor *supervisor, Batch *batch, Workload *const *workloads,
                      size_t count, const char *status_path, ShowProgress *show)
{
    *supervisor = (Supervisor){
        .batch = batch,
        .count = count,
        .status_path = status_path,
        .stages = earlier_stages(status_path),
        .show = show,
        .next_line = clock_wall() + (console_is_live() ? 0 : FIRST_PLAIN_LINE_SECONDS),
    };
    GmError error;
    if (json_check(&error) != GM_OK)
        batch_halt(batch, &error);
    for (size_t i = 0; i < count; i++) {
        SearchContext *stage = &workloads[i]->context;
        supervisor->charges[i].workload = workloads[i];
        stage->first_job_may_overrun =
            progress_was_starved(json_object_get(supervisor->stages, stage->name));
    }
    flush(supervisor, false);
    ticker_start(&supervisor->ticker, tick, supervisor, "results reach the disk only at the end");
}

void supervisor_stop(Supervisor *supervisor)
{
    ticker_stop(&supervisor->ticker);
    // Leaves no compaction in the queue.
    batch_run(supervisor->batch);
    flush(supervisor, true);
    if (console_is_live())
        console_show_live("");
    json_decref(supervisor->stages);
}

GmStatus supervisor_conclude(const char *status_path, const char *outcome, GmError *error)
{
    json_t *status = json_restore(status_path);
    if (!status)
        return json_check(error);
    json_object_set_new(status, "state", json_string(outcome));
    const GmStatus written = json_save(status_path, status, FILE_DISPOSABLE, error);
    json_decref(status);
    return written;
}
