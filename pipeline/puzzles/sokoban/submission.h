// The files that hand in a grid: best.txt, a C++ program that prints it, and a zip_project
// package that builds and runs that program.
#ifndef PUZZLES_SOKOBAN_SUBMISSION_H
#define PUZZLES_SOKOBAN_SUBMISSION_H

#include "run/stage.h"

#include <gridmill/sokoban.h>

#define SUBMISSION_GRID "best.txt"
#define SUBMISSION_PROGRAM "solution.cpp"
#define SUBMISSION_PACKAGE "submission.zip"

// Reads best.txt, in any form that the reader accepts, and counts it with the forward search.
GmStatus submission_read(const char *folder, GmSokobanGrid *grid, uint32_t *moves, GmError *error);
GmStatus submission_write(Stage *stage, const GmSokobanGrid *grid, uint32_t moves, GmError *error);
// Fails unless the files are exactly those for this grid.
GmStatus submission_check(const char *folder, const GmSokobanGrid *grid, uint32_t moves,
                          GmError *error);

#endif
