// A shape as a graph of neighbouring cells, and its lines.
#ifndef GM_AZUL_MODEL_GRAPH_H
#define GM_AZUL_MODEL_GRAPH_H

#include "base/meter.h"

#include <gridmill/azul.h>

// No cell, line or slot.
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

// The cells of each line stand in consecutive slots, left to right or top to bottom. Row lines come
// first, so a cell's slot in its row line is the cell's own index.
typedef struct {
    uint32_t count;
    uint32_t row_count;   // lines below this index lie along rows
    uint32_t *first_slot; // by line, and one past the last line
    uint32_t *cell_at;    // by slot
    uint32_t *line_at;    // by slot
    uint32_t *crossing;   // by slot: the same cell's slot in its other line
    int64_t ceiling;      // the sum of 1 + 2 + ... + length over all lines; score = ceiling - loss
} GmLines;

// Both return false if the meter ended the job. The arrays belong to the arena.
bool gm_graph_build(GmGraph *graph, GmAzulShape shape, GmArena *arena, GmMeter *meter);
bool gm_lines_build(GmLines *lines, const GmGraph *graph, GmArena *arena, GmMeter *meter);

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

static inline uint32_t gm_lines_slot(const GmLines *lines, uint32_t cell, unsigned axis)
{
    return axis == GM_AXIS_ROW ? cell : lines->crossing[cell];
}

static inline uint32_t gm_lines_through(const GmLines *lines, uint32_t cell, unsigned axis)
{
    return lines->line_at[gm_lines_slot(lines, cell, axis)];
}

// The other line through a slot's cell.
static inline uint32_t gm_lines_across(const GmLines *lines, uint32_t slot)
{
    return lines->line_at[lines->crossing[slot]];
}

static inline unsigned gm_lines_axis(const GmLines *lines, uint32_t line)
{
    return line < lines->row_count ? GM_AXIS_ROW : GM_AXIS_COLUMN;
}

static inline uint32_t gm_lines_along(const GmLines *lines, unsigned axis)
{
    return axis == GM_AXIS_ROW ? lines->row_count : lines->count - lines->row_count;
}

// The bound that needs no proof: the lines along one axis never share a start.
static inline int64_t gm_lines_plain_bound(const GmLines *lines)
{
    const uint32_t columns = lines->count - lines->row_count;
    return lines->ceiling - (columns > lines->row_count ? columns : lines->row_count);
}

static inline uint32_t gm_lines_length(const GmLines *lines, uint32_t line)
{
    return lines->first_slot[line + 1] - lines->first_slot[line];
}

#endif
