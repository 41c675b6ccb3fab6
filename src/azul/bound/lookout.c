#include "azul/bound/lookout.h"

#include <string.h>

enum { UNVISITED, ON_PATH, LEFT_BEHIND };

bool gm_lookout_init(GmLookout *lookout, GmCycleFinder *finder, GmArena *arena)
{
    const uint32_t cell_count = finder->graph->cell_count;
    *lookout = (GmLookout){
        .finder = finder,
        .leads = gm_arena_array(arena, cell_count, sizeof *lookout->leads),
        .closed = gm_arena_array(arena, cell_count, sizeof *lookout->closed),
        .visit = gm_arena_array(arena, cell_count, sizeof *lookout->visit),
    };
    return gm_meter_allocated(finder->meter, arena);
}

void gm_lookout_free(GmLookout *lookout)
{
    gm_list_free(&lookout->head_of);
    gm_list_free(&lookout->visited);
    gm_list_free(&lookout->path);
}

bool gm_lookout_reset(GmLookout *lookout, const GmFormula *formula)
{
    GmList *head_of = &lookout->head_of;
    while (head_of->count > 0) {
        const uint32_t head = gm_list_pop(head_of);
        if (head != 0)
            memset(lookout->leads[head - 1], 0, sizeof *lookout->leads);
    }
    return gm_list_extend(head_of, 2 * (formula->last_variable + 1), formula->meter);
}

void gm_lookout_add(GmLookout *lookout, uint32_t cell, unsigned side, GmLiteral earlier)
{
    const uint32_t neighbour = lookout->finder->graph->neighbour[cell][side];
    lookout->leads[neighbour][side ^ 1] = earlier;
    lookout->head_of.items[earlier] = 1 + cell;
    lookout->leads[cell][side] = gm_not(earlier);
    lookout->head_of.items[gm_not(earlier)] = 1 + neighbour;
}

// An entry of the path is a cell, shifted past the sides by which it has yet to be left.
static inline void enter(GmLookout *lookout, const int8_t *values, uint32_t cell)
{
    unsigned open = 0;
    for (unsigned side = 0; side < GM_SIDES; side++)
        open |= (unsigned)(values[lookout->leads[cell][side]] > 0) << side;
    lookout->closed[cell] = (GmSides)~open;
    lookout->visit[cell] = ON_PATH;
    gm_list_push(&lookout->visited, cell, lookout->finder->meter);
    gm_list_push(&lookout->path, cell << GM_SIDES | open, lookout->finder->meter);
}

// Visits, depth first, all that the arrows lead to. Returns a cell on a cycle, or GM_NONE.
static uint32_t explore(GmLookout *lookout, const int8_t *values, uint32_t start)
{
    GmList *path = &lookout->path;
    uint32_t on_cycle = GM_NONE;
    for (enter(lookout, values, start); path->count > 0;) {
        uint32_t *top = &path->items[path->count - 1];
        const uint32_t cell = *top >> GM_SIDES;
        if (*top == cell << GM_SIDES) {
            lookout->visit[cell] = LEFT_BEHIND;
            path->count--;
            continue;
        }
        const uint32_t next = lookout->finder->graph->neighbour[cell][__builtin_ctz(*top)];
        *top &= *top - 1;
        if (lookout->visit[next] == UNVISITED)
            enter(lookout, values, next);
        else if (lookout->visit[next] == ON_PATH)
            on_cycle = next;
    }
    return on_cycle;
}

bool gm_lookout_find(GmLookout *lookout, const GmTrail *trail)
{
    GmCycleFinder *finder = lookout->finder;
    uint32_t on_cycle = GM_NONE;
    for (uint32_t i = trail->approved; i < trail->size && on_cycle == GM_NONE; i++) {
        const uint32_t head = lookout->head_of.items[trail->literals[i]];
        if (head != 0 && lookout->visit[head - 1] == UNVISITED)
            on_cycle = explore(lookout, trail->values, head - 1);
    }
    gm_meter_tick(finder->meter, lookout->visited.count);
    while (lookout->visited.count > 0)
        lookout->visit[gm_list_pop(&lookout->visited)] = UNVISITED;
    return on_cycle != GM_NONE &&
           gm_cycles_through(finder, lookout->closed, finder->graph->links, on_cycle);
}
