#include "engine/campaign.h"

#include <search.h>
#include <stdlib.h>

struct Waiter {
    Task *task;
    struct Waiter *next;
};

uint64_t campaign_revision(const Puzzle *puzzle)
{
    GmBuffer name = {0};
    puzzle->revision(&name);
    const Key key = key_of(name.data, name.size);
    gm_buffer_free(&name);
    return key.low;
}

static bool is_shared_out(const Campaign *campaign)
{
    const Shard shard = campaign->settings.shard;
    return shard.index > 0 && shard.count > 1;
}

static int compare_keys(const void *a, const void *b)
{
    return key_compare(((const Search *)a)->key, ((const Search *)b)->key);
}

static int compare_weights(const void *left, const void *right)
{
    const Search *a = *(Search *const *)left;
    const Search *b = *(Search *const *)right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return compare_keys(a, b);
}

// Gives each search, heaviest first, to the shard with the least so far. Every shard works this
// out from the inputs alone, and so they agree without a word.
static bool choose_share(Campaign *campaign)
{
    const Shard shard = campaign->settings.shard;
    Search **searches = calloc(campaign->count + 1, sizeof(Search *));
    double *loads = calloc(shard.count, sizeof *loads);
    const bool allocated = searches && loads;
    if (allocated) {
        size_t count = 0;
        for (Search *search = campaign->newest; search; search = search->older)
            searches[count++] = search;
        qsort(searches, count, sizeof(Search *), compare_weights);
        for (size_t i = 0; i < count; i++) {
            uint32_t lightest = 0;
            for (uint32_t other = 1; other < shard.count; other++)
                lightest = loads[other] < loads[lightest] ? other : lightest;
            loads[lightest] += searches[i]->weight;
            searches[i]->is_ours = lightest + 1 == shard.index;
        }
    }
    free(searches);
    free(loads);
    return allocated;
}

static void share_out(void *context)
{
    Campaign *campaign = context;
    if (is_shared_out(campaign)) {
        GmError error;
        if (!choose_share(campaign) && gm_fail_memory(&error))
            batch_halt(campaign->batch, &error);
        for (Search *search = campaign->newest; search; search = search->older)
            search_start(search);
    }
    pthread_mutex_lock(&campaign->mutex);
    campaign->all_are_known = true;
    pthread_mutex_unlock(&campaign->mutex);
}

void campaign_init(Campaign *campaign, Batch *batch, const Puzzle *puzzle, Journal *journal,
                   const Settings *settings, uint32_t lane)
{
    *campaign = (Campaign){
        .batch = batch,
        .puzzle = puzzle,
        .journal = journal,
        .settings = *settings,
        .lane = lane,
        .share_out = {.run = share_out, .context = campaign, .label = "share", .lane = lane},
    };
    pthread_mutex_init(&campaign->mutex, NULL);
    scheduler_prepare(&batch->scheduler, &campaign->share_out);
}

static void free_search(void *search)
{
    search_free(search);
}

void campaign_free(Campaign *campaign)
{
    tdestroy(campaign->by_key, free_search);
    pthread_mutex_destroy(&campaign->mutex);
}

// Returns the search with this one's key, which is this one unless there was another already.
static Search *enlist(Campaign *campaign, Search *search)
{
    Search **place = tsearch(search, &campaign->by_key, compare_keys);
    if (place && *place == search) {
        search->older = campaign->newest;
        campaign->newest = search;
        campaign->count++;
    }
    return place ? *place : NULL;
}

Search *campaign_need(Campaign *campaign, const Subject *subject, Task *waiter)
{
    struct Waiter *link = malloc(sizeof *link);
    Search *fresh = link ? search_new(campaign, subject->key, subject->data) : NULL;
    if (!fresh) {
        free(link);
        return NULL;
    }
    fresh->weight = subject->weight;
    fresh->is_ours = campaign->settings.shard.index > 0 && !is_shared_out(campaign);

    pthread_mutex_lock(&campaign->mutex);
    Search *search = enlist(campaign, fresh);
    if (search)
        search->uses++;
    // A board may hold one shape a million times, and need only wait for it once.
    if (search && !search->has_ended && !(search->waiters && search->waiters->task == waiter)) {
        scheduler_hold(waiter);
        *link = (struct Waiter){waiter, search->waiters};
        search->waiters = link;
        link = NULL;
    }
    pthread_mutex_unlock(&campaign->mutex);

    free(link);
    if (search != fresh)
        search_free(fresh);
    else if (!is_shared_out(campaign))
        search_start(search);
    return search;
}

void campaign_show(Search *search, const SearchView *view)
{
    pthread_mutex_lock(&search->campaign->mutex);
    search->view = *view;
    pthread_mutex_unlock(&search->campaign->mutex);
}

void campaign_end(Search *search)
{
    Campaign *campaign = search->campaign;
    pthread_mutex_lock(&campaign->mutex);
    struct Waiter *waiters = search->waiters;
    search->waiters = NULL;
    search->has_ended = true;
    pthread_mutex_unlock(&campaign->mutex);

    for (struct Waiter *next; waiters; waiters = next) {
        next = waiters->next;
        scheduler_release(&campaign->batch->scheduler, waiters->task);
        free(waiters);
    }
}

Tally campaign_tally(Campaign *campaign)
{
    const Scoring scoring = campaign->puzzle->scoring;
    pthread_mutex_lock(&campaign->mutex);
    Tally tally = {
        .all_are_known = campaign->all_are_known,
        .total = campaign->count,
        .rounds = UINT32_MAX,
    };
    for (const Search *search = campaign->newest; search; search = search->older) {
        const SearchView *view = &search->view;
        tally.finished += view->finished;
        tally.open += view->complete && !view->finished;
        tally.jobs_run += view->jobs_run;
        if (view->has_result && scoring != NO_SCORE) {
            tally.has_standing = true;
            standing_add(&tally.standing, view->standing, search->uses, scoring);
        }
        if (view->is_ours) {
            const double share_done = view->share_done + view->job_share * search->jobs_ended;
            tally.work += search->weight;
            tally.work_done += search->weight * share_done;
            tally.work_found += search->weight * view->share_found;
        }
        const bool counts = view->is_ours || !is_shared_out(campaign);
        if (counts && !view->finished && view->rounds < tally.rounds)
            tally.rounds = view->rounds;
    }
    pthread_mutex_unlock(&campaign->mutex);
    tally.left = tally.total - tally.finished - tally.open;
    tally.rounds = tally.rounds == UINT32_MAX ? 0 : tally.rounds;
    return tally;
}
