// What the search needs from the solver beyond the public header.
#ifndef GM_SOKOBAN_SOLVE_H
#define GM_SOKOBAN_SOLVE_H

#include <gridmill/sokoban.h>

// Refuses a grid whose size, player, box or storage breaks a rule. Every grid that is read passes.
GmStatus gm_sokoban_grid_check(const GmSokobanGrid *grid, GmError *error);

// The buffers of the bidirectional search. One thread may use a solver for grid after grid.
typedef struct GmSokobanSolver GmSokobanSolver;

// NULL if memory ran out.
GmSokobanSolver *gm_sokoban_solver_new(void);
void gm_sokoban_solver_free(GmSokobanSolver *solver);

// gm_sokoban_count() in the solver's buffers.
GmStatus gm_sokoban_solve(GmSokobanSolver *solver, const GmSokobanGrid *grid, uint32_t *moves,
                          GmBuffer *path, GmError *error);

// The cells that the last solve set up and walked over: a clock that is the same on every machine.
uint64_t gm_sokoban_solver_work(const GmSokobanSolver *solver);

#endif
