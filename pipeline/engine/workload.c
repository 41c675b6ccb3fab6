#include "engine/workload.h"

#include "os/clock.h"

#include <search.h>
#include <stdlib.h>

// A stage with full marks keeps its whole share of the time for this long after a gain, and else
// gets this much for each second of another's.
static const double PATIENCE_SECONDS = 30;
static const double IDLE_WEIGHT = 0.08;

uint64_t revision_of(const GmSearchKind *kind)
{
    GmBuffer name = {0};
    kind->revision(&name);
    const uint64_t revision = key_of_text(small_text(&name)).low;
    gm_buffer_free(&name);
    return revision;
}

void workload_init(Workload *workload)
{
    pthread_mutex_init(&workload->mutex, NULL);
}

static void free_search(void *search)
{
    search_free(search);
}

void workload_free(Workload *workload)
{
    tdestroy(workload->by_key, free_search);
    pthread_mutex_destroy(&workload->mutex);
}

void workload_add_goal(Workload *workload, Goal *goal)
{
    pthread_mutex_lock(&workload->mutex);
    goal->next = workload->goals;
    workload->goals = goal;
    pthread_mutex_unlock(&workload->mutex);
}

// A subject starts with its key, and a search with its subject.
static int compare_keys(const void *a, const void *b)
{
    return key_compare(*(const Key *)a, *(const Key *)b);
}

Search *workload_find(Workload *workload, Key key)
{
    pthread_mutex_lock(&workload->mutex);
    Search **place = tfind(&key, &workload->by_key, compare_keys);
    pthread_mutex_unlock(&workload->mutex);
    return place ? *place : NULL;
}

static Search *find_or_make(Workload *workload, const Subject *subject)
{
    Search **place = tfind(subject, &workload->by_key, compare_keys);
    if (place)
        return *place;
    Search *search = search_new(workload, subject);
    if (search && !tsearch(search, &workload->by_key, compare_keys)) {
        search_free(search);
        return NULL;
    }
    if (search) {
        search->older = workload->newest;
        workload->newest = search;
        workload->count++;
    }
    return search;
}

Search *workload_need(Workload *workload, const Subject *subject, Goal *goal)
{
    // Nothing may fail once the search is listed, or it would have no use.
    Use *use = malloc(sizeof *use);
    pthread_mutex_lock(&workload->mutex);
    Search *search = use ? find_or_make(workload, subject) : NULL;
    // A board may hold one shape a million times, and needs only one Use of it.
    if (search && (!search->uses || search->uses->goal != goal)) {
        *use = (Use){.goal = goal, .next = search->uses};
        search->uses = use;
        use = NULL;
    }
    if (search) {
        search->uses->times++;
        goal->missing += workload->kind->scoring == GM_SCORES_ADD_UP;
    }
    pthread_mutex_unlock(&workload->mutex);
    free(use);
    return search;
}

double workload_seconds(const Workload *workload)
{
    // In whole microseconds, so that the order of the searches cannot change the sum.
    uint64_t microseconds = 0;
    for (const Search *search = workload->newest; search; search = search->older)
        microseconds += (uint64_t)(search->subject.seconds * 1e6);
    return (double)microseconds / 1e6;
}

static int compare_work(const void *left, const void *right)
{
    const Search *a = *(Search *const *)left;
    const Search *b = *(Search *const *)right;
    if (a->subject.seconds != b->subject.seconds)
        return a->subject.seconds > b->subject.seconds ? -1 : 1;
    return compare_keys(a, b);
}

// Gives each search, heaviest first, to the shard with the least so far. Every shard works this
// out from the inputs alone, and so they agree without a word.
void workload_share_out(Workload *workload)
{
    const Shard shard = workload->settings.shard;
    Search **searches = allocate(workload->count, sizeof(Search *));
    double *loads = allocate(shard.count, sizeof *loads);
    size_t count = 0;
    for (Search *search = workload->newest; search; search = search->older)
        searches[count++] = search;
    if (shard.count > 1)
        qsort(searches, count, sizeof(Search *), compare_work);
    pthread_mutex_lock(&workload->mutex);
    for (size_t i = 0; i < count; i++) {
        uint32_t lightest = 0;
        for (uint32_t other = 1; other < shard.count; other++)
            lightest = loads[other] < loads[lightest] ? other : lightest;
        loads[lightest] += searches[i]->subject.seconds;
        searches[i]->is_ours =
            workload->settings.mode == MODE_SEARCH && lightest + 1 == shard.index;
    }
    workload->started_at = clock_wall();
    pthread_mutex_unlock(&workload->mutex);
    free(searches);
    free(loads);
}

static void compact(void *context)
{
    Workload *workload = context;
    GmError error;
    // Without the memory for it, the journal only stays longer.
    if (!engine_is_interrupted(workload->engine) &&
        journal_compact(workload->journal, &error) == GM_IO_FAILURE)
        engine_halt(workload->engine, &error);
    workload->is_compacting = false;
}

GmStatus workload_save(Workload *workload, GmError *error)
{
    GmStatus status = journal_flush(workload->journal, error);
    if (status == GM_OK)
        status = proofs_flush(workload->proofs, error);
    const size_t bytes = workload->is_compacting ? 0 : journal_compaction_due(workload->journal);
    if (bytes > 0 && !atomic_exchange(&workload->is_compacting, true)) {
        workload->compaction =
            (Task){compact, workload, "compact", workload->lane, .size.bytes = bytes};
        scheduler_submit(&workload->engine->scheduler, &workload->compaction);
    }
    return status;
}

// Where scores add up, a lower bound is worth having even at full marks.
void workload_weigh(Workload *workload)
{
    bool is_idle =
        workload->engine->time_limit > 0 && workload->kind->scoring == GM_BEST_SCORE_COUNTS;
    pthread_mutex_lock(&workload->mutex);
    for (const Goal *goal = workload->goals; goal && is_idle; goal = goal->next)
        is_idle = goal->is_reached &&
                  (goal->gained_at == 0 || clock_wall() > goal->gained_at + PATIENCE_SECONDS);
    pthread_mutex_unlock(&workload->mutex);
    scheduler_weigh_lane(&workload->engine->scheduler, workload->lane, is_idle ? IDLE_WEIGHT : 1);
}

static bool proofs_must_stop(void *context)
{
    Workload *workload = context;
    const bool is_late = !workload->proves_all && !workload->may_overrun &&
                         engine_seconds_left(workload->engine) <= 0;
    if (is_late)
        workload->has_cut_a_proof = true;
    return is_late || engine_is_interrupted(workload->engine);
}

GmStop workload_stop_for_proofs(Workload *workload)
{
    return (GmStop){proofs_must_stop, workload};
}

bool workload_is_starved(const Workload *workload)
{
    return workload->engine->time_limit > 0 && !workload->first_job_was_timely &&
           (workload->first_job_has_begun || (workload->has_cut_a_proof && !workload->has_proved));
}
