// One stage's searches, from their making to their end. search.h has the types.
#ifndef ENGINE_WORKLOAD_H
#define ENGINE_WORKLOAD_H

#include "engine/search.h"

// The solver's revision, as records and settings name it.
uint64_t revision_of(const GmSearchKind *kind);

// Takes a workload whose first fields, up to `may_overrun`, are set, and the rest zero.
void workload_init(Workload *workload);
void workload_free(Workload *workload);

// The goal's name, marking and task must be set. Any thread may call these two, until the start.
void workload_add_goal(Workload *workload, Goal *goal);
// The search for a subject, new or shared, which counts towards the goal once for each call. NULL
// if memory ran out.
Search *workload_need(Workload *workload, const Subject *subject, Goal *goal);
// NULL if no goal needs that subject.
Search *workload_find(Workload *workload, Key key);
// The seconds that its subjects are expected to take at effort 1.
double workload_seconds(const Workload *workload);
// Settles which searches run their jobs here.
void workload_share_out(Workload *workload);

// Puts the results so far on the disk, and queues a compaction of the journal if one is due.
GmStatus workload_save(Workload *workload, GmError *error);
// Sets its share of the workers' time under a time limit.
void workload_weigh(Workload *workload);
// What ends the making and checking of proofs.
GmStop workload_stop_for_proofs(Workload *workload);
// Whether the time limit has let nothing end.
bool workload_is_starved(const Workload *workload);

// These are in steps.c. Each queues tasks; those of the first must end before the second is called.

// Takes up what the journal holds, and runs no job. Optional.
void workload_resume(Workload *workload);
void workload_start(Workload *workload);

// For a search that has ended with a bound that cannot be certified: it drops the bound, and goes
// on until it ends again. False if no other bound is left to it.
bool search_retract(Search *search, const char *reason);

#endif
