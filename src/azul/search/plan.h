// Which jobs a step has for a shape, and how much work each of them may do.
#ifndef GM_AZUL_SEARCH_PLAN_H
#define GM_AZUL_SEARCH_PLAN_H

#include <gridmill/job.h>

#include <stdint.h>

// All that the plan knows of a search.
typedef struct {
    uint32_t cell_count;
    uint32_t line_count;
    uint32_t gap; // which never passes the number of lines here
    bool has_proof;
} GmProfile;

typedef enum {
    GM_STAY_BY_BEST,
    GM_ROAM_FROM_BEST, // for a while it does not return to the best order
    GM_ROAM_FROM_SCRATCH,
} GmOutset;

// Which ledger a job packs, of those with the right number of sets. If the search has no such one,
// it starts anew. A new ledger competes for the weakest seat.
typedef enum { GM_BEST_LEDGER, GM_SECOND_LEDGER, GM_NEW_LEDGER } GmLedgerChoice;

// A job on the whole shape uses these methods in turn, while the gap is open. Each has its ticks,
// or 0.
typedef struct {
    uint64_t peel; // not 0 in the opening
    uint64_t repair;
    uint64_t defect_ticks;
    uint64_t walk;
    uint64_t pack;
    uint64_t joint;
    GmOutset outset; // of the walk
    GmLedgerChoice ledger;
    uint32_t sets; // a largest independent set, or two that lean to the two axes
} GmJob;

typedef enum { GM_NO_TILES, GM_REPAIR_TILES, GM_WALK_TILES, GM_PROVE_TILES } GmTileMethod;

// The jobs of a step on tiles lay the same tiles, and each takes one hand of them.
typedef struct {
    GmTileMethod method;
    uint32_t side;
    uint32_t hands;
    uint32_t hand;
    uint64_t ticks;
    uint64_t try_ticks; // for a defect, for the walk of a full tile, or for a core
} GmTileJob;

// One job of a step: the one on tiles, unless that has no method.
typedef struct {
    GmTileJob tiles;
    GmJob whole;
} GmAssignedJob;

uint32_t gm_plan_steps(uint32_t effort);
uint32_t gm_plan_jobs(GmProfile profile, uint32_t step);
GmAssignedJob gm_plan_job(GmProfile profile, uint32_t step, uint32_t index);
GmJobSize gm_plan_size(GmProfile profile, GmAssignedJob job);
// What effort 1 is likely to take, given that most shapes are finished early.
double gm_plan_expected_seconds(GmProfile profile);

#endif
