// Step 1: plan the track on a coarse lattice of rooms, each 3x3 cells with walls between them.
//
// A room where the route turns will hold a gadget, and one where it goes straight a bare lane. The
// spare rooms, which include the route's first and last, are left to the corridor.
#ifndef GM_SOKOBAN_ROUTE_H
#define GM_SOKOBAN_ROUTE_H

#include "base/random.h"
#include "sokoban/geometry.h"

#include <gridmill/job.h>

enum {
    ROOM_PITCH = 4,
    // Rooms down plus rooms across. Two lines of cells are then left over.
    LATTICE_SIDE_SUM = (GM_SOKOBAN_MAX_SIDE_SUM + 2) / ROOM_PITCH,
    MAX_LATTICE_SIDE = 14,
    MAX_ROOMS = LATTICE_SIDE_SUM / 2 * (LATTICE_SIDE_SUM / 2 + 1),
};

// A path of neighbouring rooms. It turns at least twice, and spare rooms join its two ends.
typedef struct {
    Point size; // of the lattice
    uint32_t length;
    Point rooms[MAX_ROOMS];
} Route;

// Anneals a route for `moves` moves. False if it was stopped.
bool gm_sokoban_route_plan(Route *route, uint32_t moves, GmRandom *random, const GmStop *stop);

// Step 2: carves the route's gadgets, and a shortest corridor that closes the loop.
void gm_sokoban_route_build(const Route *route, GmRandom *random, GmSokobanGrid *grid);

#endif
