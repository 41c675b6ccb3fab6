// The puzzles, in the order in which they are shown.
#ifndef PUZZLES_REGISTRY_H
#define PUZZLES_REGISTRY_H

#include "run/run.h"

#include <string.h>

// Ended by NULL.
extern const Puzzle *const PUZZLES[MOST_PUZZLES + 1];

static inline bool is_puzzle_name(const char *name)
{
    const Puzzle *const *puzzle = PUZZLES;
    while (*puzzle && strcmp((*puzzle)->name, name) != 0)
        puzzle++;
    return *puzzle != NULL;
}

#endif
