// How a run comes by its folder: the lock, the reasons to refuse, and the first changes.
#include "run/run.h"

#include "os/console.h"
#include "run/inputs.h"
#include "store/layout.h"
#include "store/migrate.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

// ---- The lock ----

// Nearly always a bind mount that belongs to another user, so say how to mend that.
static void explain_unwritable(const char *outputs, GmError *error)
{
    const GmError cause = *error;
    gm_fail(error, GM_IO_FAILURE,
            "%s. Let user %ld write to %s, or choose other --outputs. In Docker, make the folder "
            "first (mkdir -p outputs), then run with --user \"$(id -u):$(id -g)\" "
            "-v \"$PWD/outputs:/outputs\"",
            cause.message, (long)geteuid(), outputs);
}

static GmStatus name_holder(const char *outputs, const json_t *status, GmError *error)
{
    const Path holder = status_is_fresh(status)
                            ? path_of("process %" PRId64 " on %s", json_integer_at(status, "pid"),
                                      json_text_at(status, "host"))
                            : path_of("it has only just started");
    return gm_fail(
        error, GM_IO_FAILURE,
        "%s: another run holds this folder (%s); wait for it, or choose other --outputs%s", outputs,
        holder.text,
        status_is_fresh_elsewhere(status) ? ". If it was killed, try again in 30 seconds" : "");
}

GmStatus folder_take(const char *outputs, Lock *lock, GmError *error)
{
    json_t *earlier = json_restore(layout_path(outputs, STATUS_FILE).text);
    const Path path = layout_path(outputs, LOCK_FILE);
    const bool is_held = status_is_fresh_elsewhere(earlier);
    GmStatus status = is_held ? GM_IO_FAILURE : folder_make_for(path.text, error);
    if (status == GM_OK)
        status = lock_take(lock, path.text, error);
    if (is_held || (status != GM_OK && errno == EAGAIN))
        name_holder(outputs, earlier, error);
    else if (status != GM_OK && (errno == EACCES || errno == EPERM || errno == EROFS))
        explain_unwritable(outputs, error);
    json_decref(earlier);
    return status;
}

// Whatever read the lock's file would end the lock.
static GmStatus keep_out_of_state(const Options *options, GmError *error)
{
    const Path state = layout_path(options->outputs, "state");
    for (size_t i = 0; i <= options->start_from_count; i++) {
        const char *path = i < options->start_from_count ? options->start_from[i] : options->inputs;
        if (file_is_within(path, state.text))
            return gm_fail(error, GM_BAD_INPUT,
                           "%s: this is the run's own state, which holds no inputs or answers",
                           path);
    }
    return GM_OK;
}

// ---- Reading ----

bool run_reads_only(const Run *run, const Stage *stage)
{
    for (const Stage *other = run->stages; other < run->stages + run->stage_count; other++)
        if (other != stage && (stage->puzzle->files || !other->puzzle->files))
            return false;
    return true;
}

static GmStatus name_answers(Run *run, Stage *stage, GmError *error)
{
    if (!stage->puzzle->archive || stage->settings.mode == MODE_CERTIFY)
        return GM_OK;
    const char *pattern = stage->batch.answer_name.text;
    const GmStatus status =
        answer_names_make(*pattern ? pattern : NULL, &stage->inputs, &stage->archive_names, error);
    run->is_misused = status == GM_BAD_INPUT && run->options->answer_name;
    if (status == GM_BAD_INPUT && !run->is_misused)
        gm_fail(error, status, "%s (the folder remembers that pattern; give another)",
                path_of("%s", error->message).text);
    return status;
}

// A stage that was asked for by name fails without inputs. If all lack them, there is no run.
static GmStatus explain_idle_stages(Run *run, GmError *error)
{
    size_t idle = 0;
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        if (stage->inputs.count > 0 || stage->puzzle->files)
            continue;
        batch_explain(stage, error);
        if (++idle == run->stage_count)
            return GM_BAD_INPUT;
        if (stage->is_named)
            engine_fail(&run->engine, error);
        else
            (stage->settings.mode == MODE_SEARCH ? console_note : console_warning)("%s",
                                                                                   error->message);
    }
    return GM_OK;
}

