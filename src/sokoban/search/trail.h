// A shortest path over the cells of a grid.
#ifndef GM_SOKOBAN_TRAIL_H
#define GM_SOKOBAN_TRAIL_H

#include "sokoban/model/board.h"

typedef struct {
    uint32_t length;
    uint8_t headings[GM_SOKOBAN_MAX_AREA]; // the Direction of each step
} Trail;

// Keeps to the floor of `ground`, which it uses up. False if there is no such path.
bool gm_sokoban_trail_find(Trail *trail, Board *ground, Point from, Point to);

#endif
