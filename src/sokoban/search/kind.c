// Populations behind the search interface that all puzzles share.
#include <gridmill/sokoban_search.h>

static void *create(const void *subject, uint64_t seed)
{
    const GmSokobanFounder *founder = subject;
    return founder->grid ? gm_sokoban_population_from(founder->grid, seed)
                         : gm_sokoban_population_new(founder->index, seed);
}

static void destroy(void *population)
{
    gm_sokoban_population_free(population);
}

// No bound is known that a grid could meet.
static bool finished(const void *population)
{
    (void)population;
    return false;
}

static uint32_t jobs(const void *population, uint32_t step)
{
    return gm_sokoban_population_jobs(population, step);
}

static GmJobSize job_size(const void *population, uint32_t step, uint32_t job)
{
    return gm_sokoban_population_job_size(population, step, job);
}

static GmStatus run(const void *population, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    if (!solver)
        return gm_fail_memory(error);
    const GmStatus status =
        gm_sokoban_population_run(population, step, job, solver, stop, record, error);
    gm_sokoban_solver_free(solver);
    return status;
}

static GmStatus fold(void *population, const char *record, GmError *error)
{
    return gm_sokoban_population_fold(population, record, error);
}

static void save(const void *population, GmBuffer *record)
{
    gm_sokoban_population_save(population, record);
}

static GmStanding standing(const void *population)
{
    GmSokobanGrid grid;
    uint32_t moves;
    return (GmStanding){.score = gm_sokoban_population_best(population, &grid, &moves) ? moves : 0};
}

const GmSearchKind *gm_sokoban_search_kind(void)
{
    static const GmSearchKind kind = {
        .scoring = GM_BEST_SCORE_COUNTS,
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
    };
    return &kind;
}

GmStatus gm_sokoban_design(uint64_t seed, uint32_t effort, const GmStop *stop, GmSokobanGrid *grid,
                           uint32_t *moves, GmError *error)
{
    GmStatus status = GM_OK;
    *moves = 0;
    for (uint32_t index = 0; index < gm_sokoban_population_count() && status == GM_OK; index++) {
        GmSokobanPopulation *population = gm_sokoban_population_new(index, seed);
        if (!population)
            return gm_fail_memory(error);
        status = gm_search_advance(gm_sokoban_search_kind(), population, effort, stop, error);
        if (standing(population).score > *moves)
            gm_sokoban_population_best(population, grid, moves);
        gm_sokoban_population_free(population);
    }
    return status;
}
