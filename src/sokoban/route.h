// Step 1: plan the track on the lattice of rooms.
//
// A room where the route turns will hold a gadget, and one where it goes straight a bare lane. The
// spare rooms, which include the route's first and last, are left to the corridor.
#ifndef GM_SOKOBAN_ROUTE_H
#define GM_SOKOBAN_ROUTE_H

#include "base/random.h"
#include "sokoban/rooms.h"

#include <gridmill/job.h>

enum { MIN_ROUTE_LENGTH = 4 };

// A path of neighbouring rooms that visits none twice.
typedef struct {
    Lattice lattice;
    RoomSet unused;
    RoomSet cut_off; // the unused rooms that the corridor is not to enter
    uint32_t length;
    Room rooms[ROOMS];
} Route;

// Anneals a route for about `milliseconds` of work. It turns at least twice, and spare rooms join
// its two ends. False if it was stopped.
bool gm_sokoban_route_plan(Route *route, uint32_t milliseconds, GmRandom *random,
                           const GmStop *stop);

// Turns any route into a buildable one nearby, in the same way.
bool gm_sokoban_route_vary(Route *route, uint32_t milliseconds, GmRandom *random,
                           const GmStop *stop);

// Adds a room to a route's end. False if it is not an unused room of the lattice.
bool gm_sokoban_route_extend(Route *route, Room room);

#endif
