#include "cli/session.h"

#include "cli/closing.h"
#include "cli/overview.h"
#include "engine/supervisor.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/lock.h"
#include "os/signals.h"
#include "report/progress.h"
#include "run/answer_names.h"
#include "run/start_from.h"
#include "run/summary.h"
#include "store/layout.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

// The outputs follow a gain within 30 seconds. The first time is sooner, so that there are some.
static const double FIRST_PUBLISHING_SECONDS = 5;
static const double PUBLISHING_SECONDS = 20;
// The share of the workers' time that publishing may take. Only huge boards make it wait longer.
static const double PUBLISHING_SHARE = 0.02;

typedef struct {
    const Plan *plan;
    const Options *options;
    Site site;
    json_t *earlier_summary;
    GmBuffer trace;
    Batch batch;
    Stage opened[MOST_PUZZLES];
    const StagePlan *plans[MOST_PUZZLES]; // of those
    size_t opened_count;
    Stages stages; // those of them that have work
    bool is_misused;

    // The publishing thread's own.
    double next_publishing;
    bool has_published;
    bool has_failed_to_publish;
} Session;

// ---- Getting ready ----

static const char *farewell_for(const Options *options)
{
    return options->given & OPTION(FRESH)
               ? "Stopped. Finished work is saved; to go on, run the command again without "
                 "--fresh.\n"
               : "Stopped. Finished work is saved; to go on, run the same command again.\n";
}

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

static GmStatus take_folder(const char *outputs, Lock *lock, GmError *error)
{
    char holder[HOST_NAME_MAX + sizeof "process 2147483647 on "];
    if (lock_is_held_elsewhere(layout_status(outputs).text, holder, sizeof holder))
        return gm_fail(error, GM_IO_FAILURE,
                       "%s: another run holds this folder (%s); wait for it, or choose other "
                       "--outputs. If it was killed, try again in 30 seconds",
                       outputs, holder);
    const Path path = layout_lock(outputs);
    GmStatus status = folder_make_for(path.text, error);
    if (status == GM_OK)
        status = lock_take(lock, path.text, error);
    if (status != GM_OK && (errno == EACCES || errno == EPERM || errno == EROFS))
        explain_unwritable(outputs, error);
    return status;
}

static GmStatus name_answers(Session *session, Stage *stage, GmError *error)
{
    if (!stage->kind->each || !stage->kind->each->archive)
        return GM_OK;
    const GmStatus status =
        answer_names_make(session->site.answer_name, &stage->files, &stage->archive_names, error);
    session->is_misused = status == GM_BAD_INPUT;
    const char *earlier = summary_answer_name(session->earlier_summary);
    if (earlier && !session->site.answer_name && stage_has_work(stage))
        console_warning("%s: the names in %s go back to {name}.out; give --answer-name '%s' again "
                        "to keep them",
                        stage->name, stage->kind->each->archive, earlier);
    return status;
}

static GmStatus check_trace(const Options *options, GmError *error)
{
    const Path file = path_behind_links(options->trace);
    const Path folder = path_folder(file.text);
    bool is_ours = file_is_within(folder.text, path_of("%s/state", options->outputs).text) ||
                   file_is_same(file.text, layout_summary(options->outputs).text) ||
                   file_is_same(file.text, layout_report(options->outputs).text);
    for (size_t i = 0; PUZZLES[i]; i++)
        is_ours |=
            file_is_within(folder.text, path_of("%s/%s", options->outputs, catalog_name(i)).text);
    if (is_ours)
        return gm_fail(error, GM_BAD_INPUT, "%s: the trace cannot go among the answers and state",
                       options->trace);
    return file_check_unprotected(options->trace, error);
}

