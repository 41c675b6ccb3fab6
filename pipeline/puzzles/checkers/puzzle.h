// Checkers as the engine sees it: a search of one job. A subject is a GmCheckersBoard.
#ifndef PUZZLES_CHECKERS_PUZZLE_H
#define PUZZLES_CHECKERS_PUZZLE_H

#include "engine/puzzle.h"

#include <gridmill/checkers.h>

extern const Puzzle CHECKERS_PUZZLE;

// The answer of a search that has one. It has passed gm_checkers_check().
const GmCheckersPath *checkers_puzzle_path(const void *state);

#endif
