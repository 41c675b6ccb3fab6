#include "azul/model/arrows.h"

#include <string.h>

void gm_arrows_from_starts(const GmGraph *graph, const GmLines *lines, const uint32_t *starts,
                           GmSides *arrows, GmMeter *meter)
{
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        unsigned earlier = 0;
        for (unsigned axis = 0; axis < GM_AXES; axis++) {
            const uint32_t slot = gm_lines_slot(lines, cell, axis);
            const uint32_t start = starts[lines->line_at[slot]];
            earlier |= ((unsigned)(start < slot) | (unsigned)(start > slot) << 1) << 2 * axis;
        }
        arrows[cell] = (GmSides)earlier;
    }
}

bool gm_arrows_from_order(const GmGraph *graph, const uint32_t *order, GmSides *arrows)
{
    enum { UNPLACED = UINT8_MAX };
    memset(arrows, UNPLACED, graph->cell_count);
    for (uint32_t turn = 0; turn < graph->cell_count; turn++) {
        const uint32_t cell = order[turn];
        if (cell >= graph->cell_count || arrows[cell] != UNPLACED)
            return false;
        arrows[cell] = 0;
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_sides_have(graph->links[cell], side) &&
                arrows[graph->neighbour[cell][side]] != UNPLACED)
                arrows[cell] |= (GmSides)(1U << side);
    }
    return true;
}

void gm_arrows_to_starts(const GmLines *lines, const GmSides *arrows, uint32_t *starts,
                         GmMeter *meter)
{
    for (uint32_t line = 0; line < lines->count; line++) {
        const unsigned onward = line < lines->row_count ? GM_SIDE_RIGHT : GM_SIDE_DOWN;
        uint32_t slot = lines->first_slot[line];
        while (gm_sides_have(arrows[lines->cell_at[slot]], onward) && gm_meter_tick(meter, 1))
            slot++;
        starts[line] = slot;
    }
}

// Joins a cell to the placed pieces on either side of it, and returns the length that they make.
// far_end[] pairs up the two ends of each piece.
static uint32_t join_pieces(const GmGraph *graph, GmSides earlier, uint32_t cell, unsigned axis,
                            uint32_t (*far_end)[GM_AXES])
{
    uint32_t ends[2] = {cell, cell};
    for (unsigned end = 0; end < 2; end++)
        if (gm_sides_have(earlier, 2 * axis + end))
            ends[end] = far_end[graph->neighbour[cell][2 * axis + end]][axis];
    far_end[ends[0]][axis] = ends[1];
    far_end[ends[1]][axis] = ends[0];
    return axis == GM_AXIS_ROW ? ends[1] - ends[0] + 1
                               : graph->cells[ends[1]].row - graph->cells[ends[0]].row + 1;
}

// Places the cells in a topological order. Cells that wait stand at the back of `order`, as a
// stack: following the newest first keeps to cells that are close in memory.
static int64_t place_cells(const GmGraph *graph, const GmSides *arrows, GmSides *awaited,
                           uint32_t (*far_end)[GM_AXES], uint32_t *order, GmMeter *meter)
{
    const uint32_t count = graph->cell_count;
    uint32_t top = count;
    for (uint32_t cell = count; cell-- > 0;) {
        awaited[cell] = arrows[cell];
        order[top - 1] = cell;
        top -= !arrows[cell];
    }
    int64_t score = 0;
    uint32_t placed = 0;
    while (top < count && gm_meter_tick(meter, 1)) {
        const uint32_t cell = order[top++];
        order[placed++] = cell;
        const uint32_t wide = join_pieces(graph, arrows[cell], cell, GM_AXIS_ROW, far_end);
        const uint32_t tall = join_pieces(graph, arrows[cell], cell, GM_AXIS_COLUMN, far_end);
        score += wide + tall - (wide == 1 || tall == 1);
        const GmSides out = gm_arrows_out(graph, arrows, cell);
        for (unsigned side = GM_SIDES; side-- > 0;) {
            if (!gm_sides_have(out, side))
                continue;
            const uint32_t next = graph->neighbour[cell][side];
            awaited[next] ^= (GmSides)(1U << (side ^ 1));
            if (!awaited[next])
                order[--top] = next;
        }
    }
    return placed == count && gm_meter_tick(meter, count) ? score : GM_NO_SCORE;
}

int64_t gm_arrows_score(const GmGraph *graph, const GmSides *arrows, uint32_t *order,
                        GmMeter *meter)
{
    GmArena arena = {0};
    GmSides *awaited = gm_arena_array(&arena, graph->cell_count, sizeof *awaited);
    uint32_t(*far_end)[GM_AXES] = gm_arena_array(&arena, graph->cell_count, sizeof *far_end);
    const int64_t score = gm_meter_allocated(meter, &arena)
                              ? place_cells(graph, arrows, awaited, far_end, order, meter)
                              : GM_NO_SCORE;
    gm_arena_free(&arena);
    return score;
}
