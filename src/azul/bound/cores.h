// Puts a window's questions to the clause learner, and shrinks the cores that come back.
#ifndef GM_AZUL_BOUND_CORES_H
#define GM_AZUL_BOUND_CORES_H

#include "azul/bound/window.h"
#include "sat/cdcl.h"

// All zero but the window is a finder that has yet to be started.
typedef struct {
    GmWindow *window;
    GmCdcl cdcl;
    GmList terms;       // those to assume false; after gm_cores_blame(), a core
    GmList assumptions; // literals
} GmCoreFinder;

// Starts a new clause learner on the window's formula. False if the meter ended the job.
bool gm_cores_start(GmCoreFinder *finder);
void gm_cores_free(GmCoreFinder *finder);

// Assumes the terms false, and if asked, the rim as it is at home.
GmAnswer gm_cores_solve(GmCoreFinder *finder, bool keep_rim, uint64_t deadline);
// After GM_SATISFIED: lists the edges whose arrows are not as at home.
void gm_cores_list_reversed(const GmCoreFinder *finder, GmList *edges);

// After a refutation of unspent terms that does not rest on the rim: keeps the terms that it used.
// The others cannot be assumed again before the next start.
void gm_cores_blame(GmCoreFinder *finder);
// Tries to do without the core's terms, those of one line at a time, each try within `try_ticks`.
void gm_cores_shrink(GmCoreFinder *finder, uint64_t try_ticks, uint64_t deadline);

#endif
