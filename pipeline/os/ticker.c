#include "os/ticker.h"

#include "os/console.h"

#include <string.h>
#include <time.h>

enum { SECOND_NANOSECONDS = 1000 * 1000 * 1000, TICK_NANOSECONDS = SECOND_NANOSECONDS / 10 };

// False once it is to stop.
static bool sleep_a_tick(Ticker *ticker)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / SECOND_NANOSECONDS;
    until.tv_nsec %= SECOND_NANOSECONDS;
    return sem_clockwait(&ticker->stop, CLOCK_MONOTONIC, &until) != 0;
}

static void *keep_ticking(void *context)
{
    Ticker *ticker = context;
    while (sleep_a_tick(ticker))
        ticker->tick(ticker->context);
    return NULL;
}

void ticker_start(Ticker *ticker, void (*tick)(void *context), void *context)
{
    *ticker = (Ticker){.tick = tick, .context = context};
    sem_init(&ticker->stop, 0, 0);
    const int refusal = pthread_create(&ticker->thread, NULL, keep_ticking, ticker);
    ticker->is_running = refusal == 0;
    if (refusal != 0)
        console_warning("cannot start a thread (%s): results reach the disk only at the end",
                        strerror(refusal));
}

void ticker_stop(Ticker *ticker)
{
    sem_post(&ticker->stop);
    if (ticker->is_running)
        pthread_join(ticker->thread, NULL);
    sem_destroy(&ticker->stop);
}
