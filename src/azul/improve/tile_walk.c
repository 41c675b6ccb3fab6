// The tile is walked as a shape of its own, which cannot see a cycle that leaves it. So the lines
// that start in its margin, or beyond, are pinned. Such cycles are then rare, and a result
// that closes one is lost when it is offered.
#include "azul/improve/tile_walk.h"

#include "azul/improve/walk.h"

#include <string.h>

enum {
    MARGIN = 6,
};

// Leaves the tile's new arrows in `part->best`. False if the walk met no order.
static bool walk_part(GmSolver *part, const GmTiling *tiling, uint64_t ticks)
{
    const GmLines *lines = &part->lines;
    bool *pinned = gm_arena_array(&part->arena, lines->count, sizeof *pinned);
    const GmWalk walk = {
        .pinned = pinned,
        .starts = gm_arena_array(&part->arena, lines->count, sizeof *walk.starts),
        .ticks = ticks,
    };
    if (!gm_meter_allocated(&part->meter, &part->arena))
        return false;
    gm_arrows_to_starts(lines, part->best, walk.starts, &part->meter);
    for (uint32_t line = 0; line < lines->count; line++)
        pinned[line] = !gm_tiling_is_inner(
            tiling, part->graph.cells[lines->cell_at[walk.starts[line]]], MARGIN);
    if (!gm_walk(part, walk))
        return false;
    gm_arrows_from_starts(&part->graph, lines, walk.starts, part->best, &part->meter);
    return gm_meter_ok(&part->meter);
}

static void offer_part(GmSolver *solver, const GmSolver *part, const GmList *cells)
{
    GmSides *arrows = memcpy(solver->spare_arrows, solver->best, solver->graph.cell_count);
    for (uint32_t i = 0; i < cells->count; i++) {
        GmSides *earlier = &arrows[cells->items[i]];
        *earlier = (GmSides)((*earlier & ~part->graph.links[i]) | part->best[i]);
    }
    gm_solver_offer_arrows(solver, arrows);
}

void gm_walk_tile(GmSolver *solver, const GmTiling *tiling, const GmList *cells, uint64_t ticks)
{
    GmArena arena = {0};
    GmCell *places = gm_arena_array(&arena, cells->count, sizeof *places);
    if (gm_meter_allocated(&solver->meter, &arena)) {
        for (uint32_t i = 0; i < cells->count; i++)
            places[i] = solver->graph.cells[cells->items[i]];
        GmSolver part;
        const GmAzulShape shape = {cells->count, places};
        bool walked =
            gm_solver_init(&part, shape, gm_random_next(&solver->random), solver->meter.stop);
        for (uint32_t i = 0; walked && i < cells->count; i++)
            part.best[i] = solver->best[cells->items[i]] & part.graph.links[i];
        walked = walked && walk_part(&part, tiling, ticks);
        solver->meter.ticks += part.meter.ticks;
        solver->meter.status = part.meter.status;
        if (walked)
            offer_part(solver, &part, cells);
        gm_solver_free(&part);
    }
    gm_arena_free(&arena);
}
