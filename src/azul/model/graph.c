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

// Numbers the runs and leaves each one's length in first_slot[run + 1]. Until the slots are dealt,
// `crossing` holds each cell's column run. Both passes go in cell order, which the cache likes.
static void measure_runs(GmRuns *runs, const GmGraph *graph, GmMeter *meter)
{
    uint32_t next_row = 0;
    uint32_t next_column = runs->row_count;
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        next_row += !gm_sides_have(graph->links[cell], GM_SIDE_LEFT);
        runs->run_at[cell] = next_row - 1;
        runs->crossing[cell] = gm_sides_have(graph->links[cell], GM_SIDE_UP)
                                   ? runs->crossing[graph->neighbour[cell][GM_SIDE_UP]]
                                   : next_column++;
        runs->ceiling += ++runs->first_slot[runs->run_at[cell] + 1];
        runs->ceiling += ++runs->first_slot[runs->crossing[cell] + 1];
    }
}

static void deal_slots(GmRuns *runs, const GmGraph *graph, GmMeter *meter)
{
    for (uint32_t run = 0; run < runs->count; run++)
        runs->first_slot[run + 1] += runs->first_slot[run];
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 1); cell++) {
        const uint32_t run = runs->crossing[cell];
        const uint32_t slot = gm_sides_have(graph->links[cell], GM_SIDE_UP)
                                  ? runs->crossing[graph->neighbour[cell][GM_SIDE_UP]] + 1
                                  : runs->first_slot[run];
        runs->cell_at[cell] = runs->cell_at[slot] = cell;
        runs->run_at[slot] = run;
        runs->crossing[cell] = slot;
        runs->crossing[slot] = cell;
    }
}

bool gm_runs_build(GmRuns *runs, const GmGraph *graph, GmArena *arena, GmMeter *meter)
{
    *runs = (GmRuns){0};
    for (uint32_t cell = 0; cell < graph->cell_count; cell++) {
        runs->row_count += !gm_sides_have(graph->links[cell], GM_SIDE_LEFT);
        runs->count += !gm_sides_have(graph->links[cell], GM_SIDE_UP);
    }
    runs->count += runs->row_count;

    const size_t slot_count = (size_t)GM_AXES * graph->cell_count;
    runs->first_slot = gm_arena_array(arena, (size_t)runs->count + 1, sizeof(uint32_t));
    runs->cell_at = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    runs->run_at = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    runs->crossing = gm_arena_array(arena, slot_count, sizeof(uint32_t));
    if (!gm_meter_allocated(meter, arena))
        return false;
    measure_runs(runs, graph, meter);
    deal_slots(runs, graph, meter);
    return gm_meter_ok(meter);
}
