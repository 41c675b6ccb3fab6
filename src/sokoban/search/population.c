// A population: its best grid, the crop that it is racing, and the schedule of its jobs.
#include <gridmill/sokoban_search.h>

#include "sokoban/search/notation.h"
#include "sokoban/search/polish.h"

#include <stdlib.h>

enum {
    OPENERS = 8, // the populations that have a job in the opening
    // Those that go on with their favourite after the first round. The others turn to new crops.
    LOYAL = 2 * FAVOURITES,
    // A starting grid is polished one step after another. Every later round is a single step.
    FIRST_ROUND_STEPS = 16,
    LATER_POLISHES = 4,
    JOB_BYTES = 8 << 20,
};

// Some jobs, each of which is so many laps or polishes.
typedef struct {
    uint32_t jobs;
    uint32_t parts;
    uint32_t milliseconds; // of work, for each part
} Step;

static const Step IDLE = {0, 0, 0};
static const Step OPENING = {1, 1, 70};
static const Step FIRST_LAPS = {1, 2, 140};
static const Step LATER_LAPS = {1, 2, 200};
static const Step ADOPTION = {1, 0, 0};
static const Step FIRST_POLISH = {1, 1, 400};
static const Step BRIEF_POLISH = {6, 1, 200}; // all of round 1, for a grid that has full marks
static const Step LATER_POLISH = {LATER_POLISHES, 1, 400};

// What a job takes beyond its parts' budgets, for setting up, laying out, crossing and counting.
static const double SECONDS_PER_JOB = 0.003;
static const double SECONDS_PER_PART = 0.012;

typedef struct {
    uint64_t seed;
    uint32_t index;
    bool has_origin;
    CountedGrid origin;
    Findings findings;
} Population;

// False if memory ran out.
static bool count(CountedGrid *candidate)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    if (!solver)
        return false;
    count_grid(candidate, solver);
    gm_sokoban_solver_free(solver);
    return true;
}

static void *create(const void *subject, uint64_t seed)
{
    const GmSokobanFounder *founder = subject;
    Population *population = calloc(1, sizeof *population);
    if (!population)
        return NULL;
    population->has_origin = founder->grid != NULL;
    population->index = founder->grid ? UINT32_MAX : founder->index;
    population->seed = gm_random_mix(seed, population->index);
    if (!founder->grid)
        return population;
    population->origin.grid = *founder->grid;
    if (count(&population->origin))
        return population;
    free(population);
    return NULL;
}

static void revision(GmBuffer *name)
{
    gm_buffer_puts(name, "lattice-1");
}

// ---- The schedule

static uint32_t steps(uint32_t effort)
{
    if (effort == 0)
        return 1;
    return effort < UINT32_MAX - FIRST_ROUND_STEPS ? FIRST_ROUND_STEPS + effort : UINT32_MAX;
}

// No bound is known that a grid could meet.
static bool finished(const void *population)
{
    (void)population;
    return false;
}

static const Step *step_from_origin(const CountedGrid *origin, uint32_t step)
{
    if (step == 0)
        return &ADOPTION;
    if (origin->moves == 0)
        return &IDLE;
    if (step > FIRST_ROUND_STEPS)
        return &LATER_POLISH;
    if (gm_sokoban_points(origin->moves) < 100)
        return &FIRST_POLISH;
    return step == 1 ? &BRIEF_POLISH : &IDLE;
}

static const Step *step_of(const Population *population, uint32_t step)
{
    if (population->has_origin)
        return step_from_origin(&population->origin, step);
    if (step == 0)
        return population->index < OPENERS ? &OPENING : &IDLE;
    return step == 1 ? &FIRST_LAPS : step <= FIRST_ROUND_STEPS ? &IDLE : &LATER_LAPS;
}

static uint32_t jobs(const void *population, uint32_t step)
{
    return step_of(population, step)->jobs;
}

static GmJobSize job_size(const void *population, uint32_t step, uint32_t job)
{
    (void)job;
    const Step *plan = step_of(population, step);
    const double part = plan->milliseconds / 1000.0 + SECONDS_PER_PART;
    return (GmJobSize){SECONDS_PER_JOB + plan->parts * part, JOB_BYTES};
}

// ---- Running and folding

