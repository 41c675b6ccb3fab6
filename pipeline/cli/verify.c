#include "cli/commands.h"

static ExitStatus verify(const Options *options)
{
    return run_named_stages(&VERIFY_COMMAND, options, run_verify);
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .operands = "",
    .takes_stages = true,
    .most_operands = SIZE_MAX,
    .syntax.shared = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(BOUNDS) | OPTION(JSON),
    .summary = "check every output from the rules alone",
    .details =
        "Checks each answer by its puzzle's rules, and compares the results with summary.json and\n"
        "the zip files. Every claim of optimal needs a certificate that holds; with --bounds, so\n"
        "does every bound.",
    .run = verify,
};
