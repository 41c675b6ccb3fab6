// The track's way through the lattice of rooms, and the moves that change it.
//
// A room where the route turns will hold a gadget, and one where it goes straight a bare lane. The
// spare rooms, which include the route's first and last, are left to the corridor.
#ifndef GM_SOKOBAN_ROUTE_H
#define GM_SOKOBAN_ROUTE_H

#include "base/random.h"
#include "sokoban/search/rooms.h"

enum { MIN_ROUTE_LENGTH = 4 };

// A path of neighbouring rooms that visits none twice.
typedef struct {
    Lattice lattice;
    RoomSet unused;
    RoomSet cut_off; // the unused rooms that the corridor is not to enter
    uint32_t length;
    Room rooms[ROOMS];
} Route;

// Adds a room to a route's end. False if it is not an unused room of the lattice.
bool gm_sokoban_route_extend(Route *route, Room room);

void gm_sokoban_route_reverse(Route *route);

// Makes `route` a random neighbour of `old`. False if it came out broken, or the same.
bool gm_sokoban_route_propose(const Route *old, Route *route, GmRandom *random);

#endif
