// Turns any choice of seeds into one without a cycle, in linear time.
#ifndef GM_AZUL_SOLVER_PEEL_H
#define GM_AZUL_SOLVER_PEEL_H

#include "azul/solver/graph.h"

// `seeds` holds a slot or GM_NONE for each run, and afterwards a slot. Seeds that hold no cycle
// lose none of their pairs.
void gm_peel(const GmRuns *runs, uint32_t *seeds, GmMeter *meter);

#endif
