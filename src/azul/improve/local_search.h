// Local search over the runs' seeds, for shapes too dense for the exact method.
#ifndef GM_AZUL_IMPROVE_LOCAL_SEARCH_H
#define GM_AZUL_IMPROVE_LOCAL_SEARCH_H

#include "azul/model/solver.h"

typedef struct {
    const bool *pinned; // NULL, or by run: its seed may neither move nor be shared
    uint32_t *heat;     // NULL, or by run: gains how often the run was seen without a partner
    uint32_t *seeds;    // by run: where to start, and afterwards the best seeds that were found
    uint64_t ticks;
    uint64_t roaming_ticks; // the first so many leave the start behind, for better or worse
} GmWalk;

// Ends early if the seeds reach the solver's bound. It notes the cycles that it meets with the
// solver, but offers it nothing. Returns whether it found seeds without a cycle: those are the best
// that it met once it had done roaming. If it does not roam, they are no worse than the start.
bool gm_walk(GmSolver *solver, GmWalk walk);

#endif
