// From a crop of the lattice to a first ring.
#ifndef GM_SOKOBAN_SERPENTINE_H
#define GM_SOKOBAN_SERPENTINE_H

#include "sokoban/search/lattice.h"

// Joins the strands into one track, and its ends by a shortest corridor. How much ground is left
// for the corridor is drawn at random. False if the drawn layout cannot be closed.
bool gm_sokoban_lay_serpentine(const Crop *crop, const Catalog *catalog, GmRandom *random,
                               GmSokobanGrid *grid);

#endif
