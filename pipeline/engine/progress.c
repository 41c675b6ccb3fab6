#include "engine/progress.h"

#include "engine/workload.h"
#include "os/clock.h"

#include <math.h>

// As many open inputs as a terminal can show beside the rest.
enum { LISTED_GOALS = 12 };
// The standings of this many goals are given, and of those that are listed as open.
enum { MOST_STANDINGS = 100 };

// Before jobs have taken this long, their pace says little about the rest.
static const double LEAST_SECONDS_FOR_PACE = 1;

// Of the work that is planned for later rounds, what comes to pass where searches can close.
static const double SHARE_STILL_OPEN = 0.75;

// ---- What lies ahead ----

// Steps are far from equal: many have no jobs at all.
double progress_planned_seconds(const Search *search, uint32_t first, uint32_t end)
{
    const GmSearchKind *kind = search->workload->kind;
    double seconds = 0;
    for (uint32_t step = first; step < end; step++)
        for (uint32_t job = kind->jobs(search->state, step); job-- > 0;)
            seconds += kind->job_size(search->state, step, job).seconds;
    return seconds;
}

double progress_plan_ahead(const Search *search)
{
    const GmSearchKind *kind = search->workload->kind;
    const uint32_t last = search_last_round(search);
    if (search->workload->settings.effort == EFFORT_OPEN || last == 0)
        return 0;
    if (search->round == 0)
        return search->subject.seconds;
    const double share = kind->scoring == GM_SCORES_ADD_UP ? SHARE_STILL_OPEN : 1;
    // Rounds change slowly, so the middle one stands for each of ever longer stretches.
    double seconds = progress_planned_seconds(search, search->step + 1, kind->steps(search->round));
    for (uint32_t first = search->round + 1, length = 1; first <= last;
         first += length, length *= 2) {
        const uint32_t count = length < last + 1 - first ? length : last + 1 - first;
        const uint32_t middle = first + count / 2;
        seconds += share * count *
                   progress_planned_seconds(search, kind->steps(middle - 1), kind->steps(middle));
    }
    return seconds;
}

// ---- Where a workload stands ----

static void count_search(Counts *counts, const Search *search)
{
    const bool is_done = search->workload->prove ? search->view.accepted : search->view.finished;
    counts->total++;
    counts->done += is_done;
    counts->open += search->view.complete && !is_done;
}

static void add_search(Progress *progress, const Search *search)
{
    const SearchView *view = &search->view;
    count_search(&progress->counts, search);
    if (search->is_ours) {
        count_search(&progress->share, search);
        progress->has_work |= !view->is_over;
        progress->seconds_done += view->seconds;
        progress->seconds_left += view->is_over ? 0 : view->seconds_left;
    }
    const bool counts = search->is_ours || search->workload->settings.mode != MODE_SEARCH;
    if (counts && !view->finished && !search->subject.ends_early && view->rounds < progress->rounds)
        progress->rounds = view->rounds;
}

Progress progress_of(Workload *workload)
{
    pthread_mutex_lock(&workload->mutex);
    Progress progress = {
        .has_started = workload->started_at > 0,
        .has_work = workload->proving > 0,
        .rounds = UINT32_MAX,
        .jobs_run = workload->jobs_run,
        .seconds_spent = workload->seconds_spent,
    };
    for (const Search *search = workload->newest; search; search = search->older)
        if (!search->subject.collects)
            add_search(&progress, search);
    if (workload->seconds_planned >= LEAST_SECONDS_FOR_PACE)
        progress.seconds_left *= workload->seconds_spent / workload->seconds_planned;
    pthread_mutex_unlock(&workload->mutex);
    progress.rounds = progress.rounds == UINT32_MAX ? 0 : progress.rounds;
    return progress;
}

// ---- As JSON ----

