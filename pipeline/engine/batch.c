#include "engine/batch.h"

#include "os/clock.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"

#include <math.h>

// Memory that no task accounts for: the program, and each worker's stack and buffers.
enum { PROGRAM_BYTES = 32 << 20, WORKER_BYTES = 256 << 10 };

// Kept back from any time limit, for the last sync, the summary and the report.
static const double CLOSING_SECONDS = 0.3;

void batch_init(Batch *batch, uint32_t workers, double time_limit, GmBuffer *trace)
{
    const uint32_t wanted = workers > 0 ? workers : machine_workers();
    *batch = (Batch){
        .workers = machine_threads(wanted),
        .start = clock_wall(),
        .time_limit = time_limit,
    };
    if (batch->workers < wanted)
        console_warning("%u workers are more than the limits allow; going on with %u", wanted,
                        batch->workers);

    // An eighth is spare, because job sizes are estimates.
    scheduler_init(&batch->scheduler, machine_memory() / 8 * 7, trace);
    batch->scheduler.has_deadline = time_limit > 0;
    scheduler_claim_memory(&batch->scheduler,
                           PROGRAM_BYTES + (size_t)batch->workers * WORKER_BYTES);
    batch_reserve_time(batch, CLOSING_SECONDS);
}

void batch_free(Batch *batch)
{
    scheduler_free(&batch->scheduler);
}

void batch_run(Batch *batch)
{
    const double start = clock_wall();
    scheduler_run(&batch->scheduler, batch->workers);
    batch->task_seconds += clock_wall() - start;
}

void batch_reserve_time(Batch *batch, double seconds)
{
    batch->reserved_us += (uint64_t)(seconds * 1e6);
}

double batch_seconds_left(const Batch *batch)
{
    if (batch->time_limit == 0)
        return INFINITY;
    const double reserved = fmin((double)batch->reserved_us / 1e6, batch->time_limit / 2);
    return fmax(0, batch->start + batch->time_limit - reserved - clock_wall());
}

void batch_fail(Batch *batch, const GmError *error)
{
    console_error("%s", error->message);
    batch->failed = true;
}

void batch_halt(Batch *batch, const GmError *error)
{
    batch_fail(batch, error);
    batch->halted = true;
}

bool batch_is_interrupted(const Batch *batch)
{
    return batch->halted || signals_received() != 0;
}