// All that could refuse the command happens here, before anything is changed.
static GmStatus open_stages(Session *session, GmError *error)
{
    GmStatus status = json_check(error);
    for (size_t i = 0; status == GM_OK && PUZZLES[i]; i++) {
        if (!puzzle_set_has(session->plan->puzzles, i))
            continue;
        const size_t lane = session->opened_count++;
        Stage *stage = &session->opened[lane];
        session->plans[lane] = &session->plan->stages[i];
        status = stage_open(stage, PUZZLES[i]->stage, &session->site, &session->batch,
                            &session->plans[lane]->settings, (uint32_t)lane, error);
        if (status == GM_OK)
            status = name_answers(session, stage, error);
        if (status == GM_OK && stage_has_work(stage))
            session->stages.items[session->stages.count++] = stage;
    }
    return status == GM_OK && session->options->trace ? check_trace(session->options, error)
                                                      : status;
}

static void sweep_drafts(const char *outputs)
{
    folder_sweep(outputs);
    folder_sweep(path_of("%s/state", outputs).text);
    folder_sweep(path_of("%s/state/stamps", outputs).text);
    for (size_t i = 0; PUZZLES[i]; i++) {
        folder_sweep(path_of("%s/%s", outputs, catalog_name(i)).text);
        folder_sweep(path_of("%s/pictures/%s", outputs, catalog_name(i)).text);
        folder_sweep(path_of("%s/retired/%s", outputs, catalog_name(i)).text);
    }
}

static GmStatus put_journal_aside(const Stage *stage, const char *folder, GmError *error)
{
    const char *journal = stage->journal.path.text;
    if (!file_exists(journal))
        return GM_OK;
    const Path aside = path_of("%s%s", folder, strrchr(journal, '/'));
    const GmStatus status = file_move(journal, aside.text, error);
    if (status == GM_OK)
        console_note("moved %s to %s", journal, aside.text);
    return status;
}

static GmStatus begin_journal(Stage *stage, const StagePlan *plan, GmError *error)
{
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < plan->guest_count; i++)
        status = journal_absorb(&stage->journal, &plan->guests[i], error);
    GmBuffer settings = {0};
    settings_format(&stage->workload.context.settings, &settings);
    if (status == GM_OK)
        status = gm_buffer_status(&settings, error);
    if (status == GM_OK)
        status = journal_begin(&stage->journal, gm_buffer_text(&settings), error);
    gm_buffer_free(&settings);
    return status;
}

static GmStatus begin_journals(Session *session, GmError *error)
{
    const Path aside = path_unused(path_of("%s/state/old", session->options->outputs).text);
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < session->opened_count; i++) {
        Stage *stage = &session->opened[i];
        if (session->options->given & OPTION(FRESH))
            status = put_journal_aside(stage, aside.text, error);
        if (status == GM_OK && (stage_has_work(stage) || session->plans[i]->guest_count > 0))
            status = begin_journal(stage, session->plans[i], error);
    }
    return status;
}

// ---- The work ----

static void publish_when_due(void *context)
{
    Session *session = context;
    const bool is_asked_for = signals_take_publish_request();
    if ((!is_asked_for && clock_wall() < session->next_publishing) ||
        batch_is_interrupted(&session->batch))
        return;
    const double start = clock_wall();
    const double cpu_start = clock_thread();
    if (stages_publish_news(&session->stages) || is_asked_for || !session->has_published) {
        GmError error;
        json_t *summary = overview_summary(&session->site, session->opened, session->opened_count);
        json_object_set_new(summary, "running", json_true());
        if (overview_write(session->options->outputs, summary, &error) == GM_IO_FAILURE &&
            !session->has_failed_to_publish) {
            batch_fail(&session->batch, &error);
            session->has_failed_to_publish = true;
        }
        json_decref(summary);
    }
    // The first time writes everything, which has to be done once anyway.
    const double cost = session->has_published ? clock_thread() - cpu_start : 0;
    session->has_published = true;
    session->next_publishing =
        start + fmax(PUBLISHING_SECONDS, cost / PUBLISHING_SHARE / session->batch.workers);
}

