#include "puzzles/sokoban/puzzle.h"

#include <gridmill/sokoban_search.h>

#include <stdlib.h>

typedef struct {
    GmSokobanPopulation *population;
    SolverPool *pool;
    Candidate offered;
} State;

static GmSokobanPopulation *population_of(const void *state)
{
    return ((const State *)state)->population;
}

static void *create(const void *subject, uint64_t seed)
{
    const Founder *founder = subject;
    State *state = calloc(1, sizeof *state);
    if (!state)
        return NULL;
    state->pool = founder->pool;
    state->population = founder->grid ? gm_sokoban_population_from(founder->grid, seed)
                                      : gm_sokoban_population_new(founder->index, seed);
    if (state->population)
        return state;
    free(state);
    return NULL;
}

static void destroy(void *state)
{
    gm_sokoban_population_free(population_of(state));
    free(state);
}

static bool finished(const void *state)
{
    (void)state;
    return false;
}

static uint32_t jobs(const void *state, uint32_t step)
{
    return gm_sokoban_population_jobs(population_of(state), step);
}

static GmJobSize job_size(const void *state, uint32_t step, uint32_t job)
{
    return gm_sokoban_population_job_size(population_of(state), step, job);
}

static GmStatus run(const void *context, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    const State *state = context;
    GmSokobanSolver *solver = solver_pool_take(state->pool);
    if (!solver)
        return gm_fail_memory(error);
    const GmStatus status =
        gm_sokoban_population_run(state->population, step, job, solver, stop, record, error);
    solver_pool_return(state->pool, solver);
    return status;
}

static GmStatus fold(void *state, const char *record, GmError *error)
{
    return gm_sokoban_population_fold(population_of(state), record, error);
}

static void save(const void *state, GmBuffer *record)
{
    gm_sokoban_population_save(population_of(state), record);
}

static Standing standing(const void *state)
{
    return (Standing){.score = sokoban_puzzle_best(state).moves};
}

static void offer(void *context, const char *record)
{
    State *state = context;
    Candidate candidate;
    if (gm_sokoban_record_best(record, &candidate.grid, &candidate.moves) &&
        candidate.moves > state->offered.moves)
        state->offered = candidate;
}

Candidate sokoban_puzzle_best(const void *state)
{
    Candidate best = {0};
    if (!gm_sokoban_population_best(population_of(state), &best.grid, &best.moves))
        best.moves = 0;
    return best;
}

const Candidate *sokoban_puzzle_offered(const void *state)
{
    return &((const State *)state)->offered;
}

const Puzzle SOKOBAN_PUZZLE = {
    .name = "sokoban",
    .subjects = "populations",
    .scoring = BEST_SCORE_COUNTS,
    .first_seeded_round = 0,
    .revision = gm_sokoban_revision,
    .steps = gm_sokoban_steps,
    .create = create,
    .destroy = destroy,
    .finished = finished,
    .jobs = jobs,
    .job_size = job_size,
    .run = run,
    .fold = fold,
    .save = save,
    .standing = standing,
    .offer = offer,
};
