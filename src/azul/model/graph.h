// A shape as a graph of neighbouring cells, and its runs.
#ifndef GM_AZUL_MODEL_GRAPH_H
#define GM_AZUL_MODEL_GRAPH_H

#include "base/meter.h"

#include <gridmill/azul.h>

// No cell, run or slot.
#define GM_NONE UINT32_MAX

// A side's axis is `side / 2`, and its opposite is `side ^ 1`.
enum { GM_SIDE_LEFT, GM_SIDE_RIGHT, GM_SIDE_UP, GM_SIDE_DOWN, GM_SIDES };
enum { GM_AXIS_ROW, GM_AXIS_COLUMN, GM_AXES };

// The heading after so many right turns from heading right.
static inline unsigned gm_side_clockwise(unsigned turns)
{
    static const unsigned SIDES[] = {GM_SIDE_RIGHT, GM_SIDE_DOWN, GM_SIDE_LEFT, GM_SIDE_UP};
    return SIDES[turns % GM_SIDES];
}

// A set of sides: bit `side` for each member.
typedef uint8_t GmSides;

static inline bool gm_sides_have(GmSides sides, unsigned side)
{
    return (unsigned)sides >> side & 1U;
}

// How many of the two sides on an axis are in the set.
static inline unsigned gm_sides_along(GmSides sides, unsigned axis)
{
    return (unsigned)gm_sides_have(sides, 2 * axis) + gm_sides_have(sides, 2 * axis + 1);
}

typedef struct {
    uint32_t cell_count;
    const GmCell *cells;
    GmSides *links;                  // by cell: the sides that have a neighbour
    uint32_t (*neighbour)[GM_SIDES]; // by cell; defined only on linked sides
} GmGraph;

// The cells of each run stand in consecutive slots, left to right or top to bottom. Row runs come
// first, so a cell's slot in its row run is the cell's own index.
typedef struct {
    uint32_t count;
    uint32_t row_count;   // runs below this index lie along rows
    uint32_t *first_slot; // by run, and one past the last run
    uint32_t *cell_at;    // by slot
    uint32_t *run_at;     // by slot
    uint32_t *crossing;   // by slot: the same cell's slot in its other run
    int64_t ceiling;      // the sum of 1 + 2 + ... + length over all runs; score = ceiling - loss
} GmRuns;

// Both return false if the meter ended the job. The arrays belong to the arena.
bool gm_graph_build(GmGraph *graph, GmAzulShape shape, GmArena *arena, GmMeter *meter);
bool gm_runs_build(GmRuns *runs, const GmGraph *graph, GmArena *arena, GmMeter *meter);

// Whether the cell's neighbour on the left is in the shape, where it comes just before the cell.
static inline bool gm_cells_have_left(const GmCell *cells, uint32_t cell)
{
    return cell > 0 && cells[cell - 1].row == cells[cell].row &&
           cells[cell - 1].column + 1 == cells[cell].column;
}

// Whether the cell's neighbour above is in the shape, and if so its index. Ask for the cells in
// turn, with `above` starting at 0: it trails one row behind.
static inline bool gm_cells_have_above(const GmCell *cells, uint32_t cell, uint32_t *above)
{
    const uint64_t wanted = (uint64_t)cells[cell].row << 32 | cells[cell].column;
    for (;; ++*above) {
        const uint64_t below = (uint64_t)(cells[*above].row + 1) << 32 | cells[*above].column;
        if (below >= wanted)
            return below == wanted;
    }
}

// The side of `cell` on which its neighbour `other` lies.
static inline unsigned gm_graph_side(const GmGraph *graph, uint32_t cell, uint32_t other)
{
    const bool same_row = graph->cells[cell].row == graph->cells[other].row;
    return (same_row ? GM_SIDE_LEFT : GM_SIDE_UP) + (unsigned)(other > cell);
}

static inline uint32_t gm_runs_slot(const GmRuns *runs, uint32_t cell, unsigned axis)
{
    return axis == GM_AXIS_ROW ? cell : runs->crossing[cell];
}

static inline uint32_t gm_runs_through(const GmRuns *runs, uint32_t cell, unsigned axis)
{
    return runs->run_at[gm_runs_slot(runs, cell, axis)];
}

// The other run through a slot's cell.
static inline uint32_t gm_runs_across(const GmRuns *runs, uint32_t slot)
{
    return runs->run_at[runs->crossing[slot]];
}

// The bound that needs no proof: the runs along one axis never share a seed.
static inline int64_t gm_runs_plain_bound(const GmRuns *runs)
{
    const uint32_t columns = runs->count - runs->row_count;
    return runs->ceiling - (columns > runs->row_count ? columns : runs->row_count);
}

static inline uint32_t gm_runs_length(const GmRuns *runs, uint32_t run)
{
    return runs->first_slot[run + 1] - runs->first_slot[run];
}

#endif
