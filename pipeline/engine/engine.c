#include "engine/engine.h"

#include "os/clock.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"

#include <math.h>

// Memory that no task accounts for: the program, and each worker's stack and buffers.
enum { PROGRAM_BYTES = 32 << 20, WORKER_BYTES = 256 << 10 };

// Kept back from any time limit, for the last sync, the summary and the report.
static const double CLOSING_SECONDS = 0.3;

void engine_init(Engine *engine, uint32_t workers, double time_limit, GmBuffer *trace)
{
    const uint32_t wanted = workers > 0 ? workers : machine_workers();
    const uint32_t threads = machine_threads(wanted + 1);
    *engine = (Engine){
        .workers = threads < wanted ? threads : wanted,
        .can_spare = threads > wanted,
        .start = clock_wall(),
        .time_limit = time_limit,
    };
    if (engine->workers < wanted)
        console_warning("%u workers are more than the limits allow; going on with %u", wanted,
                        engine->workers);

    // An eighth is spare, because job sizes are estimates.
    scheduler_init(&engine->scheduler, machine_memory() / 8 * 7, trace);
    engine->scheduler.has_deadline = time_limit > 0;
    scheduler_claim_memory(&engine->scheduler,
                           PROGRAM_BYTES + (size_t)engine->workers * WORKER_BYTES);
    engine_reserve_time(engine, CLOSING_SECONDS);
}

void engine_free(Engine *engine)
{
    scheduler_free(&engine->scheduler);
}

void engine_run(Engine *engine)
{
    const double start = clock_wall();
    scheduler_run(&engine->scheduler, engine->workers);
    engine->task_seconds += clock_wall() - start;
}

void engine_reserve_time(Engine *engine, double seconds)
{
    engine->reserved_us += (uint64_t)(seconds * 1e6);
}

double engine_seconds_left(const Engine *engine)
{
    if (engine->time_limit == 0)
        return INFINITY;
    const double reserved = fmin((double)engine->reserved_us / 1e6, engine->time_limit / 2);
    return fmax(0, engine->start + engine->time_limit - reserved - clock_wall());
}

void engine_fail(Engine *engine, const GmError *error)
{
    console_error("%s", error->message);
    engine->failed = true;
}

void engine_halt(Engine *engine, const GmError *error)
{
    engine_fail(engine, error);
    engine->halted = true;
}

bool engine_is_interrupted(const Engine *engine)
{
    return engine->halted || signals_received() != 0;
}
