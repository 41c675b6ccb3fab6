// The commands that serve every puzzle, one file each.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "puzzles/registry.h"

extern const Command RUN_COMMAND, MERGE_COMMAND, CERTIFY_COMMAND, STATUS_COMMAND, VERIFY_COMMAND;

// A run that has no stage yet.
static inline Run run_for(const Command *command, const Options *options)
{
    return (Run){command->name, options, PUZZLES, .names_stage = is_puzzle_name};
}

// Adds the stages that the operands name, or else all, and then does `act`.
ExitStatus run_named_stages(const Command *command, const Options *options,
                            ExitStatus (*act)(Run *));

#endif
