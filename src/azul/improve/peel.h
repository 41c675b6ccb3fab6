// Turns any choice of seeds into one without a cycle.
#ifndef GM_AZUL_IMPROVE_PEEL_H
#define GM_AZUL_IMPROVE_PEEL_H

#include "azul/model/graph.h"
#include "base/random.h"

// `seeds` holds a slot or GM_NONE for each run, and afterwards a slot. Seeds that hold no cycle
// lose none of their pairs. `ticks` is for moving pairs out of the way.
void gm_peel(const GmRuns *runs, uint32_t *seeds, GmRandom *random, uint64_t ticks, GmMeter *meter);

#endif
