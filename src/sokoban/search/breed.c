#include "sokoban/search/breed.h"

#include "sokoban/search/anneal.h"
#include "sokoban/search/build.h"
#include "sokoban/search/plan.h"
#include "sokoban/search/refine.h"

// Shares of a sketch's work. Settling gets the rest.
enum { PLAN_PERCENT = 22, VARY_PERCENT = 6, FILL_PERCENT = 15 };

// The same for a route whenever it is found, so that it holds only one place in a pool.
static uint32_t family_of(const Route *route)
{
    uint64_t hash = 0;
    for (Direction side = UP; side <= LEFT; side++)
        hash = gm_random_mix(hash, route->lattice.margins[side]);
    for (uint32_t i = 0; i < route->length; i++)
        hash = gm_random_mix(hash, route->rooms[i]);
    return (uint32_t)hash;
}

// False if it was stopped.
static bool sketch(Task task, Candidate *candidate, Workshop *workshop, GmRandom *random,
                   const GmStop *stop)
{
    const bool is_new = task.kind == TASK_PLAN;
    const uint32_t routing = task.milliseconds * (is_new ? PLAN_PERCENT : VARY_PERCENT) / 100;
    const uint32_t filling = task.milliseconds * FILL_PERCENT / 100;
    const uint32_t settling = task.milliseconds - routing - filling;
    if (!(is_new ? gm_sokoban_plan(&candidate->route, routing, random, stop)
                 : gm_sokoban_replan(&candidate->route, routing, random, stop)))
        return false;
    candidate->family = family_of(&candidate->route);
    gm_sokoban_build(&candidate->route, &candidate->grid);
    if (!gm_sokoban_workshop_load(workshop, &candidate->grid))
        return true;
    if (!gm_sokoban_refine(workshop, REFINE_FILL, filling, random, stop) ||
        !gm_sokoban_refine(workshop, REFINE_SETTLE, settling, random, stop))
        return false;
    candidate->grid = workshop->ring.grid;
    return true;
}

static GmStatus improve(Task task, Candidate *candidate, Workshop *workshop,
                        GmSokobanSolver *solver, GmRandom *random, const GmStop *stop,
                        GmError *error)
{
    if (makes_sketch(task.kind))
        return sketch(task, candidate, workshop, random, stop) ? GM_OK : GM_STOPPED;
    if (!gm_sokoban_workshop_load(workshop, &candidate->grid))
        return gm_sokoban_anneal(candidate, task.milliseconds, solver, random, stop, error);
    if (!gm_sokoban_refine(workshop, REFINE_ANNEAL, task.milliseconds, random, stop))
        return GM_STOPPED;
    candidate->grid = workshop->ring.grid;
    return GM_OK;
}

GmStatus gm_sokoban_task_run(Task task, Candidate *candidate, GmSokobanSolver *solver,
                             GmRandom *random, const GmStop *stop, GmError *error)
{
    if (task.kind != TASK_COUNT) {
        Workshop *workshop = gm_sokoban_workshop_new();
        if (!workshop)
            return gm_fail_memory(error);
        const GmStatus status = improve(task, candidate, workshop, solver, random, stop, error);
        gm_sokoban_workshop_free(workshop);
        if (status != GM_OK)
            return status;
    }
    return gm_sokoban_solve(solver, &candidate->grid, &candidate->moves, NULL, error);
}
