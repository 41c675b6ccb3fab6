// What the long searches have in common.
//
// A search advances in numbered steps, and a step is a set of independent jobs:
//
//     for (step = 0; step < steps(effort) && !finished(search); step++) {
//         for (job = 0; job < jobs(search, step); job++)     // on any threads, in any order
//             run(search, step, job, &record[job]);
//         for (job = 0; job < jobs(search, step); job++)     // in this order
//             fold(search, record[job]);
//     }
//
// A record is one line of printable ASCII. It depends on the search's content and seed, the
// records folded so far, the step and the job, and on nothing else: budgets count work, never
// time. So the caller may store records, and fold them later instead of running their jobs.
//
// save() gives one record that stands for everything folded so far: folding it into a new search,
// or into the same search at an earlier step, yields the same state.
//
// Functions that take a const search may run at once on several threads.
#ifndef GRIDMILL_JOB_H
#define GRIDMILL_JOB_H

#include <stdbool.h>
#include <stddef.h>

// Lets a caller end long work early. It is asked at least every few hundredths of a second.
typedef struct {
    bool (*requested)(void *context);
    void *context;
} GmStop;

// `stop` may be NULL, for work that is never stopped.
static inline bool gm_stop_requested(const GmStop *stop)
{
    return stop && stop->requested(stop->context);
}

// What a scheduler should expect of a job. It never affects a result.
typedef struct {
    double seconds; // on one core, roughly
    size_t bytes;   // peak memory, on the high side
} GmJobSize;

#endif
