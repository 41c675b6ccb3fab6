// The commands that serve every puzzle, one file each.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "os/command.h"

extern const Command RUN_COMMAND, MERGE_COMMAND, CERTIFY_COMMAND, STATUS_COMMAND, VERIFY_COMMAND;

#endif
