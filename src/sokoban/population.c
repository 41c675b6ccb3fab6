// A population: a few candidates, and the jobs that add to them.
#include <gridmill/sokoban_search.h>

#include "sokoban/anneal.h"
#include "sokoban/refine.h"
#include "sokoban/route.h"

#include <stdlib.h>
#include <string.h>

enum { POPULATIONS = 4, STEPS_PER_ROUND = 3, MAX_PER_FAMILY = 2, JOB_BYTES = 16 << 20 };

struct GmSokobanPopulation {
    uint64_t seed;
    bool has_origin;
    GmSokobanGrid origin;
    Candidates candidates;
};

typedef struct {
    uint32_t jobs;
    uint32_t parents; // 0 for fresh starts
    uint32_t milliseconds;
} Step;

void gm_sokoban_revision(GmBuffer *name)
{
    gm_buffer_puts(name, "rings-0");
}

uint32_t gm_sokoban_steps(uint32_t effort)
{
    const uint64_t steps = 1 + (uint64_t)effort * STEPS_PER_ROUND;
    return steps < UINT32_MAX ? (uint32_t)steps : UINT32_MAX;
}

uint32_t gm_sokoban_population_count(void)
{
    return POPULATIONS;
}

static Step plan_step(const GmSokobanPopulation *population, uint32_t step)
{
    static const Step round[STEPS_PER_ROUND] = {{10, 0, 900}, {4, 4, 900}, {2, 1, 900}};
    if (step == 0)
        return (Step){1, 0, 150};
    Step plan = population->has_origin ? (Step){2, 1, 900} : round[(step - 1) % STEPS_PER_ROUND];
    if (plan.parents > 0 && population->candidates.count == 0)
        plan.jobs = 0;
    return plan;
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

uint32_t gm_sokoban_population_jobs(const GmSokobanPopulation *population, uint32_t step)
{
    return plan_step(population, step).jobs;
}

GmJobSize gm_sokoban_population_job_size(const GmSokobanPopulation *population, uint32_t step,
                                         uint32_t job)
{
    (void)job;
    return (GmJobSize){plan_step(population, step).milliseconds / 1000.0, JOB_BYTES};
}

static GmStatus work_on(const GmSokobanPopulation *population, Step plan, uint32_t job,
                        Workshop *workshop, GmRandom *random, GmSokobanSolver *solver,
                        const GmStop *stop, Candidate *result, GmError *error)
{
    const uint32_t quarter = plan.milliseconds / 4;
    if (plan.parents == 0 && population->has_origin) {
        *result = (Candidate){.grid = population->origin};
        return gm_sokoban_solve(solver, &result->grid, &result->moves, NULL, error);
    }
    if (plan.parents == 0) {
        Route route;
        *result = (Candidate){.family = (uint32_t)gm_random_next(random)};
        if (!gm_sokoban_route_plan(&route, quarter * 4000, random, stop))
            return GM_STOPPED;
        gm_sokoban_route_build(&route, random, &result->grid);
    } else {
        *result = population->candidates.members[job % plan.parents % population->candidates.count];
    }
    if (!gm_sokoban_workshop_load(workshop, &result->grid))
        return gm_sokoban_anneal(result, plan.milliseconds, solver, random, stop, error);
    if ((plan.parents == 0 &&
         !gm_sokoban_refine(workshop, REFINE_CORRIDOR, quarter, random, stop)) ||
        !gm_sokoban_refine(workshop, REFINE_ALL, (plan.parents ? 4 : 2) * quarter, random, stop))
        return GM_STOPPED;
    result->grid = workshop->ring.grid;
    return gm_sokoban_solve(solver, &result->grid, &result->moves, NULL, error);
}

GmStatus gm_sokoban_population_run(const GmSokobanPopulation *population, uint32_t step,
                                   uint32_t job, GmSokobanSolver *solver, const GmStop *stop,
                                   GmBuffer *record, GmError *error)
{
    Workshop *workshop = gm_sokoban_workshop_new();
    if (!workshop)
        return gm_fail_memory(error);
    GmRandom random = {gm_random_mix(gm_random_mix(population->seed, step), job)};
    Candidate result;
    const GmStatus status = work_on(population, plan_step(population, step), job, workshop, &random,
                                    solver, stop, &result, error);
    gm_sokoban_workshop_free(workshop);
    if (status != GM_OK)
        return status;
    gm_sokoban_record_write(&result, result.moves != GM_SOKOBAN_UNSOLVABLE, RECORD_OFFERS, record);
    return gm_buffer_status(record, error);
}

// A newcomer goes before its equals, so that the search drifts along a plateau.
static void offer(Candidates *candidates, const Candidate *newcomer)
{
    Candidates kept = {.count = 0};
    uint32_t relatives = 0;
    bool placed = false;
    for (uint32_t i = 0; (i < candidates->count || !placed) && kept.count < MAX_CANDIDATES;) {
        const bool now =
            !placed && (i == candidates->count || newcomer->moves >= candidates->members[i].moves);
        const Candidate *next = now ? newcomer : &candidates->members[i++];
        placed |= now;
        if (next->family != newcomer->family || relatives++ < MAX_PER_FAMILY)
            kept.members[kept.count++] = *next;
    }
    *candidates = kept;
}

GmStatus gm_sokoban_population_fold(GmSokobanPopulation *population, const char *record,
                                    GmError *error)
{
    Candidates read;
    RecordKind kind;
    if (!gm_sokoban_record_read(record, &read, &kind))
        return gm_fail(error, GM_BAD_INPUT, "malformed Sokoban record");
    if (kind == RECORD_REPLACES)
        population->candidates = read;
    for (uint32_t i = 0; kind == RECORD_OFFERS && i < read.count; i++)
        offer(&population->candidates, &read.members[i]);
    return GM_OK;
}

void gm_sokoban_population_save(const GmSokobanPopulation *population, GmBuffer *record)
{
    const Candidates *candidates = &population->candidates;
    gm_sokoban_record_write(candidates->members, candidates->count, RECORD_REPLACES, record);
}

bool gm_sokoban_population_best(const GmSokobanPopulation *population, GmSokobanGrid *grid,
                                uint32_t *moves)
{
    if (population->candidates.count == 0)
        return false;
    *grid = population->candidates.members[0].grid;
    *moves = population->candidates.members[0].moves;
    return true;
}
