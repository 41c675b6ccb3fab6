#include "stages/verify.h"

#include "cli/commands.h"
#include "store/layout.h"

static ExitStatus verify(const Options *options)
{
    json_t *summary = json_restore(layout_summary(options->outputs).text);
    const Site site = {.inputs = options->inputs, .outputs = options->outputs, .summary = summary};
    Verdict verdict = {0};
    for (size_t kind = 0; kind < STAGE_KIND_COUNT; kind++)
        verify_stage(STAGE_KINDS[kind], &site, &verdict);
    json_decref(summary);

    GmError error;
    GmStatus status = GM_OK;
    if (verdict.passed + verdict.failed == 0)
        status =
            gm_fail(&error, GM_BAD_INPUT, "%s: there are no answers to check", options->outputs);
    gm_buffer_printf(&verdict.lines, "%zu valid, %zu not\n", verdict.passed, verdict.failed);
    const ExitStatus result = command_print(status, &verdict.lines, &error);
    return verdict.failed > 0 ? EXIT_FAILED : result;
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "",
    .options = OPTION(INPUTS) | OPTION(OUTPUTS),
    .summary = "check every output from the rules alone",
    .details =
        "Scores the Azul orders, recounts the Sokoban grid and replays the checkers jumps, and\n"
        "compares the results with summary.json and the zip files. It does not prove bounds again.",
    .run = verify,
};
