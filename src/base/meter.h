// Counts a job's work, which is what budgets are made of, and asks the caller's GmStop every so
// often. A stop or a failed allocation sticks: loops end early, and the job reports it once.
#ifndef GM_BASE_METER_H
#define GM_BASE_METER_H

#include "base/arena.h"

#include <gridmill/error.h>
#include <gridmill/job.h>

#include <stdint.h>

// A tick is one visit to a cell or the like: some ten nanoseconds.
enum { GM_TICKS_PER_POLL = 1 << 15 };

typedef struct {
    const GmStop *stop;
    uint64_t ticks;
    uint64_t next_poll;
    GmStatus status; // GM_OK, GM_STOPPED or GM_NO_MEMORY
} GmMeter;

static inline bool gm_meter_ok(const GmMeter *meter)
{
    return meter->status == GM_OK;
}

// False once the job must end.
static inline bool gm_meter_tick(GmMeter *meter, uint64_t ticks)
{
    meter->ticks += ticks;
    if (meter->ticks >= meter->next_poll) {
        meter->next_poll = meter->ticks + GM_TICKS_PER_POLL;
        if (gm_meter_ok(meter) && gm_stop_requested(meter->stop))
            meter->status = GM_STOPPED;
    }
    return gm_meter_ok(meter);
}

// The lesser of two budgets, or the sooner of two readings.
static inline uint64_t gm_least(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

// True if the job may go on, and the meter has not reached this reading.
static inline bool gm_meter_before(const GmMeter *meter, uint64_t deadline)
{
    return gm_meter_ok(meter) && meter->ticks < deadline;
}

// True if the job may go on and use the arena's arrays.
static inline bool gm_meter_allocated(GmMeter *meter, const GmArena *arena)
{
    if (arena->failed)
        meter->status = GM_NO_MEMORY;
    return !arena->failed && gm_meter_ok(meter);
}

#endif
