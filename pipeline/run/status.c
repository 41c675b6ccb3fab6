// The ticker's work: it does no solving, so no job can delay the saving or the showing.
#include "run/run.h"

#include "engine/progress.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/signals.h"
#include "report/progress.h"
#include "store/layout.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

// A live run rewrites its status twice a second, but a network file system may show it late.
enum { FRESH_SECONDS = 30 };

// A kill costs the results of this long at most, at the price of one sync a stage.
static const double SAVING_SECONDS = 0.5;

static Path this_host(void)
{
    Path host = {""};
    gethostname(host.text, HOST_NAME_MAX);
    return host;
}

bool status_is_fresh(const json_t *status)
{
    return strcmp(json_text_at(status, "state"), "running") == 0 &&
           fabs((double)time(NULL) - json_number_value(json_object_get(status, "updated"))) <
               FRESH_SECONDS;
}

bool status_is_fresh_elsewhere(const json_t *status)
{
    return status_is_fresh(status) &&
           strcmp(json_text_bytes(json_text_at(status, "host")).text, this_host().text) != 0;
}

const char *run_state(const Run *run)
{
    return signals_received() != 0 ? "stopped" : run->engine.failed ? "failed" : "finished";
}

static json_t *take_stock(Stage *stages, size_t stage_count)
{
    Workload *workloads[MOST_PUZZLES];
    size_t count = 0;
    for (Stage *stage = stages; stage < stages + stage_count; stage++)
        if (stage->answer_count > 0)
            workloads[count++] = &stage->workload;
    return progress_describe(workloads, count);
}

void status_show_when_due(Stage *stages, size_t count, double *next)
{
    const double elapsed = clock_wall() - stages->workload.engine->start;
    if (!progress_is_due(elapsed, next))
        return;
    json_t *progress = take_stock(stages, count);
    progress_show(progress, elapsed);
    json_decref(progress);
}

static void write_status(Run *run, const char *state, bool is_last)
{
    json_t *status =
        json_pack("{s:s, s:I, s:o, s:I, s:I, s:O}", "state", state, "pid", (json_int_t)getpid(),
                  "host", json_text(this_host().text), "workers", (json_int_t)run->engine.workers,
                  "updated", (json_int_t)time(NULL), "stages", run->progress);
    GmBuffer text = {0};
    json_append(status, JSON_FOR_FILE, &text);
    const Path path = layout_path(run->options->outputs, STATUS_FILE);
    GmError error;
    if (run->has_status &&
        engine_is_failure(file_replace(path.text, &text, FILE_DISPOSABLE, &error), is_last)) {
        engine_fail(&run->engine, &error);
        run->has_status = false;
    }
    gm_buffer_free(&text);
    json_decref(status);
}

// Stock is taken first, so the status never claims work that a kill could still take.
static void save(Run *run, bool is_last)
{
    json_object_update_new(run->progress, take_stock(run->stages, run->stage_count));
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        stage_save(stage, is_last);
        run->has_status &= !stage->is_unsaved;
        workload_weigh(&stage->workload);
    }
    write_status(run, "running", is_last);
    run->next_saving = clock_wall() + SAVING_SECONDS;
}

static void tick(void *context)
{
    Run *run = context;
    if (clock_wall() >= run->next_saving || engine_is_interrupted(&run->engine))
        save(run, false);
    status_show_when_due(run->stages, run->stage_count, &run->next_line);
    publish_when_due(run);
}

GmStatus status_begin(Run *run, GmError *error)
{
    const Path path = layout_path(run->options->outputs, STATUS_FILE);
    json_t *earlier = json_restore(path.text);
    json_t *stages = json_object_get(earlier, "stages");
    // It changes too often for the manifest, so its content has to tell whose it is.
    const bool is_ours = stages && json_object_get(earlier, "updated");
    // Stages that are no part of this run stay as the last left them.
    run->progress = is_ours && json_is_object(stages) ? json_incref(stages) : json_object();
    progress_mark_ended(run->progress);
    json_decref(earlier);

    const GmStatus status = file_detach(path.text, error);
    if (status != GM_OK || is_ours || !file_exists(path.text) ||
        file_holds(path.text, &(GmBuffer){0}))
        return status;
    return output_spare(&run->manifest, STATUS_FILE, error);
}

void status_start(Run *run)
{
    run->has_status = true;
    save(run, false);
    ticker_start(&run->ticker, tick, run);
}

void status_stop(Run *run)
{
    ticker_stop(&run->ticker);
    save(run, true);
    engine_run(&run->engine); // for a compaction
    if (console_is_live())
        console_show_live("");
}

void status_conclude(Run *run)
{
    write_status(run, run_state(run), true);
}
