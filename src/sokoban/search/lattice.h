// The densest known packings of track: strands of gadgets that run down and up the diagonal in
// turn.
#ifndef GM_SOKOBAN_LATTICE_H
#define GM_SOKOBAN_LATTICE_H

#include "base/random.h"
#include "sokoban/search/ring.h"

enum { LATTICES = 2, MIN_CROP_ROWS = 47, MAX_CROP_ROWS = 53, MAX_CROP_SHIFT = 66 };

// Where the grid lies on a lattice. That settles how the strands meet the borders, and with it,
// nearly, the most moves that refining can reach.
typedef struct {
    uint32_t lattice;
    uint32_t rows; // the columns take the rest of the statement's limit
    GmCell shift;
    bool returns_above; // the corridor runs along the top and left sides, or else the other two
} Crop;

// A crop whose two bare sides suit the lattice.
Crop gm_sokoban_crop_draw(GmRandom *random);

// Strands are numbered from the bottom left corner to the top right.
enum { STRANDS = 40, STRAND_PIECES = 160 };

// A stretch of a strand that is long enough to pass right through the grid, if it meets it at all.
void gm_sokoban_strand(const Crop *crop, uint32_t number, const Catalog *catalog,
                       Piece pieces[STRAND_PIECES]);

#endif
