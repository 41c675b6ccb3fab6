// A whole run. Data flows one way:
//
//     inputs and journal --> searches --> answers --> manifest --> summary, report and zips
//
// Between two calls of engine_run(), this thread only queues tasks. During one, it is a worker like
// the others, and the ticker's thread saves results and shows progress.
#include "run/run.h"

#include "os/clock.h"
#include "os/machine.h"
#include "os/signals.h"
#include "run/inputs.h"
#include "store/layout.h"

#include <string.h>
#include <unistd.h>

Stage *run_add_stage(Run *run, const Puzzle *puzzle, Settings settings)
{
    Stage *stage = &run->stages[run->stage_count++];
    *stage = (Stage){puzzle, run->options, &run->manifest, .settings = settings};
    return stage;
}

// Takes up all that is known: the journals, the answers that are there, and those from elsewhere.
static void resume(Run *run)
{
    Stage *const end = run->stages + run->stage_count;
    for (Stage *stage = run->stages; stage < end; stage++)
        workload_resume(&stage->workload);
    engine_run(&run->engine);
    for (Stage *stage = run->stages; stage < end; stage++)
        for (size_t i = 0; i < stage->answer_count; i++)
            answer_queue(&stage->answers[i], "survey", answer_survey, NULL);
    engine_run(&run->engine);
    start_from(run);
    // A user's answer must be in the journal before its file may be claimed or replaced.
    for (Stage *stage = run->stages; stage < end; stage++)
        stage_save(stage, false);
}

// Until the effort or the time is spent. Bounds are certified, and answers published, meanwhile.
static void search(Run *run)
{
    Stage *const end = run->stages + run->stage_count;
    double bounded_seconds = 0;
    for (Stage *stage = run->stages; stage < end; stage++)
        if (stage->workload.kind->scoring == GM_SCORES_ADD_UP)
            bounded_seconds += workload_seconds(&stage->workload);
    for (Stage *stage = run->stages; stage < end; stage++)
        if (stage->puzzle->plan)
            stage->puzzle->plan(stage, bounded_seconds);
    publishing_start(run);
    engine_run(&run->engine);
}

static GmStatus work(Run *run, const Lock *lock, GmError *error)
{
    GmStatus status = run_open(run, error);
    if (status == GM_OK)
        status = run_begin(run, lock, error);
    if (status != GM_OK)
        return status;
    status_start(run);
    resume(run);
    search(run);
    publishing_finish(run);
    status_stop(run);
    for (size_t i = 0; i < run->stage_count; i++)
        stage_prune(&run->stages[i]);
    if (summary_write(run, false, error) != GM_OK)
        engine_fail(&run->engine, error);
    closing_show(run);
    if (strcmp(json_text_at(run->summary, "state"), run_state(run)) != 0)
        summary_write(run, false, error);
    return GM_OK;
}

static void write_trace(Run *run)
{
    GmError error;
    gm_buffer_printf(&run->trace, "serial %.6f\n",
                     clock_wall() - machine_start() - run->engine.task_seconds);
    if (file_write_named(run->options->trace, &run->trace, &error) != GM_OK)
        engine_fail(&run->engine, &error);
}

static ExitStatus run_in_folder(Run *run, const Lock *lock)
{
    const Options *options = run->options;
    pthread_mutex_init(&run->mutex, NULL);
    engine_init(&run->engine, (uint32_t)options->jobs, options->time_limit,
                options->trace ? &run->trace : NULL);
    GmError error;
    const GmStatus status = work(run, lock, &error);
    const bool is_incomplete = status == GM_OK && run_is_incomplete(run);
    for (size_t i = 0; i < run->stage_count; i++)
        stage_free(&run->stages[i]);
    manifest_close(&run->manifest);
    json_decref(run->summary);
    if (status == GM_OK && options->trace)
        write_trace(run);
    if (status == GM_OK)
        status_conclude(run);
    json_decref(run->progress);
    engine_free(&run->engine);
    gm_buffer_free(&run->trace);
    pthread_mutex_destroy(&run->mutex);

    if (run->is_misused)
        return command_misused(run->command, error.message);
    if (status != GM_OK)
        return command_result(status, &error);
    return run->engine.failed ? EXIT_FAILED : is_incomplete ? EXIT_INCOMPLETE : EXIT_DONE;
}

ExitStatus run_execute(Run *run)
{
    const Options *options = run->options;
    GmError error;
    if (options->answer_name && answer_names_check(options->answer_name, &error) != GM_OK)
        return command_misused(run->command, error.message);
    signals_defer(options->given & OPTION(FRESH)
                      ? "Stopped. Finished work is saved; to go on, run the command again without "
                        "--fresh.\n"
                      : "Stopped. Finished work is saved; to go on, run the same command again.\n");
    const bool had_folder = file_exists(options->outputs);
    const Path state = layout_path(options->outputs, "state");
    const bool had_state = file_exists(state.text);
    Lock lock;
    if (folder_take(options->outputs, &lock, &error) != GM_OK)
        return command_result(GM_IO_FAILURE, &error);

    const ExitStatus result = run_in_folder(run, &lock);
    if (signals_received() != 0)
        signals_bid_farewell();
    lock_release(&lock);
    // They are empty only if the command was refused.
    if (!had_state && rmdir(state.text) == 0 && !had_folder)
        rmdir(options->outputs);
    return result;
}
