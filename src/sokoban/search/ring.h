// A grid seen as a ring of pieces. The grid is the truth, and the ring is traced from it.
#ifndef GM_SOKOBAN_RING_H
#define GM_SOKOBAN_RING_H

#include "sokoban/search/pieces.h"

typedef struct {
    Point anchor;
    uint32_t shape;
    uint32_t entry; // the port that faces the piece before; only a corridor cell has a choice
} Piece;

typedef struct {
    GmSokobanGrid grid;
    uint32_t walk_arounds;
    uint32_t loop_length;
    uint32_t track_count; // the pieces from start to finish; the corridor's follow
    uint32_t count;
    Piece pieces[GM_SOKOBAN_MAX_AREA]; // in the order of the box's travel, from the start
} Ring;

// Fills in the rest of a ring from its grid. False if the loop is not made of the catalog's pieces.
bool gm_sokoban_ring_trace(Ring *ring, const Catalog *catalog);

// Close to the exact count, and good enough to steer by. It never ranks a finished grid.
uint32_t gm_sokoban_ring_estimate(const Ring *ring);

// Turns a piece's cells into floor. A start brings the box and the player, a finish the storage.
void gm_sokoban_carve(GmSokobanGrid *grid, const Shape *shape, Point anchor);

// The same puzzle under a symmetry of the square.
GmSokobanGrid gm_sokoban_turned(const GmSokobanGrid *grid, uint32_t symmetry);

#endif
