// The work on one subject, the goals that it serves, and the workload that it is part of.
//
// While a step's jobs run, the puzzle's state is constant and they share it. It changes only under
// the search's own mutex, which comes before the workload's.
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/engine.h"
#include "store/journal.h"
#include "store/proofs.h"
#include "store/settings.h"

typedef struct Search Search;

// What a score earns.
typedef struct {
    int64_t target;     // the score for full marks; 0 if that is not known, and the rest is unset
    double most_points; // at the target
    double (*points)(const void *context, int64_t score);
    const void *context;
} Marking;

// An answer that searches work towards together: a board and its components, or the best of many
// competing populations.
typedef struct Goal {
    const char *name; // NULL for the only one of its stage
    Marking marking;
    Task searched; // if its `run` is set, this is queued once all its searches have ended

    // Under the workload's mutex.
    GmStanding standing;
    size_t missing; // where scores add up, the searches that have none yet
    bool is_certified;
    int64_t certified_bound;
    double gained_at; // on clock_wall(), when this run last gained, in score or bound; or 0
    struct Goal *next;

    atomic_bool is_reached;    // it has full marks
    atomic_size_t changes;     // rises whenever its answer may have changed
    atomic_size_t checks;      // rises whenever the checker has accepted something of it
    atomic_bool lacked_memory; // one of its searches ended early for that
} Goal;

// One stage's searches: one for each distinct subject, however many goals need it.
typedef struct {
    Engine *engine;
    const char *name;
    const char *subjects; // what they work on, in the plural
    const GmSearchKind *kind;
    Journal *journal; // NULL if nothing is stored
    Settings settings;
    uint32_t lane;
    // Optional: is called whenever a search has ended. With it, a search is done only after
    // search_accept().
    void (*prove)(Search *search);
    Proofs *proofs;  // for that function's use
    bool proves_all; // also the bounds that stay open, and whatever the time

    // The job that starts first is the most urgent. If a time limit never let it end, no number of
    // runs would get past it; so after one such run, the next lets it overrun, and proofs too.
    bool may_overrun;
    atomic_bool first_job_has_begun;
    atomic_bool first_job_was_timely;
    atomic_bool has_cut_a_proof;
    atomic_bool has_proved;
    atomic_size_t proving; // searches whose proofs are being made or checked

    atomic_bool has_warned; // of a result that was dropped
    Task compaction;
    atomic_bool is_compacting;

    pthread_mutex_t mutex; // guards the rest, the goals, and each search's view and marks
    void *by_key;          // a tsearch() tree
    Search *newest;
    size_t count;
    Goal *goals;
    double started_at; // on clock_wall(); 0 until then, and while it is, the counts may rise
    // Of this run's jobs: how many, how long they were to take, and the CPU time that they took.
    size_t jobs_run;
    double seconds_planned;
    double seconds_spent;
} Workload;

typedef struct {
    Key key;          // of its content
    const void *data; // for the kind's create(); it must outlive the search
    double seconds;   // a guess at what effort 1 takes, for sharing out and for the time left
    bool ends_early;  // after `last_round`, whatever the effort
    uint32_t last_round;
    bool collects; // it has no jobs, and takes the best answer in the journal, of any subject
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
    bool finished; // by its own word, nothing better exists
    bool accepted; // by the checker's too
    bool complete; // finished, or searched as far as was asked
    bool is_over;  // it has no more jobs to come
    GmStanding standing;
    uint32_t rounds;     // complete ones, not counting round 0
    double seconds;      // of CPU time
    double seconds_left; // as planned
} SearchView;

typedef struct {
    Task task;
    Search *search;
    uint32_t index;
    const char *record; // NULL until there is one; in `text`, or in the journal
    GmBuffer text;
    uint64_t microseconds;
    bool runs_alone; // after memory ran out beside others
    bool is_previewed;
} Job;

// An answer that does not come from the search's own steps.
typedef struct {
    char *record; // NULL for none
    int64_t score;
} Offer;

