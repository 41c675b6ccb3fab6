#include "run/verify.h"

#include "cli/catalog.h"
#include "cli/commands.h"
#include "os/console.h"
#include "run/summary.h"
#include "store/layout.h"

// Leaves those of the chosen stages that have outputs.
static void pass_over_the_empty(const Site *site, PuzzleSet *chosen)
{
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (puzzle_set_has(*chosen, i) && !verify_has_outputs(PUZZLES[i]->stage, site)) {
            console_note("%s: no outputs to check", catalog_name(i));
            *chosen &= ~(1U << i);
        }
    }
}

static ExitStatus verify(const Options *options)
{
    GmError error;
    PuzzleSet chosen;
    if (catalog_choose(options, &chosen, &error) != GM_OK)
        return command_misused(VERIFY_COMMAND.name, error.message);
    json_t *summary = json_restore(layout_summary(options->outputs).text);
    Site site = {options, summary, .answer_name = summary_answer_name(summary),
                 .names_stage = catalog_names_stage};
    pass_over_the_empty(&site, &chosen);
    site.has_one_reader = catalog_reads_one(chosen);

    Findings findings = {0};
    GmStatus status = json_status(catalog_check_inputs(options, chosen, &error), &error);
    const Path path = layout_summary(options->outputs);
    if (status == GM_OK && !summary && file_exists(path.text))
        status = gm_fail(&error, GM_BAD_INPUT,
                         "%s: unreadable, or no summary; 'gridmill run' "
                         "makes it again",
                         path.text);
    for (size_t i = 0; status == GM_OK && PUZZLES[i]; i++)
        if (puzzle_set_has(chosen, i))
            verify_stage(PUZZLES[i]->stage, &site, &findings);
    json_decref(summary);
    if (status == GM_OK && findings.passed + findings.failed == 0)
        status =
            gm_fail(&error, GM_BAD_INPUT, "%s: there are no answers to check", options->outputs);
    gm_buffer_printf(&findings.lines, "%zu valid, %zu not\n", findings.passed, findings.failed);
    const ExitStatus result = command_print(status, &findings.lines, &error);
    return findings.failed > 0 ? EXIT_FAILED : result;
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "",
    .takes_stages = true,
    .most_operands = SIZE_MAX,
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(BOUNDS),
    .summary = "check every output from the rules alone",
    .details =
        "Checks each answer by its puzzle's rules, and compares the results with summary.json and\n"
        "the zip files. It checks the certificates that are there; with --bounds, every stated\n"
        "bound must have one.",
    .run = verify,
};
