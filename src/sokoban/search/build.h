// Step 2: from a route to a first grid.
#ifndef GM_SOKOBAN_BUILD_H
#define GM_SOKOBAN_BUILD_H

#include "sokoban/search/route.h"

// Carves a gadget for each turn, and a shortest corridor that closes the loop.
void gm_sokoban_build(const Route *route, GmSokobanGrid *grid);

#endif
