#include "engine/progress.h"

#include "os/clock.h"

#include <math.h>

// Before this share of a run's work is done, its pace says little about the rest.
static const double LEAST_SHARE_FOR_FORECAST = 0.02;

static double share_done(const Campaign *campaign, const Tally *tally)
{
    const Batch *batch = campaign->batch;
    const double by_work = tally->work > 0 ? tally->work_done / tally->work : tally->all_are_known;
    if (campaign->settings.effort != EFFORT_OPEN || batch->time_limit == 0)
        return by_work;
    const double spent = clock_wall() - batch->start;
    return fmax(by_work, spent / (spent + batch_seconds_left(batch)));
}

// Infinite if there is no telling.
static double seconds_left(const Campaign *campaign, const Tally *tally)
{
    const double by_limit = batch_seconds_left(campaign->batch);
    const double done = tally->work_done - tally->work_found;
    const double left = tally->work - tally->work_done;
    if (!tally->all_are_known || done < LEAST_SHARE_FOR_FORECAST * left)
        return by_limit;
    if (left <= 0)
        return 0;
    if (campaign->settings.effort == EFFORT_OPEN)
        return by_limit;
    return fmin(by_limit, (clock_wall() - campaign->batch->start) * left / done);
}

json_t *progress_of(Campaign *campaign)
{
    const Settings *settings = &campaign->settings;
    const Tally tally = campaign_tally(campaign);
    json_t *progress = json_pack(
        "{s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:f}", "subjects", campaign->puzzle->subjects, "total",
        (json_int_t)tally.total, "done", (json_int_t)tally.finished, "open", (json_int_t)tally.open,
        "left", (json_int_t)tally.left, "rounds", (json_int_t)tally.rounds, "jobs_run",
        (json_int_t)tally.jobs_run, "percent", floor(100 * share_done(campaign, &tally) + 1e-6));

    if (tally.has_standing)
        json_object_set_new(progress, "score", json_integer(tally.standing.score));
    if (tally.has_standing && campaign->puzzle->scoring == SCORES_ADD_UP) {
        const Standing standing = tally.standing;
        json_object_set_new(progress, "bound", json_integer(standing.bound));
        json_object_set_new(progress, "gap", json_integer(standing.bound - standing.score));
    }
    const double left = seconds_left(campaign, &tally);
    if (isfinite(left))
        json_object_set_new(progress, "seconds_left", json_real(ceil(left)));

    json_object_set_new(progress, "seed", json_integer((json_int_t)settings->seed));
    json_object_set_new(progress, "effort",
                        settings->effort == EFFORT_OPEN ? json_null()
                                                        : json_integer(settings->effort));
    if (settings->shard.count > 1)
        json_object_set_new(progress, "shard",
                            json_sprintf("%u/%u", settings->shard.index, settings->shard.count));
    return progress;
}
