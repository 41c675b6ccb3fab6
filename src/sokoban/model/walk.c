// Breadth-first search, with an overlay for the far parts of a maze.
//
// In a good grid most walks cross the whole floor, and differ only near the box. So after one long
// walk, the floor near that box becomes a zone, and the detours from gate to gate are measured
// once. They hold for every box inside the zone. Any walk is stretches within the zone and detours
// outside it in turn, so Dijkstra's algorithm over the gates gives its exact length.
#include "sokoban/model/walk.h"

#include <string.h>

enum {
    LONG_WALK = 300, // cells visited. A zone costs a few long walks, and then saves dozens.
    ZONE_RADIUS = 32,
    // Besides the numbers of the zones.
    UNZONED = UINT8_MAX,
    TOO_OPEN = UINT8_MAX - 1, // its zone would have too many gates
    NO_BOX = 0,               // this one lies in the margin
};

// The cells that a search reports on: goals, then gates. A cell's label is its place here plus 1.
enum { MAX_GOALS = 8, MAX_LABELS = MAX_GOALS + MAX_GATES };

_Static_assert((int)CONTACTS <= MAX_GOALS && (int)MAX_GATES <= MAX_GOALS, "either may be sought");

void gm_sokoban_walker_reset(Walker *walker, const Board *board)
{
    walker->board = board;
    walker->work = 0;
    walker->zone_count = 0;
    memset(walker->zone_of_box, UNZONED, sizeof walker->zone_of_box);
}

// ---- Breadth-first search

static uint32_t word_of(Visit visit)
{
    uint32_t word;
    memcpy(&word, &visit, sizeof word);
    return word;
}

static void open_floor(Walker *walker, const uint8_t *floor, int32_t box)
{
    const int32_t down = walker->board->step[DOWN];
    uint8_t *unvisited = walker->unvisited;
    memcpy(unvisited, floor, (size_t)walker->board->cell_count);
    unvisited[box] = unvisited[box + 1] = unvisited[box + down] = unvisited[box + down + 1] = 0;
}

// Searches the unvisited cells until it has found `goal_count` goals, or all within `reach` steps.
// Gives the steps to each labelled cell.
static void spread(Walker *walker, int32_t from, uint32_t goal_count, uint32_t reach,
                   uint32_t steps[MAX_LABELS])
{
    uint8_t *restrict unvisited = walker->unvisited;
    Visit *restrict visits = walker->visits;
    const int32_t down = walker->board->step[DOWN];
    const int32_t step[DIRECTIONS] = {-down, 1, down, -1};
    uint32_t strides[DIRECTIONS]; // what a step adds to a visit's word, in either byte order
    for (Direction side = UP; side <= LEFT; side++)
        strides[side] = word_of((Visit){(uint16_t)(from + step[side]), 1}) -
                        word_of((Visit){(uint16_t)from, 0});
    memset(steps, 0xff, MAX_LABELS * sizeof *steps);
    unvisited[from] = 0;
    visits[0] = (Visit){(uint16_t)from, 0};

    uint32_t tail = 1;
    for (uint32_t head = 0; head < tail && visits[head].steps < reach; head++) {
        const Visit visit = visits[head];
        const uint32_t label = walker->labels[visit.cell];
        if (label) {
            steps[label - 1] = visit.steps;
            if (label <= MAX_GOALS && --goal_count == 0)
                break;
        }
        // No branches here: in a maze they could not be predicted. Adding to the visit as one word
        // leaves a single store for the next round to wait for.
        const uint32_t word = word_of(visit);
#pragma GCC unroll 4
        for (Direction side = UP; side <= LEFT; side++) {
            const int32_t next = visit.cell + step[side];
            const uint32_t next_word = word + strides[side];
            memcpy(&visits[tail], &next_word, sizeof next_word);
            tail += unvisited[next];
            unvisited[next] = 0;
        }
    }
    walker->visit_count = tail;
    walker->work += tail;
}

// ---- Making zones

// Takes the zone from the last search. False if it has too many gates.
static bool outline_zone(const Walker *walker, Zone *zone)
{
    memset(zone->floor, 0, sizeof zone->floor);
    zone->gate_count = 0;
    for (uint32_t i = 0; i < walker->visit_count; i++) {
        const uint16_t cell = walker->visits[i].cell;
        zone->floor[cell] = 1;
        bool leads_out = false;
        for (Direction side = UP; side <= LEFT; side++)
            leads_out |= walker->unvisited[cell + walker->board->step[side]];
        if (leads_out && zone->gate_count == MAX_GATES)
            return false;
        if (leads_out)
            zone->gates[zone->gate_count++] = cell;
    }
    return true;
}

static void measure_detours(Walker *walker, Zone *zone)
{
    uint8_t outside[MAX_BOARD_CELLS];
    memcpy(outside, walker->unvisited, sizeof outside);
    for (uint32_t gate = 0; gate < zone->gate_count; gate++) {
        outside[zone->gates[gate]] = 1;
        walker->labels[zone->gates[gate]] = (uint8_t)(gate + 1);
    }
    for (uint32_t gate = 0; gate < zone->gate_count; gate++) {
        uint32_t steps[MAX_LABELS];
        open_floor(walker, outside, NO_BOX);
        spread(walker, zone->gates[gate], zone->gate_count - gate, UNREACHED, steps);
        walker->labels[zone->gates[gate]] = 0;
        for (uint32_t later = gate; later < zone->gate_count; later++)
            zone->detours[gate][later] = zone->detours[later][gate] = steps[later];
    }
}

