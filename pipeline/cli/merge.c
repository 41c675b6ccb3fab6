#include "cli/commands.h"
#include "os/console.h"
#include "store/layout.h"

#include <stdlib.h>

// What the folders hold of one stage.
typedef struct {
    JournalContent *journals;
    size_t count;
    Settings settings;
    const char *first_folder;
} Gathering;

// The pooled state counts as that of the lowest seed, whichever folder came first.
static void pool_settings(Settings *pooled, const Settings *settings)
{
    if (settings->seed < pooled->seed ||
        (settings->seed == pooled->seed && settings->effort > pooled->effort))
        *pooled = *settings;
}

static GmStatus gather(Gathering *gathering, const char *folder, const char *stage, bool pools,
                       GmError *error)
{
    const Path path = layout_journal(folder, stage);
    gathering->journals =
        reallocate(gathering->journals, gathering->count + 1, sizeof(JournalContent));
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
    if (pools)
        pool_settings(&gathering->settings, &settings);
    else if (conflict)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s and %s differ in %s, so they are no shards of one run (%s: \"%s\" and "
                       "\"%s\"); 'gridmill merge --pool' keeps the best of each",
                       gathering->first_folder, folder, conflict, stage,
                       gathering->journals[0].settings, journal->settings);
    return GM_OK;
}

static GmStatus gather_folder(Gathering *gatherings, const char *folder, bool pools, GmError *error)
{
    if (pools && !file_is_folder(folder))
        return gm_fail(error, GM_BAD_INPUT, "%s: there is no such folder to pool", folder);
    bool has_any = false;
    for (size_t i = 0; PUZZLES[i]; i++) {
        const size_t before = gatherings[i].count;
        const GmStatus status = gather(&gatherings[i], folder, PUZZLES[i]->name, pools, error);
        if (status != GM_OK)
            return status;
        has_any |= gatherings[i].count > before;
    }
    if (!has_any)
        console_warning("%s: no journal in its state/ folder", folder);
    return GM_OK;
}

static GmStatus add_stage(Run *run, const Puzzle *puzzle, Gathering *gathering, bool pools,
                          GmError *error)
{
    // The folder's own seed takes part in the choice, so that pooling in turns ends alike.
    const GmStatus status =
        pools ? gather(gathering, run->options->outputs, puzzle->name, true, error) : GM_OK;
    // Only their own solver could tell whether such shards are complete.
    const bool is_foreign = gathering->settings.revision != revision_of(puzzle->kind());
    if (!pools && is_foreign)
        console_warning("%s: the shards are from another revision of the solver, so their results "
                        "are taken as far as they have got",
                        puzzle->name);
    Settings settings = gathering->settings;
    settings.mode = pools || is_foreign ? MODE_POOL : MODE_MERGE;
    settings.shard = (Shard){1, 1};
    settings.from_nothing &= !pools;
    Stage *stage = run_add_stage(run, puzzle, settings);
    stage->is_named = !pools;
    stage->guests = gathering->journals;
    stage->guest_count = gathering->count;
    return status;
}

// Reads all the folders, before anything is written.
static GmStatus gather_all(Run *run, Gathering *gatherings, GmError *error)
{
    const Options *options = run->options;
    const bool pools = options->given & OPTION(POOL);
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < options->operand_count; i++)
        status = gather_folder(gatherings, options->operands[i], pools, error);
    for (size_t i = 0; status == GM_OK && PUZZLES[i]; i++)
        if (gatherings[i].count > 0)
            status = add_stage(run, PUZZLES[i], &gatherings[i], pools, error);
    if (status == GM_OK && run->stage_count == 0)
        return gm_fail(error, GM_BAD_INPUT, "there is nothing to merge");
    return status;
}

static ExitStatus merge(const Options *options)
{
    Run run = run_for(&MERGE_COMMAND, options);
    Gathering gatherings[MOST_PUZZLES] = {0};
    GmError error;
    const GmStatus status = gather_all(&run, gatherings, &error);
    const ExitStatus result = status == GM_OK ? run_execute(&run) : command_result(status, &error);
    for (Gathering *gathering = gatherings; gathering < gatherings + MOST_PUZZLES; gathering++) {
        for (size_t i = 0; i < gathering->count; i++)
            journal_content_free(&gathering->journals[i]);
        free(gathering->journals);
    }
    return result;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .syntax.shared = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(POOL) |
                     OPTION(ANSWER_NAME) | OPTION(JSON),
    .summary = "join the output folders of shards, or of any runs",
    .details =
        "Adds the folders' saved state to that of --outputs, writes the answers that are\n"
        "complete, and lists what is left. It solves nothing, and leaves the folders as they are.\n"
        "They must be shards of one run, unless --pool is given. The exit status is 3 if an input\n"
        "is left without an answer.",
    .run = merge,
};
