// Step 1: plan the track's route.
#ifndef GM_SOKOBAN_PLAN_H
#define GM_SOKOBAN_PLAN_H

#include "sokoban/search/route.h"

#include <gridmill/job.h>

// Draws a lattice, and anneals a buildable route on it for about `milliseconds` of work. False if
// it was stopped.
bool gm_sokoban_plan(Route *route, uint32_t milliseconds, GmRandom *random, const GmStop *stop);

// Likewise turns any route into a buildable variant.
bool gm_sokoban_replan(Route *route, uint32_t milliseconds, GmRandom *random, const GmStop *stop);

#endif
