// Takes one subject through its steps: resumes it from the journal, queues each step's jobs, folds
// their records in job order, and journals the result.
//
//            +--> job 0 --+
//     plan --+--> job 1 --+--> fold --> plan --> ... --> end
//            +--> job 2 --+
//
// While jobs run, the puzzle's state is constant and they share it; at all other times one task
// owns the search. A job that was stopped leaves no record, and a step that lacks one leaves no
// state, so the journal only ever holds what an undisturbed run would have computed.
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/puzzle.h"
#include "engine/task.h"

typedef struct Campaign Campaign;

// A point on the way of a search.
typedef struct {
    uint32_t step;
    double seconds; // of CPU time up to the end of that step
    Standing standing;
} Mark;

// What others may know of a search.
typedef struct {
    bool is_ours;
    bool has_result;
    bool finished; // nothing better exists
    bool complete; // finished, or searched as far as the effort asks
    Standing standing;
    uint32_t rounds;    // complete ones, not counting round 0
    double share_done;  // of its steps, from 0 to 1
    double share_found; // the same, when this run began
    double job_share;   // what each job of the current step adds to it
    size_t jobs_run;    // by this run
} SearchView;

typedef struct Search {
    Key key;
    Campaign *campaign;
    double weight;
    bool is_ours; // else another shard runs its jobs

    // Owned by the search's tasks. Constant, and free to read, once it has ended.
    void *state;
    bool has_result;
    uint32_t step;  // the next
    uint32_t round; // that it belongs to
    uint64_t microseconds;
    GmBuffer marks;        // an array of Mark, by rising step
    const Record *records; // all that the journal had on the subject
    size_t record_count;
    struct Job *jobs;
    uint32_t job_count;
    size_t jobs_run;
    double share_found;
    Task fold;

    atomic_uint jobs_ended; // of the current step, so that progress shows within it

    // Shared, under the campaign's mutex.
    SearchView view; // also constant once it has ended
    size_t uses;
    bool has_ended;
    struct Waiter *waiters;
    struct Search *older;
} Search;

// NULL if memory ran out.
Search *search_new(Campaign *campaign, Key key, const void *subject);
void search_free(Search *search);
void search_start(Search *search);

// The rest is for a search that has ended.

// Whether its result may go into an answer: it is complete, or the best so far of a search that
// nobody else will finish.
bool search_is_usable(const Search *search);

// The lowest bound that this revision ever journalled for the subject, at any seed and effort.
int64_t search_best_bound(const Search *search);

#endif
