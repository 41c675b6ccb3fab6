// A population: two pools of candidates, and the schedule of the jobs that add to them.
#include <gridmill/sokoban_search.h>

#include "sokoban/search/breed.h"
#include "sokoban/search/pool_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    POPULATIONS = 4,
    FIRST_ROUND_STEPS = 3, // every later round is one wide step
    // By then a pool of routes has stopped improving, so new sketches displace all the old ones.
    STEPS_PER_ERA = 32,
    JOB_BYTES = 8 << 20,
};

// Some jobs of one kind.
typedef struct {
    uint32_t jobs;
    uint32_t milliseconds;
} Batch;

// The jobs of one step. They are numbered from the last kind down, which puts the long ones first.
typedef struct {
    Batch batches[TASK_KINDS];
} Step;

// The opening makes one quick grid. The first round takes 13 seconds a population, and later ones
// have 32 jobs each, so that all the populations together can fill 128 cores.
static const Step OPENING = {{[TASK_PLAN] = {1, 150}}};
static const Step FIRST_ROUND[FIRST_ROUND_STEPS] = {
    {{[TASK_PLAN] = {9, 600}}},
    {{[TASK_VARY] = {8, 500}}},
    {{[TASK_POLISH] = {3, 1200}}},
};
static const Step LATER_ROUND = {{
    [TASK_PLAN] = {2, 600},
    [TASK_VARY] = {23, 500},
    [TASK_PROMOTE] = {4, 1300},
    [TASK_POLISH] = {3, 1800},
}};
static const Step NEW_ERA = {{[TASK_PLAN] = {32, 600}}};

// For a population that starts from a grid.
static const Step ADOPTION = {{[TASK_COUNT] = {1, 5}}};
static const Step SHORT_POLISH = {{[TASK_POLISH] = {1, 500}}};
static const Step LONG_POLISH = {{[TASK_POLISH] = {4, 1500}}};

struct GmSokobanPopulation {
    uint64_t seed;
    bool has_origin;
    GmSokobanGrid origin;
    Pool pools[POOLS];
};

void gm_sokoban_revision(GmBuffer *name)
{
    gm_buffer_puts(name, "rings-4");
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
    if (population)
        population->seed = gm_random_mix(seed, index);
    return population;
}

GmSokobanPopulation *gm_sokoban_population_from(const GmSokobanGrid *grid, uint64_t seed)
{
    GmSokobanPopulation *population = gm_sokoban_population_new(UINT32_MAX, seed);
    if (population) {
        population->has_origin = true;
        population->origin = *grid;
    }
    return population;
}

void gm_sokoban_population_free(GmSokobanPopulation *population)
{
    free(population);
}

// ---- The schedule

static const Step *step_of(const GmSokobanPopulation *population, uint32_t step)
{
    if (population->has_origin)
        return step == 0 ? &ADOPTION : step <= FIRST_ROUND_STEPS ? &SHORT_POLISH : &LONG_POLISH;
    if (step <= FIRST_ROUND_STEPS)
        return step == 0 ? &OPENING : &FIRST_ROUND[step - 1];
    return step % STEPS_PER_ERA == 0 ? &NEW_ERA : &LATER_ROUND;
}

// NULL if tasks of this kind have no parent.
static const Pool *parents_of(const GmSokobanPopulation *population, TaskKind kind)
{
    if (kind == TASK_PLAN || kind == TASK_COUNT)
        return NULL;
    return &population->pools[kind == TASK_POLISH ? ELITE : SKETCHES];
}

static Batch batch_of(const GmSokobanPopulation *population, uint32_t step, TaskKind kind)
{
    const Pool *parents = parents_of(population, kind);
    return parents && parents->count == 0 ? (Batch){0} : step_of(population, step)->batches[kind];
}

// `job` must be one of the step's.
static Task task_of(const GmSokobanPopulation *population, uint32_t step, uint32_t job)
{
    TaskKind kind = TASK_KINDS - 1;
    for (; kind > 0 && job >= batch_of(population, step, kind).jobs; kind--)
        job -= batch_of(population, step, kind).jobs;
    return (Task){kind, batch_of(population, step, kind).milliseconds};
}

uint32_t gm_sokoban_population_jobs(const GmSokobanPopulation *population, uint32_t step)
{
    uint32_t jobs = 0;
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        jobs += batch_of(population, step, kind).jobs;
    return jobs;
}

GmJobSize gm_sokoban_population_job_size(const GmSokobanPopulation *population, uint32_t step,
                                         uint32_t job)
{
    return (GmJobSize){task_of(population, step, job).milliseconds / 1000.0, JOB_BYTES};
}

// ---- Running and folding

// Every result is offered to the elite, and a sketch to the sketches as well.
static void write_offer(const Candidate *result, TaskKind kind, uint32_t step, GmBuffer *record)
{
    Pool offer[POOLS] = {{0}};
    if (result->moves != GM_SOKOBAN_UNSOLVABLE) {
        offer[ELITE] = offer[SKETCHES] = (Pool){1, {*result}};
        offer[SKETCHES].count = makes_sketch(kind);
        offer[SKETCHES].members[0].era = step / STEPS_PER_ERA;
    }
    gm_sokoban_record_write(offer, RECORD_OFFERS, record);
}

GmStatus gm_sokoban_population_run(const GmSokobanPopulation *population, uint32_t step,
                                   uint32_t job, GmSokobanSolver *solver, const GmStop *stop,
                                   GmBuffer *record, GmError *error)
{
    GmRandom random = {gm_random_mix(gm_random_mix(population->seed, step), job)};
    const Task task = task_of(population, step, job);
    const Pool *parents = parents_of(population, task.kind);
    Candidate candidate =
        parents ? *gm_sokoban_pool_pick(parents, &random) : (Candidate){.grid = population->origin};
    const GmStatus status = gm_sokoban_task_run(task, &candidate, solver, &random, stop, error);
    if (status != GM_OK)
        return status;
    write_offer(&candidate, task.kind, step, record);
    return gm_buffer_status(record, error);
}

GmStatus gm_sokoban_population_fold(GmSokobanPopulation *population, const char *record,
                                    GmError *error)
{
    Pool read[POOLS];
    RecordKind kind;
    if (!gm_sokoban_record_read(record, read, &kind))
        return gm_fail(error, GM_BAD_INPUT, "malformed Sokoban record");
    if (kind == RECORD_REPLACES) {
        memcpy(population->pools, read, sizeof read);
        return GM_OK;
    }
    for (uint32_t pool = ELITE; pool < POOLS; pool++)
        for (uint32_t i = 0; i < read[pool].count; i++)
            gm_sokoban_pool_offer(&population->pools[pool], &read[pool].members[i]);
    return GM_OK;
}

void gm_sokoban_population_save(const GmSokobanPopulation *population, GmBuffer *record)
{
    gm_sokoban_record_write(population->pools, RECORD_REPLACES, record);
}

bool gm_sokoban_population_best(const GmSokobanPopulation *population, GmSokobanGrid *grid,
                                uint32_t *moves)
{
    const Pool *elite = &population->pools[ELITE];
    if (elite->count == 0)
        return false;
    *grid = elite->members[0].grid;
    *moves = elite->members[0].moves;
    return true;
}
