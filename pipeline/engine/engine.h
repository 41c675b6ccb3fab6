// What all the work of one command shares: the workers, the time limit, and the reasons to stop.
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/scheduler.h"

typedef struct {
    Scheduler scheduler;
    uint32_t workers;
    bool can_spare;                    // the system allows one thread more
    double start;                      // on clock_wall()
    double time_limit;                 // in seconds; 0 for none
    atomic_uint_least64_t reserved_us; // of the limit, for checking and writing the answers
    double task_seconds;               // of wall time in engine_run()
    atomic_bool halted;
    atomic_bool failed;
} Engine;

// `workers` may be 0, for as many as the machine allows. `trace` is as for the scheduler.
void engine_init(Engine *engine, uint32_t workers, double time_limit, GmBuffer *trace);
void engine_free(Engine *engine);

// Has the workers run all queued tasks, and all that those queue.
void engine_run(Engine *engine);

// Ends the searches this much earlier, so that the whole command ends within its limit.
void engine_reserve_time(Engine *engine, double seconds);
// Until the searches must end; infinite without a time limit.
double engine_seconds_left(const Engine *engine);

// Reports a failure that the rest of the work survives.
void engine_fail(Engine *engine, const GmError *error);
// Reports a failure after which more work would only be lost.
void engine_halt(Engine *engine, const GmError *error);
// After a signal or a halt.
bool engine_is_interrupted(const Engine *engine);

// A job may have taken all the memory for a moment, so only a last try fails for want of it.
static inline bool engine_is_failure(GmStatus status, bool is_last)
{
    return status != GM_OK && (is_last || status != GM_NO_MEMORY);
}

#endif
