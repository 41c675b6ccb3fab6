// The commands that start with "checkers".
#ifndef PUZZLES_CHECKERS_COMMANDS_H
#define PUZZLES_CHECKERS_COMMANDS_H

#include "os/command.h"

extern const Command CHECKERS_SOLVE_COMMAND, CHECKERS_RENDER_COMMAND;

#endif
