#include "azul/model/graph.h"

static void link_cells(GmGraph *graph, uint32_t cell, unsigned side, uint32_t other)
{
    graph->links[cell] |= (GmSides)(1U << side);
    graph->links[other] |= (GmSides)(1U << (side ^ 1));
    graph->neighbour[cell][side] = other;
    graph->neighbour[other][side ^ 1] = cell;
}

bool gm_graph_build(GmGraph *graph, GmAzulShape shape, GmArena *arena, GmMeter *meter)
{
    *graph = (GmGraph){
        .cell_count = (uint32_t)shape.count,
        .cells = shape.cells,
        .links = gm_arena_array(arena, shape.count, sizeof *graph->links),
        .neighbour = gm_arena_array(arena, shape.count, sizeof *graph->neighbour),
    };
    if (!gm_meter_allocated(meter, arena))
        return false;

    uint32_t above = 0;
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        if (gm_cells_have_left(shape.cells, cell))
            link_cells(graph, cell, GM_SIDE_LEFT, cell - 1);
        if (gm_cells_have_above(shape.cells, cell, &above))
            link_cells(graph, cell, GM_SIDE_UP, above);
    }
    return gm_meter_ok(meter);
}

// Numbers the lines and leaves each one's length in first_slot[line + 1]. Until the slots are
// dealt, `crossing` holds each cell's column line. Both passes go in cell order, for the cache.
static void measure_lines(GmLines *lines, const GmGraph *graph, GmMeter *meter)
{
    uint32_t next_row = 0;
    uint32_t next_column = lines->row_count;
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        next_row += !gm_sides_have(graph->links[cell], GM_SIDE_LEFT);
        lines->line_at[cell] = next_row - 1;
        lines->crossing[cell] = gm_sides_have(graph->links[cell], GM_SIDE_UP)
                                    ? lines->crossing[graph->neighbour[cell][GM_SIDE_UP]]
                                    : next_column++;
        lines->ceiling += ++lines->first_slot[lines->line_at[cell] + 1];
        lines->ceiling += ++lines->first_slot[lines->crossing[cell] + 1];
    }
}

static void deal_slots(GmLines *lines, const GmGraph *graph, GmMeter *meter)
{
    for (uint32_t line = 0; line < lines->count; line++)
        lines->first_slot[line + 1] += lines->first_slot[line];
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        const uint32_t line = lines->crossing[cell];
        const uint32_t slot = gm_sides_have(graph->links[cell], GM_SIDE_UP)
                                  ? lines->crossing[graph->neighbour[cell][GM_SIDE_UP]] + 1
                                  : lines->first_slot[line];
        lines->cell_at[cell] = lines->cell_at[slot] = cell;
        lines->line_at[slot] = line;
        lines->crossing[cell] = slot;
        lines->crossing[slot] = cell;
    }
}

bool gm_lines_build(GmLines *lines, const GmGraph *graph, GmArena *arena, GmMeter *meter)
{
    *lines = (GmLines){0};
    for (uint32_t cell = 0; cell < graph->cell_count; cell++) {
        lines->row_count += !gm_sides_have(graph->links[cell], GM_SIDE_LEFT);
        lines->count += !gm_sides_have(graph->links[cell], GM_SIDE_UP);
    }
    lines->count += lines->row_count;

    const size_t slot_count = (size_t)GM_AXES * graph->cell_count;
    lines->first_slot = gm_arena_array(arena, (size_t)lines->count + 1, sizeof(uint32_t));
    lines->cell_at = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    lines->line_at = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    lines->crossing = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    if (!gm_meter_allocated(meter, arena))
        return false;
    measure_lines(lines, graph, meter);
    deal_slots(lines, graph, meter);
    return gm_meter_ok(meter);
}
