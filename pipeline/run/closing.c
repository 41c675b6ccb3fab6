// What a run says at its end.
#include "run/run.h"

#include "engine/progress.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"
#include "report/report.h"
#include "store/layout.h"

#include <inttypes.h>
#include <string.h>

bool run_is_incomplete(const Run *run)
{
    for (const Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++)
        for (size_t i = 0; stage->settings.mode != MODE_SEARCH && i < stage->answer_count; i++)
            if (stage->answers[i].file != FILE_VALID)
                return true;
    return false;
}

// ---- Advice ----

static void advise_on_left(const Stage *stage)
{
    const Settings *settings = &stage->settings;
    const char *name = stage->puzzle->name;
    if (settings->mode == MODE_SEARCH && settings->shard.count > 1)
        console_note("%s: the rest is the work of other shards; 'gridmill merge' joins them", name);
    else if (settings->mode == MODE_MERGE || settings->mode == MODE_POOL)
        console_note(
            "%s: merge the missing shards too, or finish here with the same --outputs and: "
            "gridmill run %s --seed %" PRIu64 " --effort %u%s",
            name, name, settings->seed, settings->effort == EFFORT_OPEN ? 1 : settings->effort,
            settings->from_nothing && stage->puzzle->from_nothing ? " --from-nothing" : "");
}

static void advise_on_time(const Stage *stage, const Progress *progress)
{
    const Workload *workload = &stage->workload;
    const bool was_starved = workload->first_job_has_begun && !workload->first_job_was_timely;
    if (was_starved && workload->may_overrun)
        console_note("%s: the time limit is too short for its next job, so one job ran past it",
                     workload->name);
    else if (was_starved && progress->jobs_run == 0)
        console_warning("%s: no job could finish within the time limit; give a longer one, or the "
                        "next run will let one job run past it",
                        workload->name);
    if (progress->rounds == 0)
        console_note("%s: the time limit came before round 1 was complete; the answers are the "
                     "best so far",
                     workload->name);
    else
        console_note("%s: the time limit was reached; the last complete round is %u, and the "
                     "answers are the best so far",
                     workload->name, progress->rounds);
}

// Says how far a stage got, if that is not simply all the way.
static void advise(const Stage *stage, const Progress *progress)
{
    const Engine *engine = stage->workload.engine;
    if (engine_is_interrupted(engine))
        return;
    if (engine_seconds_left(engine) <= 0 && progress->has_work)
        advise_on_time(stage, progress);
    else if (stage->workload.has_cut_a_proof)
        console_note("%s: the time limit came before all bounds were checked; the next run goes on "
                     "with that",
                     stage->puzzle->name);
    size_t left = 0;
    for (size_t i = 0; i < stage->answer_count; i++)
        left += stage->answers[i].left;
    if (left > 0)
        advise_on_left(stage);
}

static void note_cost(const Run *run, size_t jobs)
{
    const Engine *engine = &run->engine;
    console_note("%zu job%s in %.1f s on %u worker%s, %.1f CPU s, peak memory %zu MB; see %s", jobs,
                 jobs == 1 ? "" : "s", clock_wall() - engine->start, engine->workers,
                 engine->workers == 1 ? "" : "s", machine_cpu_seconds(),
                 machine_peak_memory() >> 20, layout_path(run->options->outputs, REPORT_FILE).text);
}

// ---- The table ----

static bool has_worked_on(const Run *run, const char *name)
{
    for (const Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++)
        if (stage->answer_count > 0 && strcmp(stage->puzzle->name, name) == 0)
            return true;
    return false;
}

static json_t *own_items(const Run *run, const char *field)
{
    const json_t *list = json_object_get(run->summary, field);
    json_t *own = json_array();
    for (size_t i = 0; i < json_array_size(list); i++)
        if (has_worked_on(run, json_text_at(json_array_get(list, i), "stage")))
            json_array_append(own, json_array_get(list, i));
    return own;
}

// The summary without the stages that this run had nothing to do with.
static json_t *own_part(const Run *run)
{
    json_t *part = json_copy(run->summary);
    for (const Puzzle *const *puzzle = run->puzzles; *puzzle; puzzle++)
        if (!has_worked_on(run, (*puzzle)->name))
            json_object_del(part, (*puzzle)->name);
    json_object_set_new(part, "left", own_items(run, "left"));
    json_object_set_new(part, "errors", own_items(run, "errors"));
    return part;
}

static void put_table(const Run *run, GmBuffer *text)
{
    const View *storage[MOST_PUZZLES];
    const Views views = views_of(run->puzzles, storage);
    json_t *part = own_part(run);
    report_table(part, views, text);
    // `certify` leaves the zip as it is, so its failures say nothing of what that holds.
    if (run->options->shard.count == 1 && signals_received() == 0 &&
        !(run->stages->settings.mode == MODE_CERTIFY && run->engine.failed))
        report_next_step(part, views, run->options->outputs, text);
    json_decref(part);
}

void closing_show(Run *run)
{
    size_t jobs = 0;
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        const Progress progress = progress_of(&stage->workload);
        advise(stage, &progress);
        jobs += progress.jobs_run;
    }
    note_cost(run, jobs);

    // Last of all that is shown, because it ends with what to do next.
    GmBuffer text = {0};
    if (run->options->given & OPTION(JSON))
        json_append(run->summary, JSON_FOR_OUTPUT, &text);
    else
        put_table(run, &text);
    GmError error;
    if (file_write_stdout(&text, &error) != GM_OK)
        engine_fail(&run->engine, &error);
    gm_buffer_free(&text);
}
