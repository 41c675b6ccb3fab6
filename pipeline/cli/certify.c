#include "cli/commands.h"
#include "store/layout.h"

// Takes the stage up as its last run left it.
static GmStatus add_stage(Run *run, const Puzzle *puzzle, GmError *error)
{
    JournalContent journal;
    const GmStatus status =
        journal_read(layout_journal(run->options->outputs, puzzle->name).text, &journal, error);
    if (status != GM_OK)
        return status;
    Settings settings;
    if (journal.settings && settings_parse(journal.settings, &settings)) {
        settings.mode = MODE_CERTIFY;
        settings.shard = (Shard){1, 1};
        run_add_stage(run, puzzle, settings)->is_named = true;
    }
    journal_content_free(&journal);
    return GM_OK;
}

static ExitStatus certify(const Options *options)
{
    Run run = run_for(&CERTIFY_COMMAND, options);
    GmError error;
    GmStatus status = GM_OK;
    for (const Puzzle *const *puzzle = PUZZLES; status == GM_OK && *puzzle; puzzle++)
        if ((*puzzle)->prove)
            status = add_stage(&run, *puzzle, &error);
    if (status == GM_OK && run.stage_count == 0)
        status = gm_fail(&error, GM_BAD_INPUT,
                         "%s: holds no saved search with bounds to certify; 'gridmill run "
                         "--certify' makes both",
                         options->outputs);
    return status == GM_OK ? run_execute(&run) : command_result(status, &error);
}

const Command CERTIFY_COMMAND = {
    .name = "certify",
    .operands = "",
    .syntax.shared = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(JSON),
    .summary = "write proofs of all bounds, for gridmill-check",
    .details = "Adds a certificate of each answer's bound to certificates/ beside it, for open\n"
               "boards too, and changes no answer. gridmill-check confirms one without trusting\n"
               "this program. Run it again to go on where it stopped.",
    .run = certify,
};
