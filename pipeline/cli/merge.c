#include "cli/commands.h"
#include "cli/session.h"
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
    JournalContent *journals =
        reallocarray(gathering->journals, gathering->count + 1, sizeof *journals);
    if (!journals)
        return gm_fail_memory(error);
    gathering->journals = journals;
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

static GmStatus gather_folder(const Plan *plan, Gathering *gatherings, const char *folder,
                              GmError *error)
{
    if (plan->pools && !file_is_folder(folder))
        return gm_fail(error, GM_BAD_INPUT, "%s: there is no such folder to pool", folder);
    bool has_any = false;
    for (size_t i = 0; PUZZLES[i]; i++) {
        const size_t before = gatherings[i].count;
        const GmStatus status = gather(&gatherings[i], folder, catalog_name(i), plan->pools, error);
        if (status != GM_OK)
            return status;
        has_any |= gatherings[i].count > before;
    }
    if (!has_any)
        console_warning("%s: no journal in its state/ folder", folder);
    return GM_OK;
}

static GmStatus plan_stage(Plan *plan, size_t place, Gathering *gathering, GmError *error)
{
    // The folder's own seed takes part in the choice, so that pooling in turns ends alike.
    GmStatus status =
        plan->pools ? gather(gathering, plan->options->outputs, catalog_name(place), true, error)
                    : GM_OK;
    uint64_t revision = 0;
    if (status == GM_OK)
        status = solver_revision(&PUZZLES[place]->stage->solver, &revision, error);
    if (status == GM_OK && !plan->pools && gathering->settings.revision != revision)
        console_warning("%s: the shards are from another revision of the solver; the next run "
                        "will go on from their answers, and --pool publishes those now",
                        catalog_name(place));
    plan->puzzles |= 1U << place;
    plan->stages[place] = (StagePlan){gathering->settings, gathering->journals, gathering->count};
    Settings *settings = &plan->stages[place].settings;
    settings->shard = (Shard){.index = 0, .count = 1};
    settings->takes_any_result = plan->pools;
    settings->from_nothing &= !plan->pools;
    return status;
}

// Reads all the folders, before anything is written.
static GmStatus gather_all(Plan *plan, Gathering *gatherings, GmError *error)
{
    const Options *options = plan->options;
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < options->operand_count; i++)
        status = gather_folder(plan, gatherings, options->operands[i], error);
    for (size_t i = 0; status == GM_OK && PUZZLES[i]; i++)
        if (gatherings[i].count > 0)
            status = plan_stage(plan, i, &gatherings[i], error);
    if (status == GM_OK && plan->puzzles == 0)
        return gm_fail(error, GM_BAD_INPUT, "there is nothing to merge");
    return status;
}

static ExitStatus merge(const Options *options)
{
    Plan plan = {
        .command = MERGE_COMMAND.name,
        .options = options,
        .pools = options->given & OPTION(POOL),
        .keeps_answer_name = true,
    };
    Gathering gatherings[MOST_PUZZLES] = {0};
    GmError error;
    const GmStatus status = gather_all(&plan, gatherings, &error);
    const ExitStatus result = status == GM_OK ? session_run(&plan) : command_result(status, &error);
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
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(POOL) | OPTION(ANSWER_NAME),
    .summary = "join the output folders of shards, or of any runs",
    .details =
        "Adds the folders' saved state to that of --outputs, writes the answers that are\n"
        "complete, and lists what is left. It solves nothing, and leaves the folders as they are.\n"
        "They must be shards of one run, unless --pool is given.",
    .run = merge,
};
