#include "cli/commands.h"
#include "cli/session.h"

static ExitStatus run(const Options *options)
{
    Plan plan = {
        .command = RUN_COMMAND.name,
        .options = options,
        .certifies = options->given & OPTION(CERTIFY),
    };
    GmError error;
    if (catalog_choose(options, &plan.puzzles, &error) != GM_OK)
        return command_misused(RUN_COMMAND.name, error.message);
    for (size_t i = 0; PUZZLES[i]; i++)
        plan.stages[i].settings = options_settings(options);
    return session_run(&plan);
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "",
    .takes_stages = true,
    .most_operands = SIZE_MAX,
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(SEED) | OPTION(EFFORT) |
               OPTION(TIME_LIMIT) | OPTION(FRESH) | OPTION(FROM_NOTHING) | OPTION(SHARD) |
               OPTION(TRACE) | OPTION(START_FROM) | OPTION(STOP_AT_TARGET) | OPTION(ANSWER_NAME) |
               OPTION(JSON) | OPTION(CERTIFY),
    .summary = "solve the batch, or go on with it",
    .details = "Solves every input of the named stages, or of all, and writes checked answers,\n"
               "summary.json and report.html. Run it again to go on where it stopped.",
    .run = run,
};
