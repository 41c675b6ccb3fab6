// Which jobs a step has for a shape, and how much work each of them may do.
#ifndef GM_AZUL_SEARCH_PLAN_H
#define GM_AZUL_SEARCH_PLAN_H

#include <gridmill/job.h>

#include <stdint.h>

// All that the plan knows of a shape.
typedef struct {
    uint32_t cell_count;
    uint32_t run_count;
} GmProfile;

// The ledger that a job's prover starts from.
typedef enum {
    GM_START_NEW,    // an empty one, on an independent set that the walk helps to choose
    GM_START_SAVED,  // the search's best one, if it has any
    GM_START_PRUNED, // that, less a few cores, in the hope of finding smaller ones
} GmStart;

// A job uses these methods in turn, while the gap is open. Each has its ticks, or 0.
typedef struct {
    uint64_t repair;
    uint64_t peel;
    uint64_t pieces;
    uint64_t walk;
    uint64_t prove;
    uint32_t laps;      // 0, or the walk has so many, and each first roams from the best order
    uint32_t tile_side; // for the pieces
    GmStart start;
} GmJob;

uint32_t gm_plan_steps(uint32_t effort);
uint32_t gm_plan_jobs(GmProfile profile, uint32_t step);
GmJob gm_plan_job(GmProfile profile, uint32_t step, uint32_t index);
GmJobSize gm_plan_size(GmProfile profile, GmJob job);
// What effort 1 is likely to take, given that most shapes are finished early.
double gm_plan_expected_seconds(GmProfile profile);

#endif
