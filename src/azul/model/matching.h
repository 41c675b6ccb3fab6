// Matchings in the bipartite graph whose vertices are the runs and whose edges are the cells.
// A matching is kept as `seeds`: for each run the slot of its matched cell, or GM_NONE.
#ifndef GM_AZUL_MODEL_MATCHING_H
#define GM_AZUL_MODEL_MATCHING_H

#include "azul/model/graph.h"

// A way to match greedily: the runs along an axis take turns, and each takes its first free cell.
// Such a matching is a little smaller than a maximum one, but closes very few cycles.
typedef struct {
    unsigned axis;
    bool last_run_first;
    bool last_cell_first;
    // Every other turn goes to a run from the far side, which looks from its far end. This suits
    // round shapes.
    bool from_both_sides;
} GmSweep;

// Returns the matching's size.
uint32_t gm_match_greedily(const GmRuns *runs, GmSweep sweep, uint32_t *seeds, GmMeter *meter);

// Finds a maximum matching and returns its size. It starts from the sweep from the upper left, and
// is that one if it is maximum.
uint32_t gm_match(const GmRuns *runs, uint32_t *seeds, GmMeter *meter);

// Seeds each unmatched run at its first cell.
void gm_match_seed_rest(const GmRuns *runs, uint32_t *seeds);

#endif
