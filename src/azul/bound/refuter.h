// Puts axioms to the clause learner, and forbids cycles as its search closes them. The search
// depends on the axioms and the seed alone, traced or not. So a certifier that is given the seed of
// a refutation finds the very same one, in the same work.
#ifndef GM_AZUL_BOUND_REFUTER_H
#define GM_AZUL_BOUND_REFUTER_H

#include "azul/bound/axioms.h"
#include "azul/bound/lookout.h"
#include "sat/cdcl.h"

typedef struct {
    GmAxioms *axioms;
    GmArena arena;
    GmCdcl cdcl;
    GmCycleFinder finder;
    GmLookout lookout;
    GmSides *model; // by place, after GM_SATISFIED: arrows without a cycle
} GmRefuter;

// With an odd seed it sets out from a defect. `trace` may be NULL. False if the meter ended the
// job. The refuter must be freed either way, and must not be moved.
bool gm_refuter_init(GmRefuter *refuter, GmAxioms *axioms, uint32_t seed, GmTrace *trace);
void gm_refuter_free(GmRefuter *refuter);

// Gives up at the deadline, or where a trace would pass about so many words.
GmAnswer gm_refuter_solve(GmRefuter *refuter, uint64_t deadline, uint64_t max_proof_words);
// Looks only for models without a peak from now on. A refutation then means nothing.
void gm_refuter_forbid_peaks(GmRefuter *refuter);

#endif
