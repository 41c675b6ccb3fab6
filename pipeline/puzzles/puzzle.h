// All that the program knows of one puzzle. registry.h lists them.
#ifndef PUZZLES_PUZZLE_H
#define PUZZLES_PUZZLE_H

#include "os/command.h"
#include "report/view.h"
#include "run/stage.h"

typedef struct {
    const StageKind *stage;
    const View *view;
    const Command *const *commands; // NULL, or ended by NULL
} Puzzle;

#endif
