// Matchings in the bipartite graph whose vertices are the runs and whose edges are the cells.
// A matching is kept as `seeds`: for each run the slot of its matched cell, or GM_NONE.
#ifndef GM_AZUL_SOLVER_MATCHING_H
#define GM_AZUL_SOLVER_MATCHING_H

#include "azul/solver/graph.h"

// Finds a maximum matching, and a largest independent set: runs of which no two cross. Returns the
// size of that set, which no order's loss is below.
//
// `barred` is NULL, or marks runs that take part in neither. Of several largest sets, the one with
// the fewest runs along `axis` is chosen. The matching starts from the greedy one, in which each
// run along `axis` takes its first free cell, and is that one if it is maximum.
uint32_t gm_match(const GmRuns *runs, unsigned axis, const bool *barred, uint32_t *seeds,
                  bool *independent, GmMeter *meter);

// Seeds each unmatched run at its first cell.
void gm_match_seed_rest(const GmRuns *runs, uint32_t *seeds);

#endif
