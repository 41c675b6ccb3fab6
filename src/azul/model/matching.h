// Matchings in the bipartite graph whose vertices are the lines and whose edges are the cells.
// A matching is kept as `starts`: for each line the slot of its matched cell, or GM_NONE.
#ifndef GM_AZUL_MODEL_MATCHING_H
#define GM_AZUL_MODEL_MATCHING_H

#include "azul/model/graph.h"

// A way to match greedily: the lines along an axis take turns, and each takes its first free cell.
// Such a matching is a little smaller than a maximum one, but closes very few cycles.
typedef struct {
    unsigned axis;
    bool last_line_first;
    bool last_cell_first;
    // Every other turn goes to a line from the far side, which looks from its far end. This suits
    // round shapes.
    bool from_both_sides;
} GmSweep;

// Returns the matching's size.
uint32_t gm_match_greedily(const GmLines *lines, GmSweep sweep, uint32_t *starts, GmMeter *meter);

// Finds a maximum matching and returns its size. It sets out from the sweep from the upper left,
// and is that one if it is maximum.
uint32_t gm_match(const GmLines *lines, uint32_t *starts, GmMeter *meter);

// Starts each unmatched line at its first cell.
void gm_match_start_rest(const GmLines *lines, uint32_t *starts);

#endif
