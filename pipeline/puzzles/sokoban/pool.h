// Solvers that jobs borrow, so that their buffers are reused. There are only ever as many as jobs
// have run at once, however many workers wait.
#ifndef PUZZLES_SOKOBAN_POOL_H
#define PUZZLES_SOKOBAN_POOL_H

#include <gridmill/sokoban.h>

#include <pthread.h>

typedef struct {
    pthread_mutex_t mutex;
    GmSokobanSolver **idle; // room for one a worker
    size_t idle_count;
} SolverPool;

// False if memory ran out. Call solver_pool_free() either way.
bool solver_pool_init(SolverPool *pool, uint32_t workers);
void solver_pool_free(SolverPool *pool);

// NULL if memory ran out. A worker borrows one at a time.
GmSokobanSolver *solver_pool_take(SolverPool *pool);
void solver_pool_return(SolverPool *pool, GmSokobanSolver *solver);

// gm_sokoban_solve() on a borrowed solver.
GmStatus solver_pool_solve(SolverPool *pool, const GmSokobanGrid *grid, uint32_t *moves,
                           GmBuffer *path, GmError *error);

#endif
