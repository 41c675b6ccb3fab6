// All that the engine knows of a puzzle: how to drive one of its searches. <gridmill/job.h> says
// what steps, jobs and records are. `state` is the puzzle's own search object.
#ifndef ENGINE_PUZZLE_H
#define ENGINE_PUZZLE_H

#include "store/record.h"

#include <gridmill/job.h>

typedef enum {
    SCORES_ADD_UP,     // each search solves a part, and has a bound
    BEST_SCORE_COUNTS, // the searches compete
    NO_SCORE,
} Scoring;

// Counts one search's standing, `times` over, into that of a group.
static inline void standing_add(Standing *group, Standing one, size_t times, Scoring scoring)
{
    if (scoring == SCORES_ADD_UP) {
        group->score += one.score * (int64_t)times;
        group->bound += one.bound * (int64_t)times;
    } else if (one.score > group->score) {
        group->score = one.score;
    }
}

typedef struct {
    const char *name;
    const char *subjects; // what its searches work on, in the plural
    Scoring scoring;
    // Rounds before this one use no seed, so a run with another seed reuses them.
    uint32_t first_seeded_round;

    void (*revision)(GmBuffer *name);
    // The steps in rounds 0 to `effort`.
    uint32_t (*steps)(uint32_t effort);

    // NULL if memory ran out.
    void *(*create)(const void *subject, uint64_t seed);
    void (*destroy)(void *state);

    bool (*finished)(const void *state);
    uint32_t (*jobs)(const void *state, uint32_t step);
    GmJobSize (*job_size)(const void *state, uint32_t step, uint32_t job);
    GmStatus (*run)(const void *state, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error);
    GmStatus (*fold)(void *state, const char *record, GmError *error);
    void (*save)(const void *state, GmBuffer *record);
    Standing (*standing)(const void *state);

    // Optional. Shows a search that has ended a record of another revision, as a candidate.
    void (*offer)(void *state, const char *record);
    // Optional. Gives a quick answer to a search that time ran out on before it had any. Without
    // it, round 0 ignores the time limit, and so must be short.
    GmStatus (*settle)(void *state, GmError *error);
} Puzzle;

#endif
