// One stage's searches: one for each distinct subject, however many inputs hold it.
#ifndef ENGINE_WORKLOAD_H
#define ENGINE_WORKLOAD_H

#include "engine/search.h"

// All that the engine knows of a puzzle.
typedef struct {
    const char *name;
    const char *subjects; // what its searches work on, in the plural
    const GmSearchKind *(*kind)(void);
} Solver;

// The solver's revision, as records and settings name it.
GmStatus solver_revision(const Solver *solver, uint64_t *revision, GmError *error);

typedef struct {
    SearchContext context;
    const char *subjects;

    // Under the context's mutex.
    void *by_key; // a tsearch() tree
    Search *newest;
    size_t count;
    Goal *goals;
    double started_at; // on clock_wall(); 0 until then, and while it is, the counts may rise
} Workload;

// `journal` may be NULL.
void workload_init(Workload *workload, Batch *batch, const Solver *solver, Journal *journal,
                   const Settings *settings, uint32_t lane);
void workload_free(Workload *workload);

// The goal's name and marking must be set. Any thread may call these two, until the start.
void workload_add_goal(Workload *workload, Goal *goal);
// The search for a subject, new or shared, which counts towards the goal once for each call. NULL
// if memory ran out.
Search *workload_need(Workload *workload, const Subject *subject, Goal *goal);

// Each of these queues tasks, which must have ended before the next is called.

// Takes up what the journal holds, and runs no job. Optional.
void workload_resume(Workload *workload);
// Shares the searches out among the shards, and starts them.
void workload_start(Workload *workload);

typedef struct {
    bool has_started;
    bool has_standing;
    uint32_t rounds; // complete in every unfinished search
    size_t total;
    size_t finished; // nothing better exists
    size_t open;     // searched as far as was asked, without that
    size_t left;
    GmStanding standing;
    double seconds_since_gain; // or since the start
    double work;               // in the subjects' weights
    double work_done;          // by this run and by earlier ones
    double work_found;         // by earlier ones
    size_t jobs_run;
} Tally;

Tally workload_tally(Workload *workload);

#endif
