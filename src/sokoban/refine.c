#include "sokoban/refine.h"

#include <stdlib.h>

enum {
    WORK_PER_MILLISECOND = 65000,
    WORK_PER_WINDOW = 10000, // turning, tracing and cutting
    MAX_BEAM_WIDTH = 200,
    CORRIDOR_PERCENT = 15,
    SLANT_PERCENT = 25,
};

Workshop *gm_sokoban_workshop_new(void)
{
    Workshop *workshop = malloc(sizeof *workshop);
    if (!workshop)
        return NULL;
    gm_sokoban_catalog_init(&workshop->catalog);
    workshop->sweeper = gm_sokoban_sweeper_new(&workshop->catalog, MAX_BEAM_WIDTH);
    if (workshop->sweeper)
        return workshop;
    free(workshop);
    return NULL;
}

void gm_sokoban_workshop_free(Workshop *workshop)
{
    if (workshop)
        gm_sokoban_sweeper_free(workshop->sweeper);
    free(workshop);
}

bool gm_sokoban_workshop_load(Workshop *workshop, const GmSokobanGrid *grid)
{
    Ring *ring = &workshop->ring;
    ring->grid = *grid;
    if (!gm_sokoban_ring_trace(ring, &workshop->catalog))
        return false;
    for (uint32_t i = 0; i < grid->rows * grid->columns; i++)
        ring->grid.wall[i] = true;
    for (uint32_t i = 0; i < ring->count; i++)
        gm_sokoban_carve(&ring->grid, &workshop->catalog.shapes[ring->pieces[i].shape],
                         ring->pieces[i].anchor);
    return true;
}

static int32_t between(GmRandom *random, int32_t low, int32_t high)
{
    return low + (int32_t)gm_random_below(random, (uint32_t)(high - low + 1));
}

static int32_t slide_inside(int32_t first, int32_t length, uint32_t limit)
{
    if (first + length > (int32_t)limit)
        first = (int32_t)limit - length;
    return first < 0 ? 0 : first;
}

static Point pick_focus(const Workshop *workshop, bool corridor, GmRandom *random)
{
    for (;;) {
        const Piece *piece = &workshop->ring.pieces[gm_random_below(random, workshop->ring.count)];
        if ((workshop->catalog.shapes[piece->shape].role == ROLE_CORRIDOR) == corridor)
            return piece->anchor;
    }
}

static bool sweep_once(Workshop *workshop, bool corridor, GmRandom *random, const GmStop *stop,
                       uint64_t *work)
{
    Ring *ring = &workshop->ring;
    ring->grid = gm_sokoban_turned(&ring->grid, gm_random_below(random, SYMMETRIES));
    if (!gm_sokoban_ring_trace(ring, &workshop->catalog))
        return false;
    WindowPlan plan = {.keeps_track = corridor};
    plan.width = corridor ? between(random, 8, 13) : between(random, 11, 16);
    plan.height = between(random, 15, 39);
    plan.reach = corridor ? 0 : between(random, 4, 6);
    if (gm_random_below(random, 100) < SLANT_PERCENT)
        plan.slant = 2 * between(random, 0, 1) - 1;
    const Point focus = pick_focus(workshop, corridor, random);
    plan.corner.row = slide_inside(focus.row - plan.height / 2, plan.height, ring->grid.rows);
    plan.corner.column = focus.column - plan.width / 2 - plan.slant * (focus.row - plan.corner.row);
    if (!plan.slant)
        plan.corner.column = slide_inside(plan.corner.column, plan.width, ring->grid.columns);
    const SweepPlan sweep = {
        .beam_width = MAX_BEAM_WIDTH,
        .beam_depth = corridor ? 300 : 500,
        .gadget_value = (int32_t)(STEP_VALUE * (ring->loop_length + 8) / ring->walk_arounds),
        .corridor_noise = 2,
        .track_noise = 2,
        .outlook = {.cell = 80, .pair = -20}};
    if (!gm_sokoban_window_cut(&workshop->window, &plan, ring, &workshop->catalog) ||
        !gm_sokoban_sweep(workshop->sweeper, &workshop->window, &sweep, random, stop,
                          &workshop->trial.grid, work) ||
        !gm_sokoban_ring_trace(&workshop->trial, &workshop->catalog))
        return false;
    *ring = workshop->trial;
    return true;
}

bool gm_sokoban_refine(Workshop *workshop, Refinement kind, uint32_t milliseconds, GmRandom *random,
                       const GmStop *stop)
{
    const uint64_t budget = (uint64_t)milliseconds * WORK_PER_MILLISECOND;
    for (uint64_t work = 0; work < budget; work += WORK_PER_WINDOW) {
        const bool corridor =
            kind == REFINE_CORRIDOR || gm_random_below(random, 100) < CORRIDOR_PERCENT;
        sweep_once(workshop, corridor, random, stop, &work);
        if (gm_stop_requested(stop))
            return false;
    }
    return true;
}
