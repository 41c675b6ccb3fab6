#include "azul/improve/penalties.h"

#include "azul/bound/faces.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_WEIGHT = 20,    // a seventh of what the walk gives for a pair
    MAX_FACE_LENGTH = 12, // longer ones cost more time than they save
    FIRST_USES = 4,       // two squares, each in two directions
};

static bool in_place(const GmPenalties *penalties, uint32_t turn)
{
    const uint32_t link = turn / 2;
    return (penalties->starts[penalties->lines->line_at[link]] <= link) == turn % 2;
}

// Opening any turn of a closed cycle saves its weight.
static void shift_turn_prices(GmPenalties *penalties, uint32_t cycle, int32_t change)
{
    const GmPenalty *penalty = &penalties->cycles[cycle];
    for (uint32_t i = penalty[0].first_turn; i < penalty[1].first_turn; i++)
        penalties->price[penalties->turns.items[i] / 2] += change;
}

static void close_cycle(GmPenalties *penalties, uint32_t cycle)
{
    shift_turn_prices(penalties, cycle, -penalties->cycles[cycle].weight);
    gm_list_push(&penalties->closed, cycle, penalties->meter);
}

static void open_cycle(GmPenalties *penalties, uint32_t cycle)
{
    shift_turn_prices(penalties, cycle, penalties->cycles[cycle].weight);
    GmList *closed = &penalties->closed;
    for (uint32_t i = closed->count; i-- > 0;) {
        if (closed->items[i] == cycle) {
            closed->items[i] = closed->items[--closed->count];
            return;
        }
    }
}

// A link's uses move to the end of the pool whenever their count reaches a power of two.
static bool add_use(GmPenalties *penalties, uint32_t turn, uint32_t cycle)
{
    GmUses *uses = &penalties->uses_of[turn / 2];
    GmList *pool = &penalties->uses;
    if (uses->count >= FIRST_USES && (uses->count & (uses->count - 1)) == 0) {
        const uint32_t first = pool->count;
        if (!gm_list_extend(pool, 2 * uses->count, penalties->meter))
            return false;
        memcpy(pool->items + first, pool->items + uses->first, uses->count * sizeof *pool->items);
        uses->first = first;
    }
    pool->items[uses->first + uses->count++] = cycle * 2 + turn % 2;
    return true;
}

static bool make_room(GmPenalties *penalties)
{
    if (penalties->count + 2 <= penalties->capacity)
        return true;
    const uint32_t capacity = 2 * (penalties->count + 2);
    GmPenalty *cycles = realloc(penalties->cycles, capacity * sizeof *cycles);
    if (!cycles) {
        penalties->meter->status = GM_NO_MEMORY;
        return false;
    }
    penalties->cycles = cycles;
    penalties->capacity = capacity;
    return true;
}

// Makes a cycle of the turns from `first_turn` on.
static void add_cycle(GmPenalties *penalties, uint32_t first_turn)
{
    if (!gm_meter_ok(penalties->meter) || !make_room(penalties))
        return;
    const uint32_t cycle = penalties->count++;
    GmPenalty *penalty = &penalties->cycles[cycle];
    penalty[0] = (GmPenalty){.weight = LEAST_WEIGHT, .first_turn = first_turn};
    penalty[1].first_turn = penalties->turns.count;
    for (uint32_t i = first_turn; i < penalties->turns.count; i++) {
        const uint32_t turn = penalties->turns.items[i];
        if (add_use(penalties, turn, cycle) && !in_place(penalties, turn)) {
            penalty->missing++;
            penalty->missing_links ^= turn / 2;
        }
    }
    if (penalty->missing == 0)
        close_cycle(penalties, cycle);
    else if (penalty->missing == 1)
        penalties->price[penalty->missing_links] += penalty->weight;
}

