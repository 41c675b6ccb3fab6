#include "cli/closing.h"

#include "cli/catalog.h"
#include "cli/overview.h"
#include "engine/supervisor.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"
#include "report/report.h"
#include "store/layout.h"

#include <inttypes.h>
#include <string.h>

// The table names this many answers that are left, and counts the rest.
enum { MOST_LEFT_SHOWN = 20 };

static json_t *items_of(const Stages *stages, const json_t *list)
{
    json_t *own = json_array();
    for (size_t position = 0; position < json_array_size(list); position++) {
        json_t *item = json_array_get(list, position);
        const char *owner = json_string_value(json_object_get(item, "stage"));
        for (size_t i = 0; owner && i < stages->count; i++)
            if (strcmp(owner, stages->items[i]->name) == 0)
                json_array_append(own, item);
    }
    return own;
}

// The summary without the stages that this run had nothing to do with.
static json_t *own_part(const Stages *stages, const json_t *summary)
{
    json_t *part = json_copy((json_t *)summary);
    for (size_t i = 0; PUZZLES[i]; i++)
        json_object_del(part, catalog_name(i));
    for (size_t i = 0; i < stages->count; i++) {
        const Stage *stage = stages->items[i];
        json_t *entries = stage->kind->each ? json_object_get(summary, stage->name) : stage->entry;
        if (entries)
            json_object_set(part, stage->name, entries);
    }
    json_object_set_new(part, "left", items_of(stages, json_object_get(summary, "left")));
    json_object_set_new(part, "errors", items_of(stages, json_object_get(summary, "errors")));
    return part;
}

static void list_left(const json_t *left, GmBuffer *text)
{
    const size_t count = json_array_size(left);
    for (size_t i = 0; i < count && i < MOST_LEFT_SHOWN; i++) {
        const json_t *item = json_array_get(left, i);
        // As a JSON string, a name is quoted and has no control characters.
        gm_buffer_printf(text, "left: %s ", json_string_value(json_object_get(item, "stage")));
        json_append(json_object_get(item, "name"), text);
        gm_buffer_printf(
            text, " needs %" JSON_INTEGER_FORMAT " more of its %" JSON_INTEGER_FORMAT " searches\n",
            json_integer_value(json_object_get(item, "left")),
            json_integer_value(json_object_get(item, "total")));
    }
    if (count > MOST_LEFT_SHOWN)
        gm_buffer_printf(text, "left: %zu more; see summary.json\n", count - MOST_LEFT_SHOWN);
}

static GmStatus print_result(const Stages *stages, const Options *options, const json_t *summary,
                             GmError *error)
{
    GmBuffer text = {0};
    if (options->given & OPTION(JSON)) {
        json_append(summary, &text);
        gm_buffer_puts(&text, "\n");
    } else {
        const View *storage[MOST_PUZZLES];
        const Views views = catalog_views(storage);
        json_t *part = own_part(stages, summary);
        report_table(part, views, &text);
        list_left(json_object_get(part, "left"), &text);
        json_object_set_new(part, "inputs", json_text(options->inputs));
        if (options->shard.count == 1 && signals_received() == 0)
            report_next_step(part, views, options->outputs, &text);
        json_decref(part);
    }
    GmStatus status = json_check(error);
    if (status == GM_OK)
        status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    return status;
}

static bool has_left(const Stage *stage)
{
    size_t left = stage->left;
    for (size_t i = 0; i < stage->files.count; i++)
        left += stage->inputs[i].left;
    return left > 0;
}

static void advise_on_left(const Stage *stage)
{
    const Settings *settings = &stage->workload.context.settings;
    if (settings->shard.index > 0 && settings->shard.count > 1)
        console_note("%s: the rest is the work of other shards; 'gridmill merge' joins them",
                     stage->name);
    else if (settings->shard.index == 0)
        console_note("%s: merge the missing shards too, or finish here with the same folders and: "
                     "gridmill run %s --seed %" PRIu64 " --effort %u%s",
                     stage->name, stage->name, settings->seed,
                     settings->effort == EFFORT_OPEN ? 1 : settings->effort,
                     settings->from_nothing ? " --from-nothing" : "");
}

static void advise_on_time(const Stage *stage, const Tally *tally)
{
    const SearchContext *context = &stage->workload.context;
    const bool was_starved = context->first_job_has_begun && !context->first_job_was_timely;
    if (was_starved && context->first_job_may_overrun)
        console_note("%s: the time limit is too short for its next job, so one job ran past it",
                     stage->name);
    else if (was_starved && tally->jobs_run == 0)
        console_warning("%s: no job could finish within the time limit; give a longer one, or the "
                        "next run will let one job run past it",
                        stage->name);
    if (tally->rounds == 0)
        console_note("%s: the time limit came before round 1 was complete; the answers are the "
                     "best so far",
                     stage->name);
    else
        console_note("%s: the time limit was reached; the last complete round is %u, and the "
                     "answers are the best so far",
                     stage->name, tally->rounds);
}

// Says how far a stage got, if that is not simply all the way. Returns the jobs that it ran.
static size_t advise(Stage *stage)
{
    const Batch *batch = stage_batch(stage);
    const Tally tally = workload_tally(&stage->workload);
    if (batch_is_interrupted(batch))
        return tally.jobs_run;
    if (batch_seconds_left(batch) <= 0 && tally.work_done < tally.work)
        advise_on_time(stage, &tally);
    if (has_left(stage))
        advise_on_left(stage);
    return tally.jobs_run;
}

static void note_cost(const Batch *batch, const char *outputs, size_t jobs)
{
    console_note("%zu job%s in %.1f s on %u worker%s, %.1f CPU s, peak memory %zu MB; see %s", jobs,
                 jobs == 1 ? "" : "s", clock_wall() - batch->start, batch->workers,
                 batch->workers == 1 ? "" : "s", clock_seconds(CLOCK_PROCESS_CPUTIME_ID),
                 machine_peak_memory() >> 20, layout_report(outputs).text);
}

static GmStatus write_trace(const Batch *batch, const char *path, GmBuffer *trace, GmError *error)
{
    gm_buffer_printf(trace, "serial %.6f\n", clock_wall() - batch->start - batch->task_seconds);
    return file_write_named(path, trace, error);
}

void closing_write(const Stages *stages, const Options *options, const json_t *summary,
                   GmBuffer *trace)
{
    Batch *batch = stages->batch;
    GmError error;
    if (overview_write(options->outputs, summary, &error) != GM_OK)
        batch_fail(batch, &error);
    size_t jobs = 0;
    for (size_t i = 0; i < stages->count; i++)
        jobs += advise(stages->items[i]);
    note_cost(batch, options->outputs, jobs);

    // Last of all that is shown, because it ends with what to do next.
    if (print_result(stages, options, summary, &error) != GM_OK)
        batch_fail(batch, &error);
    if (options->trace && write_trace(batch, options->trace, trace, &error) != GM_OK)
        batch_fail(batch, &error);
    const char *outcome = batch->failed ? "failed" : "finished";
    if (supervisor_conclude(layout_status(options->outputs).text,
                            signals_received() != 0 ? "stopped" : outcome, &error) != GM_OK)
        batch_fail(batch, &error);
}