static GmStatus check_trace(const Run *run, GmError *error)
{
    const char *outputs = run->options->outputs;
    const char *trace = run->options->trace;
    const Path file = path_behind_links(trace);
    const Path folder = path_folder(file.text);
    bool is_ours = file_is_within(folder.text, layout_path(outputs, "state").text) ||
                   file_is_same(file.text, layout_path(outputs, SUMMARY_FILE).text) ||
                   file_is_same(file.text, layout_path(outputs, REPORT_FILE).text);
    for (const Puzzle *const *puzzle = run->puzzles; *puzzle; puzzle++)
        is_ours |= file_is_within(folder.text, layout_path(outputs, (*puzzle)->name).text);
    return is_ours ? gm_fail(error, GM_BAD_INPUT,
                             "%s: the trace cannot go among the answers and state", trace)
                   : file_check_unprotected(trace, error);
}

GmStatus run_open(Run *run, GmError *error)
{
    GmStatus status = folder_recall(&run->manifest, run->options->outputs, run->puzzles, error);
    if (status == GM_OK)
        status = keep_out_of_state(run->options, error);
    Stage *const end = run->stages + run->stage_count;
    for (Stage *stage = run->stages; status == GM_OK && stage < end; stage++)
        status = batch_find(stage, run_reads_only(run, stage), run->names_stage, error);
    if (status == GM_OK)
        status = explain_idle_stages(run, error);
    if (status == GM_OK && run->options->trace)
        status = check_trace(run, error);
    for (uint32_t i = 0; status == GM_OK && i < run->stage_count; i++)
        status = stage_open(&run->stages[i], &run->engine, i, error);
    engine_run(&run->engine);
    for (Stage *stage = run->stages; status == GM_OK && stage < end; stage++)
        status = batch_confirm(stage, error);
    for (Stage *stage = run->stages; status == GM_OK && stage < end; stage++)
        status = name_answers(run, stage, error);
    return status;
}

// ---- The first changes ----

// `root` is the output folder, or its retired/, which is laid out alike.
static void sweep_drafts(const Run *run, const char *root)
{
    static const char *const FOLDERS[] = {"%s/%s", "%s/%s/certificates", "%s/pictures/%s"};
    folder_sweep(root);
    folder_sweep(layout_path(root, "state").text);
    for (const Puzzle *const *puzzle = run->puzzles; *puzzle; puzzle++)
        for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++)
            folder_sweep(path_of(FOLDERS[i], root, (*puzzle)->name).text);
}

static bool has_targets(const Run *run)
{
    for (size_t i = 0; i < run->stage_count; i++)
        for (const Goal *goal = run->stages[i].workload.goals; goal; goal = goal->next)
            if (goal->marking.target > 0 && (goal->name || run->stage_count == 1))
                return true;
    return false;
}

GmStatus run_begin(Run *run, const Lock *lock, GmError *error)
{
    const Options *options = run->options;
    // If the lock's file is linked to an input, reading that has ended the lock.
    GmStatus status = file_check_unprotected(lock->path.text, error);
    if (status != GM_OK)
        return status;
    if (options->given & OPTION(STOP_AT_TARGET) && !has_targets(run))
        console_warning("no board has a target in its header, so --stop-at-target stops none");
    // Without a lock, the drafts may be those of a live run.
    if (lock->exclusive) {
        sweep_drafts(run, options->outputs);
        sweep_drafts(run, layout_path(options->outputs, "retired").text);
    }
    status = manifest_begin(&run->manifest, error);
    if (status == GM_OK) {
        migrate_clean_up(options->outputs);
        status = status_begin(run, error);
    }
    const Path aside = path_unused(layout_path(options->outputs, "state/old").text);
    for (size_t i = 0; status == GM_OK && i < run->stage_count; i++) {
        status = batch_remember(&run->stages[i], error);
        if (status == GM_OK)
            status = stage_begin(&run->stages[i],
                                 options->given & OPTION(FRESH) ? aside.text : NULL, error);
    }
    return status;
}
