// Partition crossover: takes the better of two grids, region by region.
#ifndef GM_SOKOBAN_CROSS_H
#define GM_SOKOBAN_CROSS_H

#include <gridmill/sokoban.h>

// The grids must be of one size. Judges by the estimate, so the result has to be counted.
void gm_sokoban_cross(GmSokobanGrid *grid, const GmSokobanGrid *donor);

#endif