static void add_pinwheels(GmPenalties *penalties, uint32_t cell)
{
    const GmGraph *graph = penalties->graph;
    if (!gm_sides_have(graph->links[cell], GM_SIDE_RIGHT) ||
        !gm_sides_have(graph->links[cell], GM_SIDE_DOWN) ||
        !gm_sides_have(graph->links[cell + 1], GM_SIDE_DOWN))
        return;
    const uint32_t *crossing = penalties->lines->crossing;
    const uint32_t clockwise[] = {2 * cell + 1, 2 * crossing[cell + 1] + 1,
                                  2 * graph->neighbour[cell][GM_SIDE_DOWN], 2 * crossing[cell]};
    for (uint32_t mirror = 0; mirror < 2; mirror++) {
        const uint32_t first_turn = penalties->turns.count;
        for (unsigned i = 0; i < GM_SIDES; i++)
            gm_list_push(&penalties->turns, clockwise[i] ^ mirror, penalties->meter);
        add_cycle(penalties, first_turn);
    }
}

static void push_turns(GmPenalties *penalties, const uint32_t *cells, uint32_t length)
{
    unsigned heading = gm_graph_side(penalties->graph, cells[length - 1], cells[0]);
    for (uint32_t i = 0; i < length; i++) {
        const unsigned side = gm_graph_side(penalties->graph, cells[i], cells[(i + 1) % length]);
        const uint32_t slot = gm_lines_slot(penalties->lines, cells[i], side / 2);
        if (side != heading)
            gm_list_push(&penalties->turns, side % 2 ? 2 * slot + 1 : 2 * (slot - 1),
                         penalties->meter);
        heading = side;
    }
}

// Left to be learnt one by one, the rings round a whirl outlast the walk.
static void add_faces(GmPenalties *penalties)
{
    GmList faces = {0};
    gm_faces_list(penalties->graph, &faces, penalties->meter);
    for (uint32_t at = 0; at < faces.count && gm_meter_tick(penalties->meter, 16);
         at += 1 + faces.items[at]) {
        const uint32_t length = faces.items[at];
        for (unsigned way = 0; way < 2 && length <= MAX_FACE_LENGTH; way++) {
            const uint32_t first_turn = penalties->turns.count;
            push_turns(penalties, faces.items + at + 1, length);
            add_cycle(penalties, first_turn);
            gm_cycles_turn_round(faces.items + at + 1, length);
        }
    }
    gm_list_free(&faces);
}

bool gm_penalties_init(GmPenalties *penalties, const GmGraph *graph, const GmLines *lines,
                       uint32_t *starts, GmArena *arena, GmMeter *meter)
{
    const uint32_t link_count = GM_AXES * graph->cell_count;
    *penalties = (GmPenalties){
        .graph = graph,
        .lines = lines,
        .meter = meter,
        .price = gm_arena_array(arena, link_count + GM_PRICE_BLOCK, sizeof *penalties->price),
        .uses_of = gm_arena_array(arena, link_count, sizeof *penalties->uses_of),
    };
    penalties->starts = starts;
    if (!gm_meter_allocated(meter, arena) ||
        !gm_list_extend(&penalties->uses, link_count * FIRST_USES, meter))
        return false;
    for (uint32_t link = 0; link < link_count; link++)
        penalties->uses_of[link].first = link * FIRST_USES;
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_tick(meter, 8); cell++)
        add_pinwheels(penalties, cell);
    add_faces(penalties);
    return gm_meter_ok(meter);
}

void gm_penalties_free(GmPenalties *penalties)
{
    free(penalties->cycles);
    gm_list_free(&penalties->uses);
    gm_list_free(&penalties->turns);
    gm_list_free(&penalties->closed);
    gm_list_free(&penalties->heavy);
}

static bool serves_closed_cycle(const GmPenalties *penalties, uint32_t turn)
{
    const GmUses uses = penalties->uses_of[turn / 2];
    for (uint32_t i = 0; i < uses.count; i++)
        if (penalties->cycles[penalties->uses.items[uses.first + i] / 2].missing == 0)
            return true;
    return false;
}

