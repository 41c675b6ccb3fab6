// One stage's searches: one for each distinct subject, however many inputs hold it.
#ifndef ENGINE_CAMPAIGN_H
#define ENGINE_CAMPAIGN_H

#include "engine/batch.h"
#include "engine/search.h"
#include "store/journal.h"
#include "store/settings.h"

struct Campaign {
    Batch *batch;
    const Puzzle *puzzle;
    Journal *journal; // NULL if nothing is stored
    Settings settings;
    uint32_t lane;

    // Whoever may still need a search holds this task. A shard must know all the searches before
    // it can tell which are its own; the task then starts them.
    Task share_out;

    pthread_mutex_t mutex; // guards the rest, and the shared part of each search
    void *by_key;          // a tsearch() tree
    Search *newest;
    size_t count;
    bool all_are_known;
};

// The solver's revision, as records and settings name it.
uint64_t campaign_revision(const Puzzle *puzzle);

// Leaves one hold on `share_out` to the caller.
void campaign_init(Campaign *campaign, Batch *batch, const Puzzle *puzzle, Journal *journal,
                   const Settings *settings, uint32_t lane);
void campaign_free(Campaign *campaign);

typedef struct {
    Key key;          // of its content
    const void *data; // for the puzzle's create()
    double weight;    // its expected work, in any unit, for sharing out and for the time left
} Subject;

// The search for a subject, new or shared; NULL if memory ran out. `waiter` must be held, and
// stays held until the search has ended.
Search *campaign_need(Campaign *campaign, const Subject *subject, Task *waiter);

// For the search itself: makes its progress known, and its end, which releases its waiters.
void campaign_show(Search *search, const SearchView *view);
void campaign_end(Search *search);

typedef struct {
    bool all_are_known; // until then the counts may rise
    size_t total;
    size_t finished; // nothing better exists
    size_t open;     // searched as far as was asked, without that
    size_t left;
    bool has_standing;
    Standing standing;
    uint32_t rounds;   // complete in every unfinished search
    double work;       // in the subjects' weights
    double work_done;  // by this run and by earlier ones
    double work_found; // by earlier ones
    size_t jobs_run;
} Tally;

Tally campaign_tally(Campaign *campaign);

#endif
