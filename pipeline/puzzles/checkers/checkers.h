// What the files of the checkers stage share.
#ifndef PUZZLES_CHECKERS_CHECKERS_H
#define PUZZLES_CHECKERS_CHECKERS_H

#include "run/stage.h"

#include <gridmill/checkers.h>

extern const View CHECKERS_VIEW;
extern const Command CHECKERS_SOLVE_COMMAND, CHECKERS_RENDER_COMMAND;

GmStatus picture_checkers(const GmCheckersBoard *board, const GmCheckersPath *path, GmBuffer *svg,
                          GmError *error);

#endif
