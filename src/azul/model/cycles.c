#include "azul/model/cycles.h"

#include <string.h>

bool gm_cycles_init(GmCycleFinder *finder, const GmGraph *graph, GmArena *arena, GmMeter *meter)
{
    *finder = (GmCycleFinder){
        .graph = graph,
        .meter = meter,
        .cells = gm_arena_array(arena, graph->cell_count, sizeof *finder->cells),
        .entry = gm_arena_array(arena, graph->cell_count, sizeof *finder->entry),
        .queue = gm_arena_array(arena, graph->cell_count, sizeof *finder->queue),
        .tangled = gm_arena_array(arena, graph->cell_count, sizeof *finder->tangled),
        .untrodden = gm_arena_array(arena, graph->cell_count, sizeof *finder->untrodden),
    };
    return gm_meter_allocated(meter, arena);
}

static unsigned first_side(GmSides sides)
{
    return (unsigned)__builtin_ctz(sides);
}

static bool is_source_or_sink(GmSides earlier, GmSides links)
{
    return !(earlier & links) || !(~earlier & links);
}

bool gm_cycles_survey(GmCycleFinder *finder, const GmSides *arrows)
{
    GmSides *tangled = finder->tangled;
    const GmGraph *graph = finder->graph;
    memcpy(tangled, graph->links, graph->cell_count);
    uint32_t waiting = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        if (is_source_or_sink(arrows[cell], tangled[cell]))
            finder->queue[waiting++] = cell;

    uint32_t stripped = 0;
    for (; waiting > 0 && gm_meter_tick(finder->meter, 2); stripped++) {
        const uint32_t cell = finder->queue[--waiting];
        for (; tangled[cell]; tangled[cell] &= (GmSides)(tangled[cell] - 1)) {
            const unsigned side = first_side(tangled[cell]);
            const uint32_t next = graph->neighbour[cell][side];
            const bool queued = is_source_or_sink(arrows[next], tangled[next]);
            tangled[next] ^= (GmSides)(1U << (side ^ 1));
            if (!queued && is_source_or_sink(arrows[next], tangled[next]))
                finder->queue[waiting++] = next;
        }
    }
    memcpy(finder->untrodden, tangled, graph->cell_count);
    finder->next_trail = 0;
    return stripped < graph->cell_count;
}

void gm_cycles_turn_round(uint32_t *cells, uint32_t length)
{
    for (uint32_t low = 0, high = length - 1; low < high; low++, high--) {
        const uint32_t cell = cells[low];
        cells[low] = cells[high];
        cells[high] = cell;
    }
}

// Follows the entries back from `start`, which the search has reached again.
static void trace_cycle(GmCycleFinder *finder, uint32_t start)
{
    uint32_t length = 0;
    uint32_t cell = start;
    do {
        cell = finder->graph->neighbour[cell][first_side(finder->entry[cell])];
        finder->cells[length++] = cell;
    } while (cell != start);
    gm_cycles_turn_round(finder->cells, length);
    finder->length = length;
}

bool gm_cycles_through(GmCycleFinder *finder, const GmSides *arrows, const GmSides *within,
                       uint32_t start)
{
    uint32_t seen = 0;
    finder->queue[seen++] = start;
    for (uint32_t head = 0; head < seen && !finder->entry[start]; head++) {
        if (!gm_meter_tick(finder->meter, 1))
            break;
        const uint32_t cell = finder->queue[head];
        for (GmSides out = within[cell] & (GmSides)~arrows[cell]; out; out &= (GmSides)(out - 1)) {
            const unsigned side = first_side(out);
            const uint32_t next = finder->graph->neighbour[cell][side];
            if (finder->entry[next])
                continue;
            finder->entry[next] = (GmSides)(1U << (side ^ 1));
            if (next != start)
                finder->queue[seen++] = next;
        }
    }
    const bool found = finder->entry[start] != 0;
    if (found)
        trace_cycle(finder, start);
    for (uint32_t i = 0; i < seen; i++)
        finder->entry[finder->queue[i]] = 0;
    return found;
}

// Follows the arrows through the tangle, and returns the first cell that it meets twice, which is
// on a cycle. GM_NONE if it meets an earlier trail, so all trails together take linear time.
static uint32_t follow_trail(GmCycleFinder *finder, const GmSides *arrows, uint32_t start)
{
    GmSides *untrodden = finder->untrodden;
    uint32_t length = 0;
    uint32_t cell = start;
    while (untrodden[cell] && gm_meter_tick(finder->meter, 1)) {
        const unsigned side = first_side(untrodden[cell] & (GmSides)~arrows[cell]);
        untrodden[cell] = 0;
        finder->queue[length++] = cell;
        cell = finder->graph->neighbour[cell][side];
    }
    for (uint32_t i = 0; i < length; i++)
        if (finder->queue[i] == cell)
            return cell;
    return GM_NONE;
}

bool gm_cycles_next(GmCycleFinder *finder, const GmSides *arrows)
{
    while (finder->next_trail < finder->graph->cell_count && gm_meter_ok(finder->meter)) {
        const uint32_t start = follow_trail(finder, arrows, finder->next_trail++);
        if (start != GM_NONE && gm_cycles_through(finder, arrows, finder->tangled, start))
            return true;
    }
    return false;
}

void gm_cycles_append(GmList *cycles, const uint32_t *cells, uint32_t length, GmMeter *meter)
{
    if (!gm_list_reserve(cycles, 1 + length, meter))
        return;
    cycles->items[cycles->count++] = length;
    memcpy(cycles->items + cycles->count, cells, length * sizeof *cells);
    cycles->count += length;
}
