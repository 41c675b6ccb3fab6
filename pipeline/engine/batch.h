// What all the work of one command shares: the workers, the time limit, and the reasons to stop.
#ifndef ENGINE_BATCH_H
#define ENGINE_BATCH_H

#include "engine/scheduler.h"

typedef struct {
    Scheduler scheduler;
    uint32_t workers;
    double start;                      // on clock_wall()
    double time_limit;                 // in seconds; 0 for none
    atomic_uint_least64_t reserved_us; // of the limit, for checking and writing the answers
    double task_seconds;               // of wall time in batch_run()
    atomic_bool halted;
    atomic_bool failed;
} Batch;

// `workers` may be 0, for as many as the machine allows. `trace` is as for the scheduler.
void batch_init(Batch *batch, uint32_t workers, double time_limit, GmBuffer *trace);
void batch_free(Batch *batch);

// Has the workers run all queued tasks, and all that those queue.
void batch_run(Batch *batch);

// Ends the searches this much earlier, so that the whole command ends within its limit.
void batch_reserve_time(Batch *batch, double seconds);
// Until the searches must end; infinite without a time limit.
double batch_seconds_left(const Batch *batch);

// Reports a failure that the rest of the work survives.
void batch_fail(Batch *batch, const GmError *error);
// Reports a failure after which more work would only be lost.
void batch_halt(Batch *batch, const GmError *error);
// After a signal or a halt.
bool batch_is_interrupted(const Batch *batch);

#endif