// False if it was stopped.
static bool race(const Population *population, uint32_t step, Workshop *workshop, Findings *found)
{
    const Step *plan = step_of(population, step);
    const bool is_early = step <= FIRST_ROUND_STEPS;
    Runner *runner = &found->runner;
    *runner = population->findings.runner;
    if (is_early && runner->laps == 0)
        *runner = gm_sokoban_favourite(population->index);
    for (uint32_t lap = 0; lap < plan->parts; lap++) {
        const bool is_done = runner->laps == 0 || !gm_sokoban_keeps_pace(runner);
        if (!is_early && is_done)
            *runner = (Runner){.crop = gm_sokoban_crop_draw(&workshop->random)};
        if (!gm_sokoban_run_lap(runner, plan->milliseconds, workshop))
            return false;
        keep_better(&found->best, &runner->best);
    }
    if (is_early && step > 0 && population->index >= LOYAL)
        runner->laps = MAX_LAPS;
    return true;
}

static bool polish(const Population *population, uint32_t step, Workshop *workshop, Findings *found)
{
    const Step *plan = step_of(population, step);
    found->best = population->origin;
    keep_better(&found->best, &population->findings.best);
    return plan->parts == 0 || gm_sokoban_polish(&found->best, plan->milliseconds, workshop);
}

static GmStatus run(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    const Population *population = search;
    const uint64_t seed = gm_random_mix(gm_random_mix(population->seed, step), job);
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    Workshop *workshop = solver ? gm_sokoban_workshop_new(solver, seed, stop) : NULL;
    if (!workshop) {
        gm_sokoban_solver_free(solver);
        return gm_fail_memory(error);
    }
    Findings found = {0};
    const bool is_finished =
        (population->has_origin ? polish : race)(population, step, workshop, &found);
    gm_sokoban_workshop_free(workshop);
    gm_sokoban_solver_free(solver);
    if (!is_finished)
        return GM_STOPPED;
    gm_sokoban_findings_write(&found, record);
    return gm_buffer_status(record, error);
}

static GmStatus fold(void *search, const char *record, GmError *error)
{
    Population *population = search;
    Findings found;
    if (!gm_sokoban_findings_read(record, &found))
        return gm_fail(error, GM_BAD_INPUT, "malformed Sokoban record");
    keep_better(&population->findings.best, &found.best);
    population->findings.runner = found.runner;
    return GM_OK;
}

static GmStatus offer(void *search, const char *record, GmError *error)
{
    CountedGrid *best = &((Population *)search)->findings.best;
    CountedGrid offered;
    if (!gm_sokoban_record_best(record, &offered.grid, &offered.moves))
        return gm_fail(error, GM_BAD_INPUT, "the Sokoban record holds no grid");
    if (offered.moves <= best->moves)
        return GM_OK;
    if (!count(&offered))
        return gm_fail_memory(error);
    if (offered.moves == 0)
        return gm_fail(error, GM_BAD_INPUT, "its grid has no solution");
    if (offered.moves > best->moves)
        *best = offered;
    return GM_OK;
}

static void save(const void *population, GmBuffer *record)
{
    gm_sokoban_findings_write(&((const Population *)population)->findings, record);
}

static GmStanding standing(const void *population)
{
    return (GmStanding){.score = ((const Population *)population)->findings.best.moves};
}

const GmSearchKind *gm_sokoban_search_kind(void)
{
    static const GmSearchKind kind = {
        .scoring = GM_BEST_SCORE_COUNTS,
        .first_seeded_round = 0,
        .revision = revision,
        .steps = steps,
        .create = create,
        .destroy = free,
        .finished = finished,
        .jobs = jobs,
        .job_size = job_size,
        .run = run,
        .fold = fold,
        .save = save,
        .standing = standing,
        .offer = offer,
    };
    return &kind;
}

GmStatus gm_sokoban_design(uint64_t seed, uint32_t effort, const GmStop *stop, GmSokobanGrid *grid,
                           uint32_t *moves, GmError *error)
{
    GmStatus status = GM_OK;
    *moves = 0;
    for (uint32_t index = 0; index < GM_SOKOBAN_POPULATIONS && status == GM_OK; index++) {
        Population *population = create(&(GmSokobanFounder){.index = index}, seed);
        if (!population)
            return gm_fail_memory(error);
        status = gm_search_advance(gm_sokoban_search_kind(), population, effort, stop, error);
        if (population->findings.best.moves > *moves) {
            *grid = population->findings.best.grid;
            *moves = population->findings.best.moves;
        }
        free(population);
    }
    return status;
}