static void search(Session *session)
{
    const Options *options = session->options;
    const Stages *stages = &session->stages;
    stages_prepare(stages);
    for (size_t i = 0; i < options->start_from_count; i++)
        start_from(stages, options->start_from[i], catalog_names_stage, true);
    for (size_t i = 0; session->plan->pools && i < options->operand_count; i++)
        if (file_is_folder(path_of("%s/state", options->operands[i]).text))
            start_from(stages, options->operands[i], catalog_names_stage, false);
    stages_begin(stages);

    Ticker publisher;
    session->next_publishing = clock_wall() + FIRST_PUBLISHING_SECONDS;
    ticker_start(&publisher, publish_when_due, session, "answers are written only at the end");
    stages_search(stages);
    ticker_stop(&publisher);
}

static void work(Session *session)
{
    const Stages *stages = &session->stages;
    Workload *workloads[MOST_PUZZLES];
    for (size_t i = 0; i < stages->count; i++)
        workloads[i] = &stages->items[i]->workload;
    Supervisor supervisor;
    supervisor_start(&supervisor, &session->batch, workloads, stages->count,
                     layout_status(session->options->outputs).text, progress_show);
    search(session);
    for (size_t i = 0; session->plan->certifies && i < stages->count; i++) {
        const AnswerPerInput *each = stages->items[i]->kind->each;
        if (each && each->certify && !batch_is_interrupted(&session->batch))
            each->certify(stages->items[i]);
    }
    stages_publish(stages);
    supervisor_stop(&supervisor);

    json_t *summary = overview_summary(&session->site, session->opened, session->opened_count);
    closing_write(stages, session->options, summary, &session->trace);
    json_decref(summary);
}

static ExitStatus run_in_folder(const Plan *plan, const Lock *lock)
{
    const Options *options = plan->options;
    Session session = {
        .plan = plan,
        .options = options,
        .earlier_summary = json_restore(layout_summary(options->outputs).text),
    };
    session.site =
        (Site){options,
               session.earlier_summary,
               options->answer_name,
               catalog_reads_one(plan->puzzles),
               puzzle_set_is_single(plan->puzzles) && !catalog_has_folder_in(options->inputs),
               catalog_names_stage};
    if (!options->answer_name && plan->keeps_answer_name)
        session.site.answer_name = summary_answer_name(session.earlier_summary);
    session.stages.batch = &session.batch;
    batch_init(&session.batch, (uint32_t)options->jobs, options->time_limit,
               options->trace ? &session.trace : NULL);

    GmError error;
    GmStatus status = open_stages(&session, &error);
    // Without a lock, the drafts may be those of a live run.
    if (status == GM_OK && lock->exclusive)
        sweep_drafts(options->outputs);
    if (status == GM_OK)
        status = overview_spare_foreign(&session.site, &error);
    if (status == GM_OK)
        status = begin_journals(&session, &error);
    if (status == GM_OK)
        work(&session);

    for (size_t i = 0; i < session.opened_count; i++)
        stage_free(&session.opened[i]);
    batch_free(&session.batch);
    gm_buffer_free(&session.trace);
    json_decref(session.earlier_summary);
    if (session.is_misused)
        return command_misused(plan->command, error.message);
    return session.batch.failed && status == GM_OK ? EXIT_FAILED : command_result(status, &error);
}

ExitStatus session_run(const Plan *plan)
{
    const Options *options = plan->options;
    GmError error;
    if (options->answer_name && answer_names_check(options->answer_name, &error) != GM_OK)
        return command_misused(plan->command, error.message);
    signals_defer(farewell_for(options));
    Lock lock = {.descriptor = -1};
    GmStatus status = catalog_check_inputs(options, plan->puzzles, &error);
    if (status == GM_OK)
        status = take_folder(options->outputs, &lock, &error);
    if (status != GM_OK)
        return command_result(status, &error);

    const ExitStatus result = run_in_folder(plan, &lock);
    if (signals_received() != 0)
        signals_bid_farewell();
    lock_release(&lock);
    return result;
}