typedef struct Use {
    Goal *goal;
    size_t times;
    struct Use *next;
} Use;

struct Search {
    // Constant once the workload has started.
    Subject subject;
    Workload *workload;
    Use *uses;
    Search *older;
    bool is_ours; // else it runs no jobs here

    pthread_mutex_t mutex; // guards this part
    void *state;
    void *preview; // NULL, or a copy of it that has taken some jobs of the current step
    bool has_result;
    bool is_resumed;
    uint32_t step;  // the next
    uint32_t round; // that it belongs to
    uint64_t microseconds;
    uint64_t folding_microseconds; // for each job of the last step
    RecordSpan records;            // all that the journal had on the subject
    const Record *resumed;         // the one of them that it goes on from, or NULL
    const Record *joined;          // the one that its bound is from, if it has taken no step since
    int64_t false_bound;           // no stored bound up to this one is believed; -1 at first
    uint32_t restarts;             // in this run, after a false bound
    Offer given;                   // by the user, to go on from
    Offer kept;                    // only to be published
    Job *jobs;                     // of the current step
    uint32_t job_count;
    double later_seconds; // planned for the steps after it
    Task chore;
    void *proof;      // the puzzle's own, from malloc()
    bool holds_goals; // their `searched` tasks

    // Under the workload's mutex.
    SearchView view;
    GmBuffer marks; // an array of Mark, by rising step, thinned out as the journal is
};

// Counts one search's standing, `times` over, into that of a group. `times` may be negative.
void standing_add(GmStanding *group, GmStanding one, int64_t times, GmScoring scoring);

// The bound that is published: a certificate may prove more than the searches do. Needs the
// workload's mutex.
int64_t goal_bound(const Goal *goal);

SearchView search_view(Search *search);
// Counting its offers too; -1 if it has no answer.
int64_t search_best_score(Search *search);

// Journals an answer from a file, as RECORD_GIVEN or RECORD_KEPT, if it is the best known.
// `record` is what the kind saves for it, and `score` has been checked.
GmStatus search_propose(Search *search, RecordKind kind, const char *record, int64_t score,
                        GmError *error);

// Shows `look` the best that is known: the state itself, or a copy that has also taken the offers
// and the jobs that have ended so far. The search must have a result.
typedef void Look(const void *state, bool is_kept, void *context);
GmStatus search_look(Search *search, Look *look, void *context, GmError *error);
// Appends the record that stands for its bound, and returns that bound.
int64_t search_claim(Search *search, GmBuffer *record);

// The checker has confirmed that nothing beats its score.
void search_accept(Search *search);

// The rest is for the engine. All but the first two need the search's mutex.

// NULL if memory ran out.
Search *search_new(Workload *workload, const Subject *subject);
void search_free(Search *search);

bool search_is_finished(const Search *search);
// False once every goal that uses it has reached its target, if the run is to stop there.
bool search_is_wanted(const Search *search);
// The last round that it is to take.
uint32_t search_last_round(const Search *search);
uint64_t search_seed_of_round(const Search *search, uint32_t round);
void search_move_to(Search *search, uint32_t step);
// Folds the jobs that have ended into the preview.
void search_preview(Search *search);
// Makes its progress known, to its goals too. `is_own_work` tells a gain from what was only found.
void search_show(Search *search, bool is_own_work);
void search_add_mark(Search *search, const Record *state);
// Blames its goals for a GM_NO_MEMORY. Returns whether the status is GM_OK.
bool search_note(Search *search, GmStatus status);
// A record of the current step, without its result.
Record search_blank_record(const Search *search, RecordKind kind);
bool search_journal(Search *search, const Record *record);
// Journals all that the state holds, as `record`, whose standing it fills in.
bool search_journal_state(Search *search, Record *record);
// Takes an offer's place if it is better. False if memory ran out.
bool offer_improve(Offer *offer, const char *record, int64_t score);
// A copy of one of its states, for the kind's destroy(); NULL if memory ran out.
void *search_copy_state(const Search *search, const void *state);

#endif
