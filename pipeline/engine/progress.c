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

static void append_grouped(json_int_t number, GmBuffer *text)
{
    if (number >= 1000) {
        append_grouped(number / 1000, text);
        gm_buffer_printf(text, ",%03d", (int)(number % 1000));
    } else {
        gm_buffer_printf(text, "%" JSON_INTEGER_FORMAT, number);
    }
}

// Appends a field between two words, unless it is absent.
static void append_field(const json_t *progress, const char *before, const char *field,
                         const char *after, GmBuffer *line)
{
    const json_t *value = json_object_get(progress, field);
    if (!value)
        return;
    gm_buffer_puts(line, before);
    append_grouped(json_integer_value(value), line);
    gm_buffer_puts(line, after);
}

void progress_line(const char *stage, const json_t *progress, GmBuffer *line)
{
    const double percent = json_number_value(json_object_get(progress, "percent"));
    gm_buffer_printf(line, "%-8s %3.0f%%", stage, percent);
    append_field(progress, "  score ", "score", "", line);
    append_field(progress, "  gap ", "gap", "", line);
    const json_t *left = json_object_get(progress, "seconds_left");
    if (json_number_value(left) > 0) {
        gm_buffer_puts(line, "  ");
        progress_duration(json_number_value(left), line);
        gm_buffer_puts(line, " to go");
    }
    const char *subjects = json_string_value(json_object_get(progress, "subjects"));
    gm_buffer_printf(line, "  %s:", subjects ? subjects : "searches");
    append_field(progress, " ", "done", " done", line);
    append_field(progress, ", ", "open", " open", line);
    append_field(progress, ", ", "left", " left", line);
    if (json_integer_value(json_object_get(progress, "rounds")) > 0)
        append_field(progress, "  round ", "rounds", "", line);
}

void progress_duration(double seconds, GmBuffer *text)
{
    const long whole = lround(seconds);
    if (whole < 60)
        gm_buffer_printf(text, "%lds", whole);
    else if (whole < 3600)
        gm_buffer_printf(text, "%ldm%02lds", whole / 60, whole % 60);
    else
        gm_buffer_printf(text, "%ldh%02ldm", whole / 3600, whole % 3600 / 60);
}
