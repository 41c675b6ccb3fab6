#include "azul/improve/penalties.h"

#include "azul/bound/faces.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_WEIGHT = 20,    // a seventh of what the walk gives for a pair
    MAX_FACE_LENGTH = 12, // longer ones cost more time than they save
    FIRST_USES = 3,       // of a turn: the pinwheels on both sides, and one more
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

// A turn's uses move to the end of the pool whenever their room is full, and get twice as much.
static bool add_use(GmPenalties *penalties, uint32_t turn, uint32_t cycle)
{
    GmUses *uses = &penalties->uses_of[turn];
    GmList *pool = &penalties->uses;
    const uint32_t rooms = uses->count / FIRST_USES;
    if (uses->count % FIRST_USES == 0 && __builtin_popcount(rooms) == 1) {
        const uint32_t first = pool->count;
        if (!gm_list_extend(pool, 2 * uses->count, penalties->meter))
            return false;
        memcpy(pool->items + first, pool->items + uses->first, uses->count * sizeof *pool->items);
        uses->first = first;
    }
    pool->items[uses->first + uses->count++] = cycle;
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
    const uint32_t turn_count = 2 * link_count;
    *penalties = (GmPenalties){
        .graph = graph,
        .lines = lines,
        .meter = meter,
        .price = gm_arena_array(arena, link_count + GM_PRICE_BLOCK, sizeof *penalties->price),
        .toll = gm_arena_array(arena, link_count, sizeof *penalties->toll),
        .uses_of = gm_arena_array(arena, turn_count, sizeof *penalties->uses_of),
    };
    penalties->starts = starts;
    if (!gm_meter_allocated(meter, arena) ||
        !gm_list_extend(&penalties->uses, turn_count * FIRST_USES, meter) || !make_room(penalties))
        return false;
    penalties->cycles[penalties->count++] = (GmPenalty){.missing = UINT32_MAX / 2};
    for (uint32_t turn = 0; turn < turn_count; turn++)
        penalties->uses_of[turn].first = turn * FIRST_USES;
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
    const GmUses uses = penalties->uses_of[turn];
    for (uint32_t i = 0; i < uses.count; i++)
        if (penalties->cycles[penalties->uses.items[uses.first + i]].missing == 0)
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

// Tells a cycle that one of its turns has come into place, or has left it. This is the innermost
// step of the walk, and is free of branches but for the rare closed cycle.
static inline void tell_cycle(GmPenalties *penalties, uint32_t cycle, uint32_t link, bool placed)
{
    GmPenalty *penalty = &penalties->cycles[cycle];
    const uint32_t others = penalty->missing - placed;
    const uint32_t other_links = penalty->missing_links ^ (placed ? link : 0);
    const int32_t change = placed ? penalty->weight : -penalty->weight;
    penalty->missing = others + !placed;
    penalty->missing_links ^= link;
    // A cycle prices a link while that is the only one missing. Other cycles add 0 to link 0.
    const int32_t mask = -(others == 1);
    penalties->price[other_links & (uint32_t)mask] += change & mask;
    if (others == 0) {
        penalties->price[link] -= change;
        (placed ? close_cycle : open_cycle)(penalties, cycle);
    }
}

// The first few uses are told whether they are real or not, since guessing their number is slower.
static inline void tell_cycles(GmPenalties *penalties, uint32_t turn, bool placed)
{
    const GmUses uses = penalties->uses_of[turn];
    const uint32_t *cycles = penalties->uses.items + uses.first;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < FIRST_USES; i++)
        tell_cycle(penalties, cycles[i], turn / 2, placed);
    for (uint32_t i = FIRST_USES; i < uses.count; i++)
        tell_cycle(penalties, cycles[i], turn / 2, placed);
}

void gm_penalties_move(GmPenalties *penalties, uint32_t slot)
{
    uint32_t *start = &penalties->starts[penalties->lines->line_at[slot]];
    const bool onward = slot < *start;
    const uint32_t first = onward ? slot : *start;
    const uint32_t end = onward ? *start : slot;
    const int32_t *toll = penalties->toll;
    for (uint32_t link = first; link < end; link++) {
        penalties->price[link] += (onward ? 2 : -2) * (toll[link + 1] - toll[link]);
        tell_cycles(penalties, 2 * link + !onward, false);
        tell_cycles(penalties, 2 * link + onward, true);
    }
    penalties->tolls_paid += toll[slot] - toll[*start];
    *start = slot;
    penalties->meter->ticks += 3 * (end - first);
}

void gm_penalties_set_toll(GmPenalties *penalties, uint32_t cell, int32_t toll)
{
    const GmLines *lines = penalties->lines;
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        const uint32_t slot = gm_lines_slot(lines, cell, axis);
        const uint32_t line = lines->line_at[slot];
        const int32_t rise = toll - penalties->toll[slot];
        penalties->toll[slot] = toll;
        if (slot > lines->first_slot[line])
            penalties->price[slot - 1] += penalties->starts[line] < slot ? rise : -rise;
        if (slot + 1 < lines->first_slot[line + 1])
            penalties->price[slot] += penalties->starts[line] > slot ? rise : -rise;
    }
}

int64_t gm_penalties_weight(const GmPenalties *penalties)
{
    int64_t weight = penalties->tolls_paid;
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
