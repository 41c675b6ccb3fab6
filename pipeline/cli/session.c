#include "cli/session.h"

#include "cli/closing.h"
#include "engine/supervisor.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/signals.h"
#include "puzzles/azul/picture.h"
#include "puzzles/checkers/picture.h"
#include "puzzles/sokoban/picture.h"
#include "store/layout.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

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

GmStatus session_open(Session *session, const Options *options, GmError *error)
{
    const char *outputs = options->outputs;
    *session = (Session){
        .options = options,
        .site = {options->inputs, outputs, NULL, {picture_azul, picture_sokoban, picture_checkers}},
        .aside = path_unused(path_of("%s/state/old", outputs).text),
    };
    signals_defer(farewell_for(options));
    const Path lock = layout_lock(outputs);
    GmStatus status = folder_make_for(lock.text, error);
    if (status == GM_OK)
        status = lock_take(&session->lock, lock.text, error);
    if (status != GM_OK) {
        if (errno == EACCES || errno == EPERM || errno == EROFS)
            explain_unwritable(outputs, error);
        return status;
    }
    session->site.summary = session->earlier_summary = json_restore(layout_summary(outputs).text);
    batch_init(&session->batch, (uint32_t)options->jobs, options->time_limit,
               options->trace ? &session->trace : NULL);
    return GM_OK;
}

static GmStatus put_aside(const Session *session, const char *journal, GmError *error)
{
    const Path aside = path_of("%s%s", session->aside.text, strrchr(journal, '/'));
    const GmStatus status = file_move(journal, aside.text, error);
    if (status == GM_OK)
        console_note("moved %s to %s", journal, aside.text);
    return status;
}

GmStatus session_add(Session *session, const StageKind *kind, const Settings *settings,
                     GmError *error)
{
    const Path journal = layout_journal(session->site.outputs, kind->puzzle->name);
    if (session->options->given & OPTION(FRESH) && file_exists(journal.text)) {
        const GmStatus status = put_aside(session, journal.text, error);
        if (status != GM_OK)
            return status;
    }
    Part *part = &session->parts[session->part_count++];
    part->settings = *settings;
    part->settings.revision = campaign_revision(kind->puzzle);
    const GmStatus status = journal_open(&part->journal, journal.text, error);
    if (status != GM_OK)
        return status;
    return stage_open(&part->stage, kind, &session->site, settings->from_nothing, error);
}

static GmStatus begin_journal(Part *part, GmError *error)
{
    GmBuffer settings = {0};
    settings_format(&part->settings, &settings);
    GmStatus status = gm_buffer_status(&settings, error);
    if (status == GM_OK)
        status = journal_begin(&part->journal, gm_buffer_text(&settings), error);
    gm_buffer_free(&settings);
    if (status == GM_OK && part->guest_count > 0)
        status = journal_absorb(&part->journal, part->guests, part->guest_count, error);
    return status;
}

// Without a lock, the drafts may be those of a live run.
static void sweep_drafts(const Session *session)
{
    const char *outputs = session->site.outputs;
    if (!session->lock.exclusive)
        return;
    folder_sweep(outputs);
    folder_sweep(path_of("%s/state", outputs).text);
    folder_sweep(path_of("%s/state/stamps", outputs).text);
    for (size_t i = 0; i < STAGE_KIND_COUNT; i++) {
        folder_sweep(path_of("%s/%s", outputs, STAGE_KINDS[i]->puzzle->name).text);
        folder_sweep(path_of("%s/pictures/%s", outputs, STAGE_KINDS[i]->puzzle->name).text);
    }
}

GmStatus session_work(Session *session, GmError *error)
{
    // Every journal has been read by now, so none is touched if one is too new.
    sweep_drafts(session);
    Part *const end = session->parts + session->part_count;
    for (Part *part = session->parts; part < end; part++) {
        const bool is_needed = stage_has_work(&part->stage) || part->guest_count > 0;
        const GmStatus status = is_needed ? begin_journal(part, error) : GM_OK;
        if (status != GM_OK)
            return status;
    }

    Campaign *campaigns[STAGE_KIND_COUNT];
    uint32_t count = 0;
    for (Part *part = session->parts; part < end; part++) {
        if (!stage_has_work(&part->stage))
            continue;
        stage_start(&part->stage, &session->batch, &part->journal, &part->settings, count);
        campaigns[count++] = &part->stage.campaign;
    }
    const double work_start = clock_wall();
    supervise(&session->batch, campaigns, count, layout_status(session->site.outputs).text);
    closing_write(session, clock_wall() - work_start);
    return GM_OK;
}

ExitStatus session_close(Session *session, GmStatus status, const GmError *error)
{
    if (status != GM_OK)
        batch_fail(&session->batch, error);
    if (signals_received() != 0)
        signals_bid_farewell();
    const bool failed = session->batch.failed;

    lock_release(&session->lock);
    for (size_t i = 0; i < session->part_count; i++) {
        stage_free(&session->parts[i].stage);
        journal_close(&session->parts[i].journal);
    }
    batch_free(&session->batch);
    gm_buffer_free(&session->trace);
    json_decref(session->earlier_summary);
    return failed ? EXIT_FAILED : EXIT_DONE;
}
