#include "cli/closing.h"

#include "engine/supervisor.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"
#include "puzzles/registry.h"
#include "report/report.h"
#include "store/layout.h"

#include <inttypes.h>

static bool read_output(void *site, const char *name, GmBuffer *content)
{
    GmError ignored;
    return file_read(path_of("%s/%s", ((const Site *)site)->outputs, name).text, content,
                     &ignored) == GM_OK;
}

static GmStatus write_report(Site *site, const json_t *summary, GmError *error)
{
    GmBuffer html = {0};
    GmStatus status =
        report_html(summary, registry_views(), &(ReportFiles){read_output, site}, &html, error);
    if (status == GM_OK)
        status = file_replace(layout_report(site->outputs).text, &html, FILE_DURABLE, error);
    gm_buffer_free(&html);
    return status;
}

// The entries of stages that did not run stay as they were.
static GmStatus write_summary_and_report(Session *session, GmError *error)
{
    json_t *summary =
        session->earlier_summary ? json_deep_copy(session->earlier_summary) : json_object();
    json_object_set_new(summary, "version", json_string(GRIDMILL_VERSION));
    for (size_t i = 0; i < session->part_count; i++)
        stage_summarise(&session->parts[i].stage, summary);
    GmStatus status =
        json_save(layout_summary(session->site.outputs).text, summary, FILE_DURABLE, error);
    if (status == GM_OK)
        status = write_report(&session->site, summary, error);
    json_decref(summary);
    return status;
}

static void list_left(const Stage *stage, GmBuffer *text)
{
    for (size_t i = 0; i < json_array_size(stage->left); i++) {
        const json_t *item = json_array_get(stage->left, i);
        // As a JSON string, a name is quoted and has no control characters.
        gm_buffer_printf(text, "left: %s ", stage->name);
        json_append(json_object_get(item, "name"), text);
        gm_buffer_printf(
            text, " needs %" JSON_INTEGER_FORMAT " more of its %" JSON_INTEGER_FORMAT " searches\n",
            json_integer_value(json_object_get(item, "left")),
            json_integer_value(json_object_get(item, "total")));
    }
}

static GmStatus print_table(const Session *session, GmError *error)
{
    json_t *entries = json_object();
    for (const Part *part = session->parts; part < session->parts + session->part_count; part++)
        if (part->stage.entry &&
            json_array_size(part->stage.entry) + json_object_size(part->stage.entry) > 0)
            json_object_set(entries, part->stage.name, part->stage.entry);
    GmBuffer text = {0};
    report_table(entries, registry_views(), &text);
    for (size_t i = 0; i < session->part_count; i++)
        list_left(&session->parts[i].stage, &text);
    report_next_step(entries, registry_views(), session->site.outputs, &text);
    const GmStatus status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    json_decref(entries);
    return status;
}

static void advise_on_left(const Stage *stage, const Settings *settings)
{
    if (settings->shard.index > 0) {
        console_note("%s: the rest is the work of other shards; 'gridmill merge' joins them",
                     stage->name);
        return;
    }
    console_note("%s: merge the missing shards too, or finish here with the same folders and: "
                 "gridmill run %s --seed %" PRIu64 " --effort %u%s",
                 stage->name, stage->name, settings->seed,
                 settings->effort == EFFORT_OPEN ? 1 : settings->effort,
                 settings->from_nothing ? " --from-nothing" : "");
}

// Says how far a stage got, if that is not simply all the way. Returns the jobs that it ran.
static size_t advise(Part *part)
{
    Stage *stage = &part->stage;
    const Batch *batch = stage->campaign.batch;
    const Tally tally = campaign_tally(&stage->campaign);
    const bool was_cut = batch_seconds_left(batch) <= 0 && tally.work_done < tally.work;
    if (batch_is_interrupted(batch))
        return tally.jobs_run;
    if (was_cut && tally.rounds == 0)
        console_note("%s: the time limit came before round 1 was complete; the answers are the "
                     "best so far",
                     stage->name);
    else if (was_cut)
        console_note("%s: the time limit was reached; the last complete round is %u, and the "
                     "answers are the best so far",
                     stage->name, tally.rounds);
    if (json_array_size(stage->left) > 0 &&
        (part->settings.shard.count > 1 || part->settings.shard.index == 0))
        advise_on_left(stage, &part->settings);
    return tally.jobs_run;
}

static void note_cost(const Session *session, size_t jobs)
{
    const Batch *batch = &session->batch;
    console_note("%zu job%s in %.1f s on %u worker%s, %.1f CPU s, peak memory %zu MB; see %s", jobs,
                 jobs == 1 ? "" : "s", clock_wall() - batch->start, batch->workers,
                 batch->workers == 1 ? "" : "s", clock_seconds(CLOCK_PROCESS_CPUTIME_ID),
                 machine_peak_memory() >> 20, layout_report(session->site.outputs).text);
}

static GmStatus write_trace(Session *session, double work_seconds, GmError *error)
{
    gm_buffer_printf(&session->trace, "serial %.6f\n",
                     clock_wall() - session->batch.start - work_seconds);
    return file_write_named(session->options->trace, &session->trace, error);
}

void closing_write(Session *session, double work_seconds)
{
    Batch *batch = &session->batch;
    GmError error;
    if (write_summary_and_report(session, &error) != GM_OK)
        batch_fail(batch, &error);
    if (print_table(session, &error) != GM_OK)
        batch_fail(batch, &error);
    if (session->options->trace && write_trace(session, work_seconds, &error) != GM_OK)
        batch_fail(batch, &error);

    const char *outcome = batch->failed ? "failed" : "finished";
    if (supervisor_conclude(layout_status(session->site.outputs).text,
                            signals_received() != 0 ? "stopped" : outcome, &error) != GM_OK)
        batch_fail(batch, &error);

    size_t jobs = 0;
    for (size_t i = 0; i < session->part_count; i++)
        jobs += session->parts[i].stage.has_started ? advise(&session->parts[i]) : 0;
    note_cost(session, jobs);
}
