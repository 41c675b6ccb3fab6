// One interface to the search of any puzzle. job.h says what steps, jobs and records are; each
// puzzle's header has the function that gives its GmSearchKind, and says what a subject is.
#ifndef GRIDMILL_SEARCH_H
#define GRIDMILL_SEARCH_H

#include <gridmill/buffer.h>
#include <gridmill/job.h>

#include <stdint.h>

GM_BEGIN_PUBLIC

// How good a search's best answer is, and how good any could be.
typedef struct {
    int64_t score;
    int64_t bound; // 0 unless the scores add up
} GmStanding;

typedef enum {
    GM_SCORES_ADD_UP,     // each search solves a part, and has a bound
    GM_BEST_SCORE_COUNTS, // the searches compete
    GM_NO_SCORES,
} GmScoring;

// `search` is always an object that the same kind's create() made.
typedef struct {
    GmScoring scoring;
    // Rounds before this one use no seed, so a search with another seed may reuse their records.
    uint32_t first_seeded_round;

    // Appends a name for the solver's revision. Records made under another may only be offered.
    void (*revision)(GmBuffer *name);
    // The steps in rounds 0 to `effort`.
    uint32_t (*steps)(uint32_t effort);

    // What the subject points to must outlive the search. NULL if memory ran out.
    void *(*create)(const void *subject, uint64_t seed);
    void (*destroy)(void *search);

    // True once nothing better exists.
    bool (*finished)(const void *search);
    // May be 0: the step then has nothing to do for this subject.
    uint32_t (*jobs)(const void *search, uint32_t step);
    GmJobSize (*job_size)(const void *search, uint32_t step, uint32_t job);
    GmStatus (*run)(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error);
    // A record that fails its check gives GM_BAD_INPUT and changes nothing. One whose checked
    // answer beats the search's bound refutes that bound: the answer is taken, and the bound rises.
    // Any of a step's records may be left out, at the price of leaving the seed's usual path.
    GmStatus (*fold)(void *search, const char *record, GmError *error);

    // These two need a search that has an answer.
    void (*save)(const void *search, GmBuffer *record);
    GmStanding (*standing)(const void *search);

    // The rest may be NULL.

    // Takes the answer, if it is better, from a record of any revision, and goes on from it. It
    // refutes a bound as fold() does.
    GmStatus (*offer)(void *search, const char *record, GmError *error);
    // The same for a record that another seed saved under this revision, whose bound is taken too
    // if it is lower. A record that is better in neither changes nothing.
    GmStatus (*join)(void *search, const char *record, GmError *error);
    // Gives a quick, plain answer to a search that has none.
    GmStatus (*settle)(void *search, GmError *error);
} GmSearchKind;

// Runs rounds 0 to `effort` of a search that has folded nothing yet, on the calling thread. The
// result is that of any other driver. `stop` may be NULL. After GM_STOPPED the search holds what
// every finished job found, which is no answer at all if none finished: see settle().
GmStatus gm_search_advance(const GmSearchKind *kind, void *search, uint32_t effort,
                           const GmStop *stop, GmError *error);

GM_END_PUBLIC

#endif
