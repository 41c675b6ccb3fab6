#include "puzzles/sokoban/pool.h"

#include <stdlib.h>

bool solver_pool_init(SolverPool *pool, uint32_t workers)
{
    *pool = (SolverPool){.idle = calloc(workers, sizeof(GmSokobanSolver *))};
    pthread_mutex_init(&pool->mutex, NULL);
    return pool->idle != NULL;
}

void solver_pool_free(SolverPool *pool)
{
    for (size_t i = 0; i < pool->idle_count; i++)
        gm_sokoban_solver_free(pool->idle[i]);
    free(pool->idle);
    pthread_mutex_destroy(&pool->mutex);
}

GmSokobanSolver *solver_pool_take(SolverPool *pool)
{
    pthread_mutex_lock(&pool->mutex);
    GmSokobanSolver *solver = pool->idle_count > 0 ? pool->idle[--pool->idle_count] : NULL;
    pthread_mutex_unlock(&pool->mutex);
    return solver ? solver : gm_sokoban_solver_new();
}

void solver_pool_return(SolverPool *pool, GmSokobanSolver *solver)
{
    pthread_mutex_lock(&pool->mutex);
    pool->idle[pool->idle_count++] = solver;
    pthread_mutex_unlock(&pool->mutex);
}

GmStatus solver_pool_solve(SolverPool *pool, const GmSokobanGrid *grid, uint32_t *moves,
                           GmBuffer *path, GmError *error)
{
    GmSokobanSolver *solver = solver_pool_take(pool);
    if (!solver)
        return gm_fail_memory(error);
    const GmStatus status = gm_sokoban_solve(solver, grid, moves, path, error);
    solver_pool_return(pool, solver);
    return status;
}