bool gm_penalties_learn(GmPenalties *penalties, const GmCycleFinder *cycle)
{
    const uint32_t first_turn = penalties->turns.count;
    push_turns(penalties, cycle->cells, cycle->length);
    for (uint32_t i = first_turn; i < penalties->turns.count; i++) {
        if (serves_closed_cycle(penalties, penalties->turns.items[i])) {
            penalties->turns.count = first_turn;
            return false;
        }
    }
    add_cycle(penalties, first_turn);
    return true;
}

// The innermost loop of the search. It is free of branches but for the rare closed cycle.
static inline void reverse_link(GmPenalties *penalties, uint32_t link, uint32_t onward)
{
    const GmUses uses = penalties->uses_of[link];
    const uint32_t *items = penalties->uses.items + uses.first;
    GmPenalty *cycles = penalties->cycles;
    int32_t *price = penalties->price;
    for (uint32_t i = 0; i < uses.count; i++) {
        GmPenalty *penalty = &cycles[items[i] / 2];
        const uint32_t before = penalty->missing;
        const uint32_t after = before + 2 * ((items[i] ^ onward) % 2) - 1;
        const uint32_t links_before = penalty->missing_links;
        const uint32_t links_after = links_before ^ link;
        penalty->missing = after;
        penalty->missing_links = links_after;
        // A cycle prices a link while that is the only one missing. Other cycles add 0 to link 0.
        const uint32_t priced =
            (links_before & -(uint32_t)(before == 1)) | (links_after & -(uint32_t)(after == 1));
        price[priced] += ((after == 1) - (before == 1)) * penalty->weight;
        if (before + after == 1)
            (after == 0 ? close_cycle : open_cycle)(penalties, items[i] / 2);
    }
}

void gm_penalties_move(GmPenalties *penalties, uint32_t slot)
{
    uint32_t *start = &penalties->starts[penalties->lines->line_at[slot]];
    const bool onward = slot < *start;
    const uint32_t first = onward ? slot : *start;
    const uint32_t end = onward ? *start : slot;
    for (uint32_t link = first; link < end; link++)
        reverse_link(penalties, link, onward);
    *start = slot;
    penalties->meter->ticks += 3 * (end - first);
}

int64_t gm_penalties_weight(const GmPenalties *penalties)
{
    int64_t weight = 0;
    for (uint32_t i = 0; i < penalties->closed.count; i++)
        weight += penalties->cycles[penalties->closed.items[i]].weight;
    return weight;
}

uint32_t gm_penalties_pick_link(const GmPenalties *penalties, GmRandom *random)
{
    const GmList *closed = &penalties->closed;
    const GmPenalty *cycle =
        &penalties->cycles[closed->items[gm_random_below(random, closed->count)]];
    const uint32_t turn_count = cycle[1].first_turn - cycle->first_turn;
    return penalties->turns.items[cycle->first_turn + gm_random_below(random, turn_count)] / 2;
}

void gm_penalties_raise(GmPenalties *penalties, int32_t step)
{
    for (uint32_t i = 0; i < penalties->closed.count; i++) {
        const uint32_t cycle = penalties->closed.items[i];
        if (penalties->cycles[cycle].weight == LEAST_WEIGHT)
            gm_list_push(&penalties->heavy, cycle, penalties->meter);
        penalties->cycles[cycle].weight += step;
        shift_turn_prices(penalties, cycle, -step);
    }
}

void gm_penalties_fade(GmPenalties *penalties, int32_t step)
{
    GmList *heavy = &penalties->heavy;
    for (uint32_t i = heavy->count; i-- > 0;) {
        GmPenalty *penalty = &penalties->cycles[heavy->items[i]];
        if (penalty->missing == 0)
            continue;
        const int32_t excess = penalty->weight - LEAST_WEIGHT;
        const int32_t drop = excess < step ? excess : step;
        penalty->weight -= drop;
        if (penalty->missing == 1)
            penalties->price[penalty->missing_links] -= drop;
        if (drop == excess)
            heavy->items[i] = heavy->items[--heavy->count];
    }
}
