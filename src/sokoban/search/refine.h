// Large neighbourhood search: improves a ring by sweeping one random window after another.
#ifndef GM_SOKOBAN_REFINE_H
#define GM_SOKOBAN_REFINE_H

#include "sokoban/model/solve.h"
#include "sokoban/search/sweep.h"

#include <gridmill/job.h>

// A ring, and the moves that it is thought to take.
typedef struct {
    Ring ring;
    uint32_t moves;
} Draft;

// What one job works with.
typedef struct {
    GmSokobanSolver *solver;
    GmRandom random;
    const GmStop *stop;

    Catalog catalog;
    Sweeper *sweeper;
    Window window;
    Ring turned;
    Draft current;
    Draft trial;
    Draft swept;
    uint64_t work;
} Workshop;

// NULL if memory ran out.
Workshop *gm_sokoban_workshop_new(GmSokobanSolver *solver, uint64_t seed, const GmStop *stop);
void gm_sokoban_workshop_free(Workshop *workshop);

// Makes a grid the current draft, less its dead ends. False if its loop has no known piece.
bool gm_sokoban_workshop_load(Workshop *workshop, const GmSokobanGrid *grid);

typedef enum {
    REFINE_FILL,   // winds the corridor through the spare ground, and leaves the track alone
    REFINE_SETTLE, // takes the best filling of each window
    REFINE_KICK,   // also forces changes on the track, and keeps those that it can repair
} Refinement;

// Sweeps for about `milliseconds` of work, and gives the best grid on the way. False if it was
// stopped.
bool gm_sokoban_refine(Workshop *workshop, Refinement kind, uint32_t milliseconds,
                       GmSokobanGrid *best);

#endif
