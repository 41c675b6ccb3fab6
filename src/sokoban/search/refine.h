// Step 3: improve a ring by sweeping one random window after another.
#ifndef GM_SOKOBAN_REFINE_H
#define GM_SOKOBAN_REFINE_H

#include "sokoban/search/sweep.h"

#include <gridmill/job.h>

// A ring and the tools to work on it.
typedef struct {
    Catalog catalog;
    Sweeper *sweeper;
    Window window;
    Ring ring;
    Ring trial;
} Workshop;

// NULL if memory ran out.
Workshop *gm_sokoban_workshop_new(void);
void gm_sokoban_workshop_free(Workshop *workshop);

// Makes a grid the workshop's ring, without any floor that is not on the loop. False if the loop is
// not made of our pieces.
bool gm_sokoban_workshop_load(Workshop *workshop, const GmSokobanGrid *grid);

typedef enum {
    REFINE_FILL,   // winds the corridor through the spare ground, and leaves the track alone
    REFINE_SETTLE, // takes the best filling of each window
    REFINE_ANNEAL, // shakes the ring first, so it may end a little worse than it began
} Refinement;

// Sweeps for about `milliseconds` of work. False if it was stopped.
bool gm_sokoban_refine(Workshop *workshop, Refinement kind, uint32_t milliseconds, GmRandom *random,
                       const GmStop *stop);

#endif
