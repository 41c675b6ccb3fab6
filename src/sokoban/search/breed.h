// What one job does: it makes one candidate, and counts it exactly.
#ifndef GM_SOKOBAN_BREED_H
#define GM_SOKOBAN_BREED_H

#include "sokoban/search/pool.h"

#include <gridmill/job.h>

typedef enum {
    TASK_PLAN,    // sketches a new route
    TASK_VARY,    // sketches a variant of a sketch's route
    TASK_PROMOTE, // anneals a sketch
    TASK_POLISH,  // anneals one of the elite
    TASK_COUNT,   // only counts a starting grid
    TASK_KINDS
} TaskKind;

typedef struct {
    TaskKind kind;
    uint32_t milliseconds; // of work, not of the clock
} Task;

static inline bool makes_sketch(TaskKind kind)
{
    return kind == TASK_PLAN || kind == TASK_VARY;
}

// `candidate` holds the parent, if the task has one, and receives the result. The caller must
// discard one that is unsolvable.
GmStatus gm_sokoban_task_run(Task task, Candidate *candidate, GmSokobanSolver *solver,
                             GmRandom *random, const GmStop *stop, GmError *error);

#endif
