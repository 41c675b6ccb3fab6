// The commands that start with "sokoban".
#ifndef PUZZLES_SOKOBAN_COMMANDS_H
#define PUZZLES_SOKOBAN_COMMANDS_H

#include "os/command.h"

extern const Command SOKOBAN_SOLVE_COMMAND, SOKOBAN_RENDER_COMMAND;

#endif
