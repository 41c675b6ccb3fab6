#include "engine/forecast.h"

// What it takes to queue, journal and fold a job, however small.
static const double SECONDS_PER_JOB = 1e-4;

// Steps are far from equal: many have no jobs at all.
static double planned_seconds(const GmSearchKind *kind, const void *search, uint32_t first,
                              uint32_t end)
{
    double seconds = 0;
    for (uint32_t step = first; step < end; step++)
        for (uint32_t job = kind->jobs(search, step); job-- > 0;)
            seconds += SECONDS_PER_JOB + kind->job_size(search, step, job).seconds;
    return seconds;
}

static uint32_t first_step(const GmSearchKind *kind, uint32_t round)
{
    return round > 0 ? kind->steps(round - 1) : 0;
}

static double round_seconds(const GmSearchKind *kind, const void *search, uint32_t round)
{
    return planned_seconds(kind, search, first_step(kind, round), kind->steps(round));
}

Forecast forecast_at(const GmSearchKind *kind, const void *search, uint32_t effort, uint32_t round,
                     uint32_t step)
{
    if (round > effort)
        return (Forecast){.done = 1};
    if (round == 0 && effort > 0)
        return (Forecast){.done = 0};
    // Round 1 may be of any length. All later ones are taken to be as long as the nearest.
    const double first = round_seconds(kind, search, effort > 0);
    const double later = effort > 1 ? round_seconds(kind, search, round > 2 ? round : 2) : 0;
    const double all = first + later * (effort - 1.0);
    if (all <= 0)
        return (Forecast){.done = 0};
    const double done = (round > 1 ? first + later * (round - 2) : 0) +
                        planned_seconds(kind, search, first_step(kind, round), step);
    return (Forecast){done / all, planned_seconds(kind, search, step, step + 1) / all};
}