static double share_done(const Workload *workload, const Progress *progress)
{
    const Counts all = progress->counts;
    if (workload->settings.mode == MODE_MERGE && all.done + all.open < all.total)
        return fmin((double)(all.done + all.open) / (double)all.total, 0.99);
    if (!progress->has_work)
        return progress->has_started;
    const Engine *engine = workload->engine;
    const double spent = clock_wall() - engine->start;
    const double share =
        workload->settings.effort == EFFORT_OPEN
            ? spent / (spent + engine_seconds_left(engine))
            : progress->seconds_done / (progress->seconds_done + progress->seconds_left + 1e-9);
    return fmin(share, 0.99);
}

// On the wall clock, at the pace so far. Infinite if there is no telling.
static double time_for(const Progress *progress, double elapsed)
{
    return progress->seconds_spent < LEAST_SECONDS_FOR_PACE
               ? INFINITY
               : elapsed * progress->seconds_left / progress->seconds_spent;
}

// A stage ends at its own pace, or sooner if it gets the workers of others that end.
static double time_to_go(const Workload *workload, const Progress *progress, const Progress *all)
{
    const double by_limit = engine_seconds_left(workload->engine);
    if (progress->has_started && !progress->has_work)
        return 0;
    if (!progress->has_started || workload->settings.effort == EFFORT_OPEN)
        return by_limit;
    const double elapsed = clock_wall() - workload->started_at;
    return fmin(by_limit, fmin(time_for(progress, elapsed), time_for(all, elapsed)));
}

static int64_t gap_of(const Goal *goal)
{
    return goal_bound(goal) - goal->standing.score;
}

static bool is_unchecked(const Goal *goal)
{
    return !goal->is_certified || goal->certified_bound != goal_bound(goal);
}

static double points_of(const Goal *goal)
{
    return goal->missing > 0 ? 0
                             : goal->marking.points(goal->marking.context, goal->standing.score);
}

static json_t *seconds_since(double gained_at, const Workload *workload)
{
    return json_real(floor(clock_wall() - fmax(gained_at, workload->started_at)));
}

static json_t *describe_goal(const Goal *goal, const Workload *workload)
{
    json_t *item = json_pack(
        "{s:o, s:I, s:I, s:b, s:o}", "name", json_text(goal->name ? goal->name : ""), "score",
        (json_int_t)goal->standing.score, "gap", (json_int_t)gap_of(goal), "unchecked",
        is_unchecked(goal), "seconds_since_gain", seconds_since(goal->gained_at, workload));
    if (goal->marking.target > 0)
        json_object_set_new(item, "points", json_real(points_of(goal)));
    return item;
}

// Lists the open goals with the largest gaps.
static void list_open_goals(const Workload *workload, json_t *stage)
{
    const Goal *listed[LISTED_GOALS + 1];
    size_t open = 0;
    for (const Goal *goal = workload->goals; goal; goal = goal->next) {
        if (!goal->name || goal->missing > 0 || (gap_of(goal) <= 0 && !is_unchecked(goal)))
            continue;
        size_t place = open < LISTED_GOALS ? open : LISTED_GOALS;
        for (; place > 0 && gap_of(listed[place - 1]) < gap_of(goal); place--)
            listed[place] = listed[place - 1];
        listed[place] = goal;
        open++;
    }
    if (open == 0)
        return;
    json_t *inputs = json_array();
    for (size_t i = 0; i < open && i < LISTED_GOALS; i++) {
        json_t *item = describe_goal(listed[i], workload);
        json_object_set(json_object_get(stage, "standings"), json_text_at(item, "name"), item);
        json_array_append_new(inputs, item);
    }
    json_object_set_new(stage, "inputs", inputs);
    json_set_integer(stage, "inputs_open", (int64_t)open);
}

static void list_standings(const Workload *workload, json_t *stage)
{
    json_t *standings = json_object();
    const Goal *goal = workload->goals;
    for (size_t i = 0; goal && i < MOST_STANDINGS; i++, goal = goal->next) {
        json_t *item = goal->missing == 0 ? describe_goal(goal, workload) : NULL;
        json_object_set_new(standings, json_text_at(item, "name"), item);
    }
    json_object_set_new(stage, "standings", standings);
}

