// What the search needs from the solver beyond the public header.
#ifndef GM_SOKOBAN_SOLVE_H
#define GM_SOKOBAN_SOLVE_H

#include <gridmill/sokoban.h>

// The cells that the last solve set up and walked over: a clock that is the same on every machine.
uint64_t gm_sokoban_solver_work(const GmSokobanSolver *solver);

#endif
