// Finds directed cycles among arrows.
#ifndef GM_AZUL_SOLVER_CYCLES_H
#define GM_AZUL_SOLVER_CYCLES_H

#include "azul/solver/arrows.h"

typedef struct {
    const GmGraph *graph;
    GmMeter *meter;
    uint32_t length; // of the cycle found last
    uint32_t *cells; // that cycle, each cell before the next
    GmSides *entry;  // by cell: the side by which the search came in; empty between searches
    uint32_t *queue;
} GmCycleFinder;

bool gm_cycles_init(GmCycleFinder *finder, const GmGraph *graph, GmArena *arena, GmMeter *meter);

// Strips off sources and sinks until none is left. tangled[cell] becomes the cell's links to the
// cells that remain, among which all cycles lie. Returns whether any does.
bool gm_cycles_tangle(GmCycleFinder *finder, const GmSides *arrows, GmSides *tangled);

// Looks for a shortest cycle through `start` that keeps to the links in `within`, and gives up
// after visiting `reach` cells.
bool gm_cycles_through(GmCycleFinder *finder, const GmSides *arrows, const GmSides *within,
                       uint32_t start, uint32_t reach);

// Follows the arrows from a tangled cell, and returns the first cell that it meets twice, which is
// on a cycle. The cells that it passes leave `untrodden`, a copy of the tangle; if it meets one
// that had left before, it returns GM_NONE. So a trail from every cell takes linear time in all.
uint32_t gm_cycles_trail(GmCycleFinder *finder, const GmSides *arrows, GmSides *untrodden,
                         uint32_t start);

// Every cycle turns between the right and the lower side of its first cell in row-major order, so
// searches need only start where this holds.
static inline bool gm_cycles_may_start(GmSides earlier, GmSides links)
{
    return gm_sides_have(links, GM_SIDE_RIGHT) && gm_sides_have(links, GM_SIDE_DOWN) &&
           gm_sides_have(earlier, GM_SIDE_RIGHT) != gm_sides_have(earlier, GM_SIDE_DOWN);
}

#endif
