// A model of the moves that a route will be worth once it is built and refined.
#ifndef GM_SOKOBAN_FORECAST_H
#define GM_SOKOBAN_FORECAST_H

#include "sokoban/search/route.h"

// What the model counts. A room may count several times.
typedef enum {
    TURN,
    TURN_BY_BORDER,
    TURN_BY_MARGIN,      // at least one line wide
    TURN_BY_WIDE_MARGIN, // at least two
    U_TURN,              // two turns the same way in a row
    U_TURN_BY_MARGIN,    // counts each of its rooms
    STRAIGHT,
    STRAIGHT_BY_BORDER,
    STRAIGHT_BY_MARGIN,
    STRAIGHT_BY_WIDE_MARGIN,
    STRAIGHT_BY_CORRIDOR,
    CORRIDOR_ROOM,
    CORRIDOR_BY_MARGIN,
    CORRIDOR_BY_WIDE_MARGIN,
    CORRIDOR_BY_WIDEST_MARGIN,
    CORRIDOR_SIDE,   // that faces no other corridor room
    CORRIDOR_CORNER, // a room with two such sides that meet
    CORRIDOR_NECK,   // a room with two opposite such sides
    CUT_OFF_ROOM,    // an unused room that the corridor cannot reach
    FEATURES
} Feature;

typedef struct {
    double steps[FEATURES]; // what each adds to the loop
    RoomSet rooms;
    RoomSet by_margin[MAX_MARGIN + 1]; // the rooms at a border with at least so wide a margin
} Model;

typedef struct {
    double moves;
    bool buildable; // the route turns at least twice, and spare rooms join its ends
    int32_t strays; // turns that do not lie on the staircases of one diagonal
    RoomSet cut_off;
} Forecast;

// The weights are drawn afresh within their uncertainty, so that routes differ.
Model gm_sokoban_model(Lattice lattice, GmRandom *random);

Forecast gm_sokoban_forecast(const Model *model, const Route *route);

#endif
