#include "engine/progress.h"

#include "os/clock.h"

#include <math.h>

// As many open inputs as a terminal can show beside the rest.
enum { LISTED_GOALS = 12 };

// Before this share of a run's work is done, its pace says little about the rest.
static const double LEAST_SHARE_FOR_FORECAST = 0.02;

static double share_done(const SearchContext *context, const Tally *tally)
{
    const Batch *batch = context->batch;
    const double by_work = tally->work > 0 ? tally->work_done / tally->work : tally->has_started;
    if (context->settings.effort != EFFORT_OPEN || batch->time_limit == 0)
        return by_work;
    const double spent = clock_wall() - batch->start;
    return fmax(by_work, spent / (spent + batch_seconds_left(batch)));
}

// Infinite if there is no telling.
static double seconds_left(const SearchContext *context, const Tally *tally)
{
    const double by_limit = batch_seconds_left(context->batch);
    const double done = tally->work_done - tally->work_found;
    const double left = tally->work - tally->work_done;
    if (tally->has_started && left <= 0)
        return 0;
    if (!tally->has_started || context->settings.effort == EFFORT_OPEN ||
        done < LEAST_SHARE_FOR_FORECAST * left)
        return by_limit;
    return fmin(by_limit, (clock_wall() - context->batch->start) * left / done);
}

static int64_t gap_of(const Goal *goal)
{
    return goal->standing.bound - goal->standing.score;
}

static double points_of(const Goal *goal)
{
    return goal->missing > 0 ? 0
                             : goal->marking.points(goal->marking.context, goal->standing.score);
}

static json_t *describe_goal(const Goal *goal, double started_at)
{
    json_t *item =
        json_pack("{s:o, s:I, s:I, s:f}", "name", json_text(goal->name), "score",
                  (json_int_t)goal->standing.score, "gap", (json_int_t)gap_of(goal),
                  "seconds_since_gain", floor(clock_wall() - fmax(goal->gained_at, started_at)));
    if (goal->marking.target > 0)
        json_object_set_new(item, "points", json_real(points_of(goal)));
    return item;
}

// Adds the points, and the open goals with the largest gaps.
static void describe_goals(const Workload *workload, json_t *progress)
{
    const Goal *listed[LISTED_GOALS + 1];
    size_t open = 0;
    double points = 0;
    double most_points = 0;
    for (const Goal *goal = workload->goals; goal; goal = goal->next) {
        points += goal->marking.target > 0 ? points_of(goal) : 0;
        most_points += goal->marking.most_points;
        if (!goal->name || goal->missing > 0 || gap_of(goal) <= 0)
            continue;
        size_t place = open < LISTED_GOALS ? open : LISTED_GOALS;
        for (; place > 0 && gap_of(listed[place - 1]) < gap_of(goal); place--)
            listed[place] = listed[place - 1];
        listed[place] = goal;
        open++;
    }
    if (most_points > 0) {
        json_object_set_new(progress, "points", json_real(points));
        json_object_set_new(progress, "most_points", json_real(most_points));
    }
    if (open == 0 || workload->started_at == 0)
        return;
    json_t *inputs = json_array();
    for (size_t i = 0; i < open && i < LISTED_GOALS; i++)
        json_array_append_new(inputs, describe_goal(listed[i], workload->started_at));
    json_object_set_new(progress, "inputs", inputs);
    json_object_set_new(progress, "inputs_open", json_integer((json_int_t)open));
}

static void describe_settings(const SearchContext *context, json_t *progress)
{
    const Settings *settings = &context->settings;
    settings_describe(settings, progress);
    if (settings->shard.count > 1)
        json_object_set_new(progress, "shard",
                            json_sprintf("%u/%u", settings->shard.index, settings->shard.count));
    if (context->batch->time_limit > 0)
        json_object_set_new(progress, "time_limit", json_real(context->batch->time_limit));
    if (context->batch->time_limit > 0 && !context->first_job_was_timely &&
        (context->first_job_has_begun || context->first_job_may_overrun))
        json_object_set_new(progress, "starved", json_true());
}

json_t *progress_of(Workload *workload, const Tally *tally)
{
    SearchContext *context = &workload->context;
    json_t *progress =
        json_pack("{s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:f}", "subjects", workload->subjects,
                  "total", (json_int_t)tally->total, "done", (json_int_t)tally->finished, "open",
                  (json_int_t)tally->open, "left", (json_int_t)tally->left, "rounds",
                  (json_int_t)tally->rounds, "jobs_run", (json_int_t)tally->jobs_run, "percent",
                  floor(100 * share_done(context, tally) + 1e-6));

    const GmStanding standing = tally->standing;
    if (tally->has_standing) {
        json_object_set_new(progress, "score", json_integer(standing.score));
        json_object_set_new(progress, "seconds_since_gain",
                            json_real(floor(tally->seconds_since_gain)));
    }
    if (tally->has_standing && context->kind->scoring == GM_SCORES_ADD_UP) {
        json_object_set_new(progress, "bound", json_integer(standing.bound));
        json_object_set_new(progress, "gap", json_integer(standing.bound - standing.score));
    }
    const double left = seconds_left(context, tally);
    if (isfinite(left))
        json_object_set_new(progress, "seconds_left", json_real(ceil(left)));

    pthread_mutex_lock(&context->mutex);
    describe_goals(workload, progress);
    pthread_mutex_unlock(&context->mutex);
    describe_settings(context, progress);
    return progress;
}

bool progress_was_starved(const json_t *progress)
{
    return json_is_true(json_object_get(progress, "starved"));
}