static void make_zone(Walker *walker, int32_t middle)
{
    Zone *zone = &walker->zones[walker->zone_count];
    uint32_t steps[MAX_LABELS];
    open_floor(walker, walker->board->floor, NO_BOX);
    spread(walker, middle, 0, ZONE_RADIUS, steps);
    const bool is_narrow = outline_zone(walker, zone);
    // The contact cells of a box are up to three steps from its top left cell, and must not be
    // gates.
    for (uint32_t i = 0; i < walker->visit_count && walker->visits[i].steps + 3 < ZONE_RADIUS; i++)
        if (walker->zone_of_box[walker->visits[i].cell] >= TOO_OPEN)
            walker->zone_of_box[walker->visits[i].cell] =
                is_narrow ? (uint8_t)walker->zone_count : TOO_OPEN;
    if (is_narrow) {
        measure_detours(walker, zone);
        walker->zone_count++;
    }
}

// ---- Walking

static void lower(uint32_t *best, uint32_t first_leg, uint32_t second_leg)
{
    if (second_leg != UNREACHED && first_leg + second_leg < *best)
        *best = first_leg + second_leg;
}

// The gate where a detour arrives soonest, of those that no walk within the zone has reached as
// soon. MAX_GATES if there is none.
static uint32_t next_gate(const Zone *zone, const uint32_t *by_detour, const uint32_t *from_within)
{
    uint32_t next = MAX_GATES;
    for (uint32_t gate = 0; gate < zone->gate_count; gate++)
        if (by_detour[gate] < from_within[gate] &&
            (next == MAX_GATES || by_detour[gate] < by_detour[next]))
            next = gate;
    return next;
}

static void walk_in_zone(Walker *walker, const Zone *zone, int32_t box, int32_t from,
                         uint32_t goal_count, uint32_t best[MAX_LABELS])
{
    uint32_t by_detour[MAX_GATES];
    memset(by_detour, 0xff, sizeof by_detour);
    memset(best, 0xff, MAX_LABELS * sizeof *best);
    for (uint32_t gate = 0; gate < zone->gate_count; gate++)
        walker->labels[zone->gates[gate]] = (uint8_t)(MAX_GOALS + gate + 1);

    for (uint32_t so_far = 0;;) {
        uint32_t steps[MAX_LABELS];
        open_floor(walker, zone->floor, box);
        spread(walker, from, goal_count, UNREACHED, steps);
        for (uint32_t label = 0; label < MAX_LABELS; label++)
            lower(&best[label], so_far, steps[label]);
        for (uint32_t out = 0; out < zone->gate_count; out++)
            for (uint32_t in = 0; in < zone->gate_count && steps[MAX_GOALS + out] != UNREACHED;
                 in++)
                lower(&by_detour[in], best[MAX_GOALS + out], zone->detours[out][in]);

        const uint32_t gate = next_gate(zone, by_detour, &best[MAX_GOALS]);
        if (gate == MAX_GATES)
            break;
        from = zone->gates[gate];
        so_far = by_detour[gate];
    }
    for (uint32_t gate = 0; gate < zone->gate_count; gate++)
        walker->labels[zone->gates[gate]] = 0;
}

void gm_sokoban_walk(Walker *walker, int32_t box, int32_t from, uint32_t contacts,
                     uint32_t steps[CONTACTS])
{
    const Board *board = walker->board;
    uint32_t goal_count = 0;
    for (uint32_t contact = 0; contact < CONTACTS; contact++) {
        if (contacts >> contact & 1) {
            walker->labels[box + board->contact[contact]] = (uint8_t)(contact + 1);
            goal_count++;
        }
    }
    uint32_t found[MAX_LABELS];
    const uint32_t zone = walker->zone_of_box[box];
    if (zone < TOO_OPEN && walker->zones[zone].floor[from]) {
        walk_in_zone(walker, &walker->zones[zone], box, from, goal_count, found);
    } else {
        open_floor(walker, board->floor, box);
        spread(walker, from, goal_count, UNREACHED, found);
    }
    for (uint32_t contact = 0; contact < CONTACTS; contact++) {
        walker->labels[box + board->contact[contact]] = 0;
        steps[contact] = found[contact];
    }
    if (zone == UNZONED && walker->visit_count > LONG_WALK && walker->zone_count < MAX_ZONES)
        make_zone(walker, box);
}

// It searches from the far end, so that reading the visits backward gives the steps in order.
void gm_sokoban_spell_walk(Walker *walker, int32_t box, int32_t from, int32_t to, GmBuffer *path)
{
    uint32_t steps[MAX_LABELS];
    walker->labels[from] = 1;
    open_floor(walker, walker->board->floor, box);
    spread(walker, to, 1, UNREACHED, steps);
    walker->labels[from] = 0;

    Visit at = {(uint16_t)from, (uint16_t)steps[0]};
    for (uint32_t index = walker->visit_count; at.steps > 0;) {
        const Visit next = walker->visits[--index];
        for (Direction side = UP; side <= LEFT; side++) {
            if (next.steps + 1 == at.steps && next.cell == at.cell + walker->board->step[side]) {
                gm_buffer_append(path, &"urdl"[side], 1);
                at = next;
            }
        }
    }
}
