// Turns any choice of starts into one without a cycle.
#ifndef GM_AZUL_IMPROVE_PEEL_H
#define GM_AZUL_IMPROVE_PEEL_H

#include "azul/model/graph.h"
#include "base/random.h"

// `starts` holds a slot or GM_NONE for each line, and afterwards a slot. Starts that hold no cycle
// lose none of their pairs. `ticks` is for moving pairs out of the way.
void gm_peel(const GmLines *lines, uint32_t *starts, GmRandom *random, uint64_t ticks,
             GmMeter *meter);

#endif
