// Clocks, in seconds. They time and report work; no result depends on them.
#ifndef OS_CLOCK_H
#define OS_CLOCK_H

#include <time.h>

static inline double clock_seconds(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_wall(void)
{
    return clock_seconds(CLOCK_MONOTONIC);
}

static inline double clock_thread(void)
{
    return clock_seconds(CLOCK_THREAD_CPUTIME_ID);
}

#endif
