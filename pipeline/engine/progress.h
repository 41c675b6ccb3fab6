// How far searches have got, and how far they have to go.
#ifndef ENGINE_PROGRESS_H
#define ENGINE_PROGRESS_H

#include "engine/search.h"
#include "os/json.h"

typedef struct {
    size_t total;
    size_t done; // nothing better exists
    size_t open; // searched as far as was asked, without that
} Counts;

typedef struct {
    bool has_started;
    bool has_work;   // still to come, in this shard
    uint32_t rounds; // complete in every unfinished search
    Counts counts;
    Counts share; // of this shard alone
    size_t jobs_run;
    double seconds_done;  // of CPU time, by this run and by earlier ones
    double seconds_spent; // by this run
    double seconds_left;  // at the pace of this run's jobs
} Progress;

Progress progress_of(Workload *workload);
// An object with the progress of each workload under its name, as status.json holds it.
json_t *progress_describe(Workload *const *workloads, size_t count);

// The seconds that a search's kind plans for its steps from `first` to before `end`, and for all
// after the current one. Both need its mutex once the workload has started.
double progress_planned_seconds(const Search *search, uint32_t first, uint32_t end);
double progress_plan_ahead(const Search *search);

// Adds "seconds" to `facts`; and "rounds" and "history" too, unless `score_name` is NULL. The
// history ends at `now`, which is what is published. A search may be listed more than once.
void history_describe(Search *const *searches, size_t count, const char *score_name, GmStanding now,
                      json_t *facts);

#endif
