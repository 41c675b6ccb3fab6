// The walk: local search over the lines' starts, for shapes too dense for the exact method.
#ifndef GM_AZUL_IMPROVE_WALK_H
#define GM_AZUL_IMPROVE_WALK_H

#include "azul/model/solver.h"

typedef struct {
    const bool *pinned; // NULL, or by line: its start may neither move nor be shared
    uint32_t *heat;     // NULL, or by line: gains how often the line was seen without a partner
    uint32_t *starts;   // by line: where to set out, and afterwards the best starts that were found
    uint64_t ticks;
    uint64_t roaming_ticks; // the first so many leave those behind, for better or worse
} GmWalk;

// Ends early if the starts reach the solver's bound. It notes the cycles that it meets with the
// solver, but offers it nothing. Returns whether it found starts without a cycle: those are the
// best that it met once it had done roaming. If it does not roam, they are no worse than before.
bool gm_walk(GmSolver *solver, GmWalk walk);

#endif
