#include "sokoban/search/route.h"

#include <string.h>

enum {
    MAX_END_MOVES = 4, // in one proposal
    RETRACT_ODDS = 4,  // one of so many end moves shortens the route
    MAX_CUT = 7,       // rooms that a detour replaces
    MAX_DETOUR = 10,   // rooms that it may visit
    STRAIGHT_ODDS = 6, // a detour goes straight once in so many rooms
};

static void reverse_rooms(Room *first, Room *last)
{
    for (; first < last; first++, last--) {
        const Room room = *first;
        *first = *last;
        *last = room;
    }
}

void gm_sokoban_route_reverse(Route *route)
{
    reverse_rooms(route->rooms, route->rooms + route->length - 1);
}

bool gm_sokoban_route_extend(Route *route, Room room)
{
    if (!has_room(&route->unused, room))
        return false;
    toggle_room(&route->unused, room);
    route->rooms[route->length++] = room;
    return true;
}

// Retracts the last room, or steps on from it. A step onto the route itself is a backbite: it makes
// a loop, which is opened at its other link.
static bool move_end(Route *route, GmRandom *random)
{
    Room *last = &route->rooms[route->length - 1];
    if (gm_random_below(random, RETRACT_ODDS) == 0) {
        if (route->length <= MIN_ROUTE_LENGTH)
            return false;
        toggle_room(&route->unused, *last);
        route->length--;
        return true;
    }
    const Room next = room_toward(*last, gm_random_below(random, DIRECTIONS));
    if (gm_sokoban_route_extend(route, next))
        return true;
    Room *bitten = memchr(route->rooms, next, route->length - 2);
    if (bitten)
        reverse_rooms(bitten + 1, last);
    return bitten != NULL;
}

// Replaces a short stretch by a random walk that mostly turns. False if the walk gets lost.
static bool make_detour(const Route *old, Route *route, GmRandom *random)
{
    const uint32_t from = gm_random_below(random, old->length - 1);
    const uint32_t to = from + 1 + gm_random_below(random, MAX_CUT);
    if (to >= old->length)
        return false;
    for (uint32_t i = from + 1; i < to; i++)
        toggle_room(&route->unused, old->rooms[i]);
    route->length = from + 1;
    Direction heading = gm_random_below(random, DIRECTIONS);
    for (uint32_t step = 0; step < MAX_DETOUR; step++) {
        const Room room = route->rooms[route->length - 1];
        if (gm_random_below(random, STRAIGHT_ODDS) > 0)
            heading = (heading + 1 + 2 * gm_random_below(random, 2)) % DIRECTIONS;
        if (room_toward(room, heading) != old->rooms[to] &&
            !has_room(&route->unused, room_toward(room, heading)))
            heading = reverse_of(heading);
        if (room_toward(room, heading) == old->rooms[to]) {
            memcpy(route->rooms + route->length, old->rooms + to, old->length - to);
            route->length += old->length - to;
            return route->length >= MIN_ROUTE_LENGTH &&
                   memcmp(route->rooms, old->rooms, to + 1) != 0;
        }
        if (!gm_sokoban_route_extend(route, room_toward(room, heading)))
            return false;
    }
    return false;
}

bool gm_sokoban_route_propose(const Route *old, Route *route, GmRandom *random)
{
    *route = *old;
    if (gm_random_below(random, 2))
        return make_detour(old, route, random);
    bool changed = false;
    for (uint32_t left = 1 + gm_random_below(random, MAX_END_MOVES); left > 0; left--)
        changed |= move_end(route, random);
    return changed;
}
