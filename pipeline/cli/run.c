#include "cli/commands.h"

ExitStatus run_named_stages(const Command *command, const Options *options,
                            ExitStatus (*act)(Run *))
{
    for (size_t i = 0; i < options->operand_count; i++)
        if (!is_puzzle_name(options->operands[i]))
            return command_misused(command->name,
                                   path_of("there is no stage '%s'", options->operands[i]).text);
    Run run = run_for(command, options);
    for (const Puzzle *const *puzzle = PUZZLES; *puzzle; puzzle++) {
        bool is_named = false;
        for (size_t i = 0; i < options->operand_count; i++)
            is_named |= strcmp(options->operands[i], (*puzzle)->name) == 0;
        Settings settings = options_settings(options);
        settings.from_nothing =
            (*puzzle)->from_nothing && options_own(options, (*puzzle)->from_nothing).is_given;
        if (is_named || options->operand_count == 0)
            run_add_stage(&run, *puzzle, settings)->is_named = is_named;
    }
    return act(&run);
}

static ExitStatus run(const Options *options)
{
    return run_named_stages(&RUN_COMMAND, options, run_execute);
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "",
    .takes_stages = true,
    .most_operands = SIZE_MAX,
    .syntax.shared = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(SEED) |
                     OPTION(EFFORT) | OPTION(TIME_LIMIT) | OPTION(FRESH) | OPTION(SHARD) |
                     OPTION(TRACE) | OPTION(START_FROM) | OPTION(STOP_AT_TARGET) |
                     OPTION(ANSWER_NAME) | OPTION(JSON) | OPTION(CERTIFY),
    .summary = "solve the batch, or go on with it",
    .details = "Solves every input of the named stages, or of all, and writes checked answers,\n"
               "their certificates, summary.json and report.html. Run it again to go on where\n"
               "it stopped. The output folder remembers --inputs and --answer-name.",
    .run = run,
};
