// One thread beside the workers, which flushes the journals, has them compacted, shares the time
// between stages, and shows progress. It does no solving, so a long job never delays any of that.
#ifndef ENGINE_SUPERVISOR_H
#define ENGINE_SUPERVISOR_H

#include "engine/ticker.h"
#include "engine/workload.h"
#include "os/json.h"

// `stages` has the progress of each, by name.
typedef void ShowProgress(const json_t *stages, double elapsed_seconds);

typedef struct {
    Workload *workload;
    Task compaction;
    atomic_bool is_compacting;
} Charge;

typedef struct {
    Batch *batch;
    Charge charges[SCHEDULER_LANES];
    size_t count;
    const char *status_path; // NULL after a failure, which one message is enough for
    json_t *stages;          // their progress, with that of stages that earlier runs left
    ShowProgress *show;
    Ticker ticker;
    double next_flush;
    double next_line;
} Supervisor;

// `status_path` is NULL, or the file to keep up to date for `gridmill status`. Failures go to the
// batch.
void supervisor_start(Supervisor *supervisor, Batch *batch, Workload *const *workloads,
                      size_t count, const char *status_path, ShowProgress *show);
// When no task is left. Returns once all results are on disk.
void supervisor_stop(Supervisor *supervisor);

// Notes in the status file how the run ended: "finished", "stopped" or "failed".
GmStatus supervisor_conclude(const char *status_path, const char *outcome, GmError *error);

// A stage's claim on the workers, from 1 down, when `rivals` others are at work too. It fades while
// the stage gains nothing, but never leaves it less than a tenth of the time.
double supervisor_weight(double seconds_since_gain, size_t rivals);

#endif