static void describe_goals(const Workload *workload, json_t *stage)
{
    const GmScoring scoring = workload->kind->scoring;
    GmStanding standing = {0};
    double points = 0;
    double most_points = 0;
    double gained_at = 0;
    bool has_unchecked = false;
    for (const Goal *goal = workload->goals; goal; goal = goal->next) {
        standing_add(&standing, (GmStanding){goal->standing.score, goal_bound(goal)}, 1, scoring);
        points += goal->marking.target > 0 ? points_of(goal) : 0;
        most_points += goal->marking.most_points;
        gained_at = fmax(gained_at, goal->gained_at);
        has_unchecked |= is_unchecked(goal);
    }
    if (most_points > 0) {
        json_object_set_new(stage, "points", json_real(points));
        json_object_set_new(stage, "most_points", json_real(most_points));
    }
    if (standing.score == 0 || workload->started_at == 0)
        return;
    json_set_integer(stage, "score", standing.score);
    json_object_set_new(stage, "seconds_since_gain", seconds_since(gained_at, workload));
    list_standings(workload, stage);
    if (scoring != GM_SCORES_ADD_UP)
        return;
    json_set_integer(stage, "bound", standing.bound);
    json_set_integer(stage, "gap", standing.bound - standing.score);
    json_object_set_new(stage, "unchecked", json_boolean(has_unchecked));
    list_open_goals(workload, stage);
}

static json_t *describe_counts(Counts counts)
{
    return json_pack("{s:I, s:I, s:I, s:I}", "total", (json_int_t)counts.total, "done",
                     (json_int_t)counts.done, "open", (json_int_t)counts.open, "left",
                     (json_int_t)(counts.total - counts.done - counts.open));
}

static json_t *describe(Workload *workload, const Progress *progress, const Progress *all)
{
    const Settings *settings = &workload->settings;
    json_t *stage = describe_counts(progress->counts);
    json_object_set_new(stage, "subjects", json_string(workload->subjects));
    json_set_integer(stage, "rounds", progress->rounds);
    json_set_integer(stage, "jobs_run", (int64_t)progress->jobs_run);
    json_object_set_new(stage, "percent", json_real(round(100 * share_done(workload, progress))));
    pthread_mutex_lock(&workload->mutex);
    const double to_go = time_to_go(workload, progress, all);
    describe_goals(workload, stage);
    pthread_mutex_unlock(&workload->mutex);
    if (workload->proving > 0)
        json_set_integer(stage, "certifying", (int64_t)workload->proving);
    if (isfinite(to_go))
        json_object_set_new(stage, "seconds_left", json_real(ceil(to_go)));

    settings_describe(settings, stage);
    if (settings->shard.count > 1) {
        json_object_set_new(stage, "shard",
                            json_sprintf("%u/%u", settings->shard.index, settings->shard.count));
        json_object_set_new(stage, "share", describe_counts(progress->share));
    }
    if (workload->engine->time_limit > 0)
        json_object_set_new(stage, "time_limit", json_real(workload->engine->time_limit));
    if (workload_is_starved(workload) && engine_seconds_left(workload->engine) <= 0)
        json_object_set_new(stage, "starved", json_true());
    return stage;
}

json_t *progress_describe(Workload *const *workloads, size_t count)
{
    Progress each[SCHEDULER_LANES];
    Progress all = {0};
    for (size_t i = 0; i < count; i++) {
        each[i] = progress_of(workloads[i]);
        all.seconds_spent += each[i].seconds_spent;
        all.seconds_left += each[i].seconds_left;
    }
    json_t *stages = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(stages, workloads[i]->name, describe(workloads[i], &each[i], &all));
    return stages;
}
