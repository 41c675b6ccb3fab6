#include "engine/workload.h"

#include "engine/steps.h"
#include "os/clock.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>

GmStatus solver_revision(const Solver *solver, uint64_t *revision, GmError *error)
{
    GmBuffer name = {0};
    solver->kind()->revision(&name);
    *revision = key_of_buffer(&name).low;
    const GmStatus status = gm_buffer_status(&name, error);
    gm_buffer_free(&name);
    return status;
}

void workload_init(Workload *workload, Batch *batch, const Solver *solver, Journal *journal,
                   const Settings *settings, uint32_t lane)
{
    *workload = (Workload){
        .context = {batch, solver->name, solver->kind(), journal, *settings, .lane = lane},
        .subjects = solver->subjects,
    };
    pthread_mutex_init(&workload->context.mutex, NULL);
}

static void free_search(void *search)
{
    search_free(search);
}

void workload_free(Workload *workload)
{
    tdestroy(workload->by_key, free_search);
    pthread_mutex_destroy(&workload->context.mutex);
}

void workload_add_goal(Workload *workload, Goal *goal)
{
    pthread_mutex_lock(&workload->context.mutex);
    goal->next = workload->goals;
    workload->goals = goal;
    goal_check_target(goal);
    pthread_mutex_unlock(&workload->context.mutex);
}

static int compare_keys(const void *a, const void *b)
{
    return key_compare(((const Search *)a)->subject.key, ((const Search *)b)->subject.key);
}

// Returns the search with this one's key, which is this one unless there was another already.
static Search *enlist(Workload *workload, Search *search)
{
    Search **place = tsearch(search, &workload->by_key, compare_keys);
    if (place && *place == search) {
        search->older = workload->newest;
        workload->newest = search;
        workload->count++;
    }
    return place ? *place : NULL;
}

// A board may hold one shape a million times, and needs only one Use of it.
static void add_use(Search *search, Goal *goal, Use **spare)
{
    if (!search->uses || search->uses->goal != goal) {
        **spare = (Use){.goal = goal, .next = search->uses};
        search->uses = *spare;
        *spare = NULL;
    }
    search->uses->times++;
    goal->missing += search->context->kind->scoring == GM_SCORES_ADD_UP;
}

Search *workload_need(Workload *workload, const Subject *subject, Goal *goal)
{
    // Nothing may fail once the search is listed, or it would outlive its subject.
    Use *spare = malloc(sizeof *spare);
    Search *fresh = spare ? search_new(&workload->context, subject) : NULL;
    pthread_mutex_lock(&workload->context.mutex);
    Search *search = fresh ? enlist(workload, fresh) : NULL;
    if (search)
        add_use(search, goal, &spare);
    pthread_mutex_unlock(&workload->context.mutex);
    if (search != fresh)
        search_free(fresh);
    free(spare);
    return search;
}

static int compare_weights(const void *left, const void *right)
{
    const Search *a = *(Search *const *)left;
    const Search *b = *(Search *const *)right;
    if (a->subject.weight != b->subject.weight)
        return a->subject.weight > b->subject.weight ? -1 : 1;
    return compare_keys(a, b);
}

// Gives each search, heaviest first, to the shard with the least so far. Every shard works this
// out from the inputs alone, and so they agree without a word.
static bool choose_share(Workload *workload)
{
    const Shard shard = workload->context.settings.shard;
    Search **searches = calloc(workload->count + 1, sizeof(Search *));
    double *loads = calloc(shard.count, sizeof *loads);
    const bool allocated = searches && loads;
    if (allocated) {
        size_t count = 0;
        for (Search *search = workload->newest; search; search = search->older)
            searches[count++] = search;
        qsort(searches, count, sizeof(Search *), compare_weights);
        for (size_t i = 0; i < count; i++) {
            uint32_t lightest = 0;
            for (uint32_t other = 1; other < shard.count; other++)
                lightest = loads[other] < loads[lightest] ? other : lightest;
            loads[lightest] += searches[i]->subject.weight;
            searches[i]->is_ours = lightest + 1 == shard.index;
        }
    }
    free(searches);
    free(loads);
    return allocated;
}

void workload_resume(Workload *workload)
{
    for (Search *search = workload->newest; search; search = search->older)
        steps_resume(search);
}

void workload_start(Workload *workload)
{
    pthread_mutex_lock(&workload->context.mutex);
    const bool is_shared_out = choose_share(workload);
    workload->started_at = clock_wall();
    pthread_mutex_unlock(&workload->context.mutex);
    GmError error;
    if (!is_shared_out && gm_fail_memory(&error))
        batch_halt(workload->context.batch, &error);
    for (Search *search = workload->newest; search; search = search->older)
        steps_start(search);
}

static void count_search(Tally *tally, const Search *search)
{
    const SearchView *view = &search->view;
    tally->finished += view->finished;
    tally->open += view->complete && !view->finished;
    tally->jobs_run += view->jobs_run;
    tally->has_standing |= view->has_result && search->context->kind->scoring != GM_NO_SCORES;
    if (search->is_ours) {
        const double weight = search->subject.weight;
        tally->work += weight;
        tally->work_done += weight * (view->share_done + view->job_share * search->jobs_ended);
        tally->work_found += weight * view->share_found;
    }
    const bool counts = search->is_ours || search->context->settings.shard.index == 0;
    if (counts && !view->finished && !search->subject.opening_only && view->rounds < tally->rounds)
        tally->rounds = view->rounds;
}

Tally workload_tally(Workload *workload)
{
    pthread_mutex_lock(&workload->context.mutex);
    Tally tally = {
        .has_started = workload->started_at > 0,
        .total = workload->count,
        .rounds = UINT32_MAX,
    };
    for (const Search *search = workload->newest; search; search = search->older)
        count_search(&tally, search);
    double gained_at = workload->started_at;
    for (const Goal *goal = workload->goals; goal; goal = goal->next) {
        standing_add(&tally.standing, goal->standing, 1, workload->context.kind->scoring);
        gained_at = fmax(gained_at, goal->gained_at);
    }
    pthread_mutex_unlock(&workload->context.mutex);
    tally.seconds_since_gain = tally.has_started ? clock_wall() - gained_at : 0;
    tally.left = tally.total - tally.finished - tally.open;
    tally.rounds = tally.rounds == UINT32_MAX ? 0 : tally.rounds;
    return tally;
}
