// A lap is a new sketch of the crop, which is crossed with the runner's best grid. Refining sticks
// fast within a second, each time in other corners, so a few short sketches beat one long one.
#include "sokoban/search/race.h"

#include "sokoban/search/cross.h"
#include "sokoban/search/serpentine.h"

enum {
    LAYOUT_TRIES = 8, // nearly every first try closes
    FILL_PERCENT = 12,
    KICK_LAP = 3, // every third lap kicks the best grid instead
};

static const Crop favourites[FAVOURITES] = {
    {0, 50, {2, 4}, false},
    {0, 49, {3, 15}, true},
    {0, 51, {0, 14}, true},
    {0, 50, {0, 10}, true},
};

// The moves that a runner must have after each lap. About half of those left drop out at each.
static const uint32_t pace[MAX_LAPS] = {0,     89000, 90500, 91200, 91700,
                                        92100, 92400, 92700, 92900, 93100};

Runner gm_sokoban_favourite(uint32_t number)
{
    return (Runner){.crop = favourites[number % FAVOURITES]};
}

bool gm_sokoban_keeps_pace(const Runner *runner)
{
    return runner->laps < MAX_LAPS && runner->best.moves >= pace[runner->laps];
}

static void offer(Runner *runner, const GmSokobanGrid *grid, GmSokobanSolver *solver)
{
    CountedGrid candidate = {.grid = *grid};
    count_grid(&candidate, solver);
    keep_better(&runner->best, &candidate);
}

// Crossing is not symmetric: a region that breaks one grid's ring may fit the other's.
static void cross_and_offer(Runner *runner, GmSokobanGrid *sketch, GmSokobanSolver *solver)
{
    GmSokobanGrid child = runner->best.grid;
    const bool has_parent =
        runner->best.moves > 0 && child.rows == sketch->rows && child.columns == sketch->columns;
    if (has_parent) {
        gm_sokoban_cross(&child, sketch);
        gm_sokoban_cross(sketch, &runner->best.grid);
        offer(runner, &child, solver);
    }
    offer(runner, sketch, solver);
}

static bool lay_out(const Crop *crop, Workshop *workshop)
{
    GmSokobanGrid grid;
    for (uint32_t tries = 0; tries < LAYOUT_TRIES; tries++)
        if (gm_sokoban_lay_serpentine(crop, &workshop->catalog, &workshop->random, &grid) &&
            gm_sokoban_workshop_load(workshop, &grid))
            return true;
    return false;
}

bool gm_sokoban_run_lap(Runner *runner, uint32_t milliseconds, Workshop *workshop)
{
    GmSokobanGrid grid;
    runner->laps++;
    if (runner->laps % KICK_LAP == 0 && gm_sokoban_workshop_load(workshop, &runner->best.grid)) {
        if (!gm_sokoban_refine(workshop, REFINE_KICK, milliseconds, &grid))
            return false;
        offer(runner, &grid, workshop->solver);
    } else if (lay_out(&runner->crop, workshop)) {
        const uint32_t filling = milliseconds * FILL_PERCENT / 100;
        if (!gm_sokoban_refine(workshop, REFINE_FILL, filling, &grid) ||
            !gm_sokoban_refine(workshop, REFINE_SETTLE, milliseconds - filling, &grid))
            return false;
        cross_and_offer(runner, &grid, workshop->solver);
    }
    return true;
}
