#include "sokoban/search/refine.h"

#include <stdlib.h>

enum {
    WORK_PER_MILLISECOND = 85000,
    WORK_PER_WINDOW = 10000, // turning, tracing and cutting
    MAX_BEAM_WIDTH = 120,
    CORRIDOR_PERCENT = 15, // of windows leave the track alone, which makes them much cheaper
    SLANT_PERCENT = 10,    // of windows follow a diagonal, as the staircases do
    // Enough noise to break ties at random, and too little to lose a step.
    TIE_NOISE = 2,
};

// Annealing at full heat. Noise makes a sweep offer a worse filling, and the temperature, in moves,
// decides whether it is taken. Both fall evenly, and are spent before the end.
static const double HOT_TRACK_NOISE = 2 * STEP_VALUE;
static const double HOT_CORRIDOR_NOISE = 16;
static const double HOT_TEMPERATURE = 200;
static const double COLD_TEMPERATURE = 20;
static const double WARM_SHARE = 0.85;

// A kind of window, and the beam that sweeps it. Many narrow beams gain more than a few wide ones.
typedef struct {
    bool keeps_track;
    Range width;
    Range height;
    Range reach;
    uint32_t beam_width;
    int32_t beam_depth;
} Brush;

static const Brush FILLING = {true, {8, 13}, {15, 39}, {0, 0}, 40, 5 * STEP_VALUE};
static const Brush CORRIDOR = {true, {8, 13}, {15, 39}, {0, 0}, MAX_BEAM_WIDTH, 5 * STEP_VALUE};
static const Brush TRACK = {false, {9, 14}, {15, 39}, {4, 6}, MAX_BEAM_WIDTH, 8 * STEP_VALUE};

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

// On a very short track, the player or the box may stand on the storage.
static bool is_legal(const GmSokobanGrid *grid)
{
    GmError ignored;
    return gm_sokoban_grid_check(grid, &ignored) == GM_OK;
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
    return is_legal(&ring->grid);
}

static int32_t slide_inside(int32_t first, int32_t length, uint32_t limit)
{
    if (first + length > (int32_t)limit)
        first = (int32_t)limit - length;
    return first < 0 ? 0 : first;
}

// A piece for the window to centre on. A ring may have no corridor, but it always has a track.
static Point pick_focus(const Ring *ring, bool on_corridor, GmRandom *random)
{
    const uint32_t corridor_count = ring->count - ring->track_count;
    if (on_corridor && corridor_count > 0)
        return ring->pieces[ring->track_count + gm_random_below(random, corridor_count)].anchor;
    return ring->pieces[gm_random_below(random, ring->track_count)].anchor;
}

static WindowPlan plan_window(const Ring *ring, const Brush *brush, GmRandom *random)
{
    const GmSokobanGrid *grid = &ring->grid;
    WindowPlan plan = {.keeps_track = brush->keeps_track};
    plan.width = random_in(random, brush->width);
    plan.height = random_in(random, brush->height);
    plan.reach = random_in(random, brush->reach);
    if (happens(random, SLANT_PERCENT))
        plan.slant = happens(random, 50) ? -1 : 1;
    const Point focus = pick_focus(ring, brush->keeps_track, random);
    plan.corner.row = slide_inside(focus.row - plan.height / 2, plan.height, grid->rows);
    plan.corner.column = focus.column - plan.width / 2 - plan.slant * (focus.row - plan.corner.row);
    if (!plan.slant)
        plan.corner.column = slide_inside(plan.corner.column, plan.width, grid->columns);
    return plan;
}

// `heat` is from 0 to 1.
static SweepPlan plan_sweep(const Ring *ring, const Brush *brush, double heat, GmRandom *random)
{
    // In a product, one more walk-around is worth as much as this many more steps in each.
    const uint32_t gadget_value =
        STEP_VALUE * gm_sokoban_ring_estimate(ring) / (ring->walk_arounds * ring->walk_arounds);
    SweepPlan plan = {brush->beam_width, brush->beam_depth, (int32_t)gadget_value, 0, 0};
    plan.corridor_noise = TIE_NOISE + (int32_t)(HOT_CORRIDOR_NOISE * heat * gm_random_unit(random));
    plan.track_noise = TIE_NOISE + (int32_t)(HOT_TRACK_NOISE * heat * gm_random_unit(random));
    return plan;
}

// A sweep only runs down the rows, so the grid is turned at random before each.
static void sweep_once(Workshop *workshop, const Brush *brush, double heat, GmRandom *random,
                       uint64_t *work)
{
    Ring *ring = &workshop->ring;
    Ring *trial = &workshop->trial;
    ring->grid = gm_sokoban_turned(&ring->grid, gm_random_below(random, SYMMETRIES));
    if (!gm_sokoban_ring_trace(ring, &workshop->catalog))
        return;
    const WindowPlan window = plan_window(ring, brush, random);
    const SweepPlan sweep = plan_sweep(ring, brush, heat, random);
    if (!gm_sokoban_window_cut(&workshop->window, &window, ring, &workshop->catalog) ||
        !gm_sokoban_sweep(workshop->sweeper, &workshop->window, &sweep, random, &trial->grid,
                          work) ||
        !is_legal(&trial->grid) || !gm_sokoban_ring_trace(trial, &workshop->catalog))
        return;
    const double loss = (double)gm_sokoban_ring_estimate(ring) - gm_sokoban_ring_estimate(trial);
    if (loss <= tolerated_loss(random, COLD_TEMPERATURE + HOT_TEMPERATURE * heat))
        *ring = *trial;
}

bool gm_sokoban_refine(Workshop *workshop, Refinement kind, uint32_t milliseconds, GmRandom *random,
                       const GmStop *stop)
{
    const uint64_t budget = (uint64_t)milliseconds * WORK_PER_MILLISECOND;
    for (uint64_t work = 0; work < budget; work += WORK_PER_WINDOW) {
        if (gm_stop_requested(stop))
            return false;
        const Brush *brush = kind == REFINE_FILL                 ? &FILLING
                             : happens(random, CORRIDOR_PERCENT) ? &CORRIDOR
                                                                 : &TRACK;
        const double heat = 1 - (double)work / (double)budget / WARM_SHARE;
        sweep_once(workshop, brush, kind == REFINE_ANNEAL && heat > 0 ? heat : 0, random, &work);
    }
    return true;
}
