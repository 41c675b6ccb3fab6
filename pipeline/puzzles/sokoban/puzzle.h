// Sokoban as the engine sees it. A subject is a Founder, and each search is one population.
#ifndef PUZZLES_SOKOBAN_PUZZLE_H
#define PUZZLES_SOKOBAN_PUZZLE_H

#include "engine/puzzle.h"
#include "puzzles/sokoban/pool.h"

extern const Puzzle SOKOBAN_PUZZLE;

typedef struct {
    const GmSokobanGrid *grid; // to start from; NULL to start from nothing
    uint32_t index;            // among the populations that start from nothing
    SolverPool *pool;
} Founder;

typedef struct {
    GmSokobanGrid grid;
    uint32_t moves; // 0 if there is no grid
} Candidate;

// A population's best grid.
Candidate sokoban_puzzle_best(const void *state);
// The best grid that its records of other revisions claim to hold. Count it before believing it.
const Candidate *sokoban_puzzle_offered(const void *state);

#endif
