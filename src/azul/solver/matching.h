// Matchings in the bipartite graph whose vertices are the runs and whose edges are the cells.
// A matching is kept as `seeds`: for each run the slot of its matched cell, or GM_NONE.
#ifndef GM_AZUL_SOLVER_MATCHING_H
#define GM_AZUL_SOLVER_MATCHING_H

#include "azul/solver/graph.h"

// Gives each row run in turn its first cell whose column run is still free.
void gm_matching_greedy(const GmRuns *runs, uint32_t *seeds, GmMeter *meter);

// Enlarges the matching to a maximum one, and marks a largest independent set: runs of which no
// two cross. Returns the size of that set, which no order's loss is below.
uint32_t gm_matching_maximise(const GmRuns *runs, uint32_t *seeds, bool *independent,
                              GmMeter *meter);

// Seeds each unmatched run at its first cell.
void gm_matching_seed_rest(const GmRuns *runs, uint32_t *seeds);

#endif
