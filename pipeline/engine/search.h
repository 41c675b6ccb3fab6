// The work on one subject, and what others may see of it. resume.h takes it up from the journal,
// and steps.h drives it.
//
// While a step's jobs run, the puzzle's state is constant and they share it. It changes only under
// the search's own mutex, which comes before the context's.
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/batch.h"
#include "engine/goal.h"
#include "store/journal.h"
#include "store/settings.h"

// What the searches of one stage share.
typedef struct {
    Batch *batch;
    const char *name;
    const GmSearchKind *kind;
    Journal *journal; // NULL if nothing is stored
    Settings settings;
    uint32_t lane;

    // The job that starts first is the most urgent. If a time limit never let it end, no number of
    // runs would get past it; so after one such run, the next lets it overrun.
    bool first_job_may_overrun;
    atomic_bool first_job_has_begun;
    atomic_bool first_job_was_timely;

    pthread_mutex_t mutex; // guards the goals, and each search's view and marks
} SearchContext;

typedef struct {
    Key key;          // of its content
    const void *data; // for the kind's create(); it must outlive the search
    double weight;    // its expected work, in any unit, for sharing out and for the time left
    bool opening_only;
} Subject;

// A point on the way of a search.
typedef struct {
    uint32_t round;
    uint32_t step;
    double seconds; // of CPU time up to the end of that step
    GmStanding standing;
} Mark;

typedef struct {
    bool has_result;
    bool finished; // nothing better exists
    bool complete; // finished, or searched as far as was asked
    GmStanding standing;
    double seconds;     // of CPU time
    uint32_t rounds;    // complete ones, not counting round 0
    double share_done;  // of its work, from 0 to 1
    double share_found; // the same, when this run began
    double job_share;   // what each job of the current step adds to it
    size_t jobs_run;    // by this run
} SearchView;

typedef struct Search Search;

typedef struct {
    Task task;
    Search *search;
    uint32_t index;
    const char *_Atomic record; // NULL until there is one; in `text`, or in the journal
    GmBuffer text;
    uint64_t microseconds;
    bool runs_alone; // after memory ran out beside others
} Job;

// An answer that does not come from the search's own steps.
typedef struct {
    char *record; // NULL for none
    int64_t score;
} Candidate;

typedef struct Use {
    Goal *goal;
    size_t times;
    struct Use *next;
} Use;

struct Search {
    // Constant once the workload has started.
    Subject subject;
    SearchContext *context;
    Use *uses;
    Search *older;
    bool is_ours; // else another shard runs its jobs

    pthread_mutex_t mutex; // guards this part
    void *state;
    bool has_result;
    bool is_resumed;
    bool was_refuted; // in this run
    uint32_t step;    // the next
    uint32_t round;   // that it belongs to
    uint64_t microseconds;
    RecordSpan records;    // all that the journal had on the subject
    const Record *resumed; // the one of them that it goes on from, or NULL
    Candidate given;       // by the user, to go on from
    Candidate kept;        // only to be published
    Job *jobs;             // of the current step
    uint32_t job_count;
    size_t jobs_run;
    double share_found;
    Task chore;

    atomic_uint jobs_ended; // of the current step, so that progress shows within it

    // Under the context's mutex.
    SearchView view;
    GmBuffer marks; // an array of Mark, by rising step, thinned out as the journal is
};

// NULL if memory ran out.
Search *search_new(SearchContext *context, const Subject *subject);
void search_free(Search *search);

SearchView search_view(Search *search);
// Whether its result may go into an answer: it is complete, or the best so far of a search that
// nobody else will finish.
bool search_is_usable(Search *search);

// Journals an answer from a file, as RECORD_GIVEN or RECORD_KEPT, if it is the best known.
// `record` is what the kind saves for it, and `score` has been checked.
GmStatus search_propose(Search *search, RecordKind kind, const char *record, int64_t score,
                        GmError *error);
// The score of the best that is known, or -1 if nothing is.
int64_t search_best_score(Search *search);

// Shows `look` the best that is known: the state itself, or a copy that has also taken the
// candidates and the jobs that have ended so far. The search must have a result.
typedef void Look(const void *state, bool is_kept, void *context);
GmStatus search_look(Search *search, Look *look, void *context, GmError *error);

// The rest is for the engine, and needs the search's mutex.

bool search_is_finished(const Search *search);
// False once every goal that uses it has reached its target, if the run is to stop there.
bool search_is_wanted(const Search *search);
// The steps that it is to take in all.
uint32_t search_step_limit(const Search *search);
uint64_t search_seed_of_round(const Search *search, uint32_t round);
void search_move_to(Search *search, uint32_t step);
// Makes its progress known, to its goals too.
void search_show(Search *search);
void search_add_mark(Search *search, const Record *state);
// Blames its goals for a GM_NO_MEMORY. Returns whether the status is GM_OK.
bool search_note(Search *search, GmStatus status);
// A record of the current step, without its result.
Record search_blank_record(const Search *search, RecordKind kind);
bool search_journal(Search *search, const Record *record);
// Journals all that the state holds, as `record`, whose standing it fills in.
bool search_journal_state(Search *search, Record *record);
// Takes a candidate's place if it is better. False if memory ran out.
bool candidate_improve(Candidate *candidate, const char *record, int64_t score);
// A copy of the state, for the kind's destroy(); NULL if memory ran out.
void *search_copy_state(const Search *search);

#endif
