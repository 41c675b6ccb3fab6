// The puzzles, in the order in which they are shown.
#ifndef PUZZLES_REGISTRY_H
#define PUZZLES_REGISTRY_H

#include "puzzles/puzzle.h"

// Each stage needs a lane of the scheduler.
enum { MOST_PUZZLES = SCHEDULER_LANES };

// Ended by NULL.
extern const Puzzle *const PUZZLES[MOST_PUZZLES + 1];

#endif
