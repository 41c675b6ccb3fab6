#include "cli/commands.h"
#include "cli/session.h"
#include "store/layout.h"

// Takes the stage up as its last run left it, and runs none of its searches. The revision stays
// too, since the bounds to certify are those that the summary states, whichever release found them.
static GmStatus plan_stage(Plan *plan, size_t place, GmError *error)
{
    const Path path = layout_journal(plan->options->outputs, catalog_name(place));
    JournalContent journal;
    const GmStatus status = journal_read(path.text, &journal, error);
    if (status != GM_OK)
        return status;
    Settings *settings = &plan->stages[place].settings;
    if (journal.settings && settings_parse(journal.settings, settings)) {
        plan->puzzles |= 1U << place;
        settings->shard = (Shard){.index = 0, .count = 1};
        settings->takes_any_result = true;
        settings->keeps_revision = true;
    }
    journal_content_free(&journal);
    return GM_OK;
}

static ExitStatus certify(const Options *options)
{
    Plan plan = {
        .command = CERTIFY_COMMAND.name,
        .options = options,
        .certifies = true,
        .keeps_answer_name = true,
    };
    GmError error;
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && PUZZLES[i]; i++)
        if (PUZZLES[i]->stage->each && PUZZLES[i]->stage->each->certify)
            status = plan_stage(&plan, i, &error);
    if (status == GM_OK && plan.puzzles == 0)
        status = gm_fail(&error, GM_BAD_INPUT,
                         "%s: holds no saved search with bounds to certify; 'gridmill run "
                         "--certify' makes both",
                         options->outputs);
    return status == GM_OK ? session_run(&plan) : command_result(status, &error);
}

const Command CERTIFY_COMMAND = {
    .name = "certify",
    .operands = "",
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(JSON),
    .summary = "write proofs of the bounds, for gridmill-check",
    .details = "Writes a certificate of each answer's bound into certificates/ beside it, and\n"
               "certified_bound into summary.json. gridmill-check confirms one without trusting\n"
               "this program. Run it again to go on where it stopped.",
    .run = certify,
};
