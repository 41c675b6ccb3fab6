#include "cli/session.h"
#include "os/console.h"
#include "store/layout.h"

#include <stdlib.h>

// What the shards hold of one stage.
typedef struct {
    JournalContent *journals;
    size_t count;
    Settings settings;
    const char *first_folder;
} Gathering;

static GmStatus gather(Gathering *gathering, const char *folder, const char *stage, GmError *error)
{
    const Path path = layout_journal(folder, stage);
    JournalContent *journal = &gathering->journals[gathering->count];
    const GmStatus status = journal_read(path.text, journal, error);
    if (status != GM_OK)
        return status;
    Settings settings;
    if (!journal->settings || !settings_parse(journal->settings, &settings)) {
        journal_content_free(journal);
        return GM_OK;
    }
    if (gathering->count++ == 0) {
        gathering->settings = settings;
        gathering->first_folder = folder;
    }
    const char *conflict = settings_conflict(&gathering->settings, &settings);
    if (!conflict)
        return GM_OK;
    return gm_fail(error, GM_BAD_INPUT,
                   "%s and %s differ in %s, so they cannot be merged (%s: \"%s\" and \"%s\")",
                   gathering->first_folder, folder, conflict, stage,
                   gathering->journals[0].settings, journal->settings);
}

// Reads all the shards, before anything is written.
static GmStatus gather_all(const Options *options, Gathering gatherings[STAGE_KIND_COUNT],
                           GmError *error)
{
    for (size_t kind = 0; kind < STAGE_KIND_COUNT; kind++) {
        gatherings[kind].journals = calloc(options->operand_count, sizeof(JournalContent));
        if (!gatherings[kind].journals)
            return gm_fail_memory(error);
    }
    size_t total = 0;
    for (size_t i = 0; i < options->operand_count; i++) {
        const size_t before = total;
        total = 0;
        for (size_t kind = 0; kind < STAGE_KIND_COUNT; kind++) {
            const GmStatus status = gather(&gatherings[kind], options->operands[i],
                                           STAGE_KINDS[kind]->puzzle->name, error);
            if (status != GM_OK)
                return status;
            total += gatherings[kind].count;
        }
        if (total == before)
            console_warning("%s: no journal in its state/ folder", options->operands[i]);
    }
    return total > 0 ? GM_OK : gm_fail(error, GM_BAD_INPUT, "there is nothing to merge");
}

static GmStatus add_stage(Session *session, const StageKind *kind, const Gathering *gathering,
                          GmError *error)
{
    if (gathering->settings.revision != campaign_revision(kind->puzzle))
        console_warning("%s: the shards are from another revision of the solver; their results "
                        "will serve the next run as candidates",
                        kind->puzzle->name);
    Settings settings = gathering->settings;
    settings.shard = (Shard){.index = 0, .count = 1};
    const GmStatus status = session_add(session, kind, &settings, error);
    if (status == GM_OK) {
        session->parts[session->part_count - 1].guests = gathering->journals;
        session->parts[session->part_count - 1].guest_count = gathering->count;
    }
    return status;
}

static ExitStatus fold_in(const Options *options, const Gathering gatherings[STAGE_KIND_COUNT])
{
    Session session;
    GmError error;
    GmStatus status = session_open(&session, options, &error);
    if (status != GM_OK)
        return command_result(status, &error);
    for (size_t kind = 0; status == GM_OK && kind < STAGE_KIND_COUNT; kind++)
        if (gatherings[kind].count > 0)
            status = add_stage(&session, STAGE_KINDS[kind], &gatherings[kind], &error);
    if (status == GM_OK)
        status = session_work(&session, &error);
    return session_close(&session, status, &error);
}

static ExitStatus merge(const Options *options)
{
    Gathering gatherings[STAGE_KIND_COUNT] = {0};
    GmError error;
    const GmStatus status = gather_all(options, gatherings, &error);
    const ExitStatus result =
        status == GM_OK ? fold_in(options, gatherings) : command_result(status, &error);
    for (size_t kind = 0; kind < STAGE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < gatherings[kind].count; i++)
            journal_content_free(&gatherings[kind].journals[i]);
        free(gatherings[kind].journals);
    }
    return result;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "SHARD_DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS),
    .summary = "join the output folders of shards",
    .details =
        "Adds the shards' saved state to that of --outputs, writes the answers that are\n"
        "complete, and lists what is left. It solves nothing, and leaves the shards as they are.",
    .run = merge,
};
