// A grid seen as a ring of pieces. The grid is the truth, and the ring is traced from it.
#ifndef GM_SOKOBAN_RING_H
#define GM_SOKOBAN_RING_H

#include "sokoban/search/pieces.h"

typedef struct {
    Point anchor;
    uint16_t shape;
    uint16_t entry; // the port that faces the piece before; only a corridor cell has a choice
} Piece;

typedef struct {
    GmSokobanGrid grid;
    bool has_foreign; // then the next two count only the known pieces
    uint32_t walk_arounds;
    uint32_t loop_length;
    uint32_t count;
    Piece pieces[GM_SOKOBAN_MAX_AREA]; // in the order of the box's travel
} Ring;

// Fills in the rest of a ring from its grid. False if it finds no loop with a known piece on it.
bool gm_sokoban_ring_trace(Ring *ring, const Catalog *catalog);

// Close to the exact count, if the ring has nothing foreign. It never ranks a finished grid.
uint32_t gm_sokoban_ring_estimate(const Ring *ring);

// Turns a piece's cells into floor. A start brings the box and the player, a finish the storage.
void gm_sokoban_carve(GmSokobanGrid *grid, const Shape *shape, Point anchor);

// A piece's port, at its place on the grid.
static inline Port placed_port(const Catalog *catalog, const Piece *piece, uint32_t which)
{
    Port port = catalog->shapes[piece->shape].ports[which];
    port.outer = point_plus(port.outer, piece->anchor);
    return port;
}

#endif
