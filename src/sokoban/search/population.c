// A population: its best grid, the crop that it is racing, and the schedule of its jobs.
#include <gridmill/sokoban_search.h>

#include "sokoban/search/notation.h"
#include "sokoban/search/polish.h"

#include <stdlib.h>

enum {
    POPULATIONS = 128, // with a job each in every round
    OPENERS = 8,       // but only these in the opening
    // Those that go on with their favourite after the first round. The others turn to new crops.
    LOYAL = 2 * FAVOURITES,
    // A starting grid is polished one step after another. Every later round is a single step.
    FIRST_ROUND_STEPS = 16,
    BRIEF_STEPS = 3, // for a starting grid that has full marks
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
static const Step LATER_POLISH = {LATER_POLISHES, 1, 400};

// What a job takes beyond its parts' budgets, for setting up, laying out, crossing and counting.
static const double SECONDS_PER_JOB = 0.003;
static const double SECONDS_PER_PART = 0.012;

struct GmSokobanPopulation {
    uint64_t seed;
    uint32_t index;
    bool has_origin;
    CountedGrid origin;
    Findings findings;
};

void gm_sokoban_revision(GmBuffer *name)
{
    gm_buffer_puts(name, "lattice-1");
}

uint32_t gm_sokoban_steps(uint32_t effort)
{
    if (effort == 0)
        return 1;
    return effort < UINT32_MAX - FIRST_ROUND_STEPS ? FIRST_ROUND_STEPS + effort : UINT32_MAX;
}

uint32_t gm_sokoban_population_count(void)
{
    return POPULATIONS;
}

GmSokobanPopulation *gm_sokoban_population_new(uint32_t index, uint64_t seed)
{
    GmSokobanPopulation *population = calloc(1, sizeof *population);
    if (population) {
        population->seed = gm_random_mix(seed, index);
        population->index = index;
    }
    return population;
}

GmSokobanPopulation *gm_sokoban_population_from(const GmSokobanGrid *grid, uint64_t seed)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmSokobanPopulation *population = solver ? gm_sokoban_population_new(UINT32_MAX, seed) : NULL;
    if (population) {
        population->has_origin = true;
        population->origin.grid = *grid;
        count_grid(&population->origin, solver);
    }
    gm_sokoban_solver_free(solver);
    return population;
}

void gm_sokoban_population_free(GmSokobanPopulation *population)
{
    free(population);
}

// ---- The schedule

static const Step *step_from_origin(const CountedGrid *origin, uint32_t step)
{
    if (step == 0)
        return &ADOPTION;
    if (origin->moves == 0)
        return &IDLE;
    if (step > FIRST_ROUND_STEPS)
        return &LATER_POLISH;
    return step <= BRIEF_STEPS || gm_sokoban_points(origin->moves) < 100 ? &FIRST_POLISH : &IDLE;
}

static const Step *step_of(const GmSokobanPopulation *population, uint32_t step)
{
    if (population->has_origin)
        return step_from_origin(&population->origin, step);
    if (step == 0)
        return population->index < OPENERS ? &OPENING : &IDLE;
    return step == 1 ? &FIRST_LAPS : step <= FIRST_ROUND_STEPS ? &IDLE : &LATER_LAPS;
}

uint32_t gm_sokoban_population_jobs(const GmSokobanPopulation *population, uint32_t step)
{
    return step_of(population, step)->jobs;
}

GmJobSize gm_sokoban_population_job_size(const GmSokobanPopulation *population, uint32_t step,
                                         uint32_t job)
{
    (void)job;
    const Step *plan = step_of(population, step);
    const double part = plan->milliseconds / 1000.0 + SECONDS_PER_PART;
    return (GmJobSize){SECONDS_PER_JOB + plan->parts * part, JOB_BYTES};
}

// ---- Running and folding

// False if it was stopped.
static bool race(const GmSokobanPopulation *population, uint32_t step, Workshop *workshop,
                 Findings *found)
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

static bool polish(const GmSokobanPopulation *population, uint32_t step, Workshop *workshop,
                   Findings *found)
{
    const Step *plan = step_of(population, step);
    found->best = population->origin;
    keep_better(&found->best, &population->findings.best);
    return plan->parts == 0 || gm_sokoban_polish(&found->best, plan->milliseconds, workshop);
}

GmStatus gm_sokoban_population_run(const GmSokobanPopulation *population, uint32_t step,
                                   uint32_t job, GmSokobanSolver *solver, const GmStop *stop,
                                   GmBuffer *record, GmError *error)
{
    const uint64_t seed = gm_random_mix(gm_random_mix(population->seed, step), job);
    Workshop *workshop = gm_sokoban_workshop_new(solver, seed, stop);
    if (!workshop)
        return gm_fail_memory(error);
    Findings found = {0};
    const bool is_finished =
        (population->has_origin ? polish : race)(population, step, workshop, &found);
    gm_sokoban_workshop_free(workshop);
    if (!is_finished)
        return GM_STOPPED;
    gm_sokoban_findings_write(&found, record);
    return gm_buffer_status(record, error);
}

GmStatus gm_sokoban_population_fold(GmSokobanPopulation *population, const char *record,
                                    GmError *error)
{
    Findings found;
    if (!gm_sokoban_findings_read(record, &found))
        return gm_fail(error, GM_BAD_INPUT, "malformed Sokoban record");
    keep_better(&population->findings.best, &found.best);
    population->findings.runner = found.runner;
    return GM_OK;
}

void gm_sokoban_population_save(const GmSokobanPopulation *population, GmBuffer *record)
{
    gm_sokoban_findings_write(&population->findings, record);
}

bool gm_sokoban_population_best(const GmSokobanPopulation *population, GmSokobanGrid *grid,
                                uint32_t *moves)
{
    const CountedGrid *best = &population->findings.best;
    if (best->moves == 0)
        return false;
    *grid = best->grid;
    *moves = best->moves;
    return true;
}
