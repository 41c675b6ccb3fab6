// An answer that searches work towards together, and how it stands: a board and its components, or
// the best of many competing populations.
#ifndef ENGINE_GOAL_H
#define ENGINE_GOAL_H

#include <gridmill/search.h>

#include <stdatomic.h>

// What a score earns.
typedef struct {
    int64_t target;     // the score for full marks; 0 if that is not known, and the rest is unset
    double most_points; // at the target
    double (*points)(const void *context, int64_t score);
    const void *context;
} Marking;

typedef struct Goal {
    const char *name; // NULL for the only one of its stage
    Marking marking;

    // Under the mutex of its searches' context.
    GmStanding standing;
    size_t missing;   // where scores add up, the searches that have none yet
    double gained_at; // on clock_wall(), when this run last raised the score; 0 if it has not
    struct Goal *next;

    atomic_bool is_reached;    // it has full marks
    atomic_size_t job_count;   // of those that have ended, so that it shows when there is news
    atomic_bool lacked_memory; // one of its searches ended early for that
} Goal;

// Counts one search's standing, `times` over, into that of a group. `times` may be negative.
static inline void standing_add(GmStanding *group, GmStanding one, int64_t times, GmScoring scoring)
{
    if (scoring == GM_SCORES_ADD_UP) {
        group->score += one.score * times;
        group->bound += one.bound * times;
    } else if (one.score > group->score) {
        group->score = one.score;
    }
}

static inline bool goal_can_earn(const Goal *goal)
{
    return goal->marking.target > 0 && !goal->is_reached;
}

static inline void goal_check_target(Goal *goal)
{
    goal->is_reached = goal->marking.target > 0 && goal->missing == 0 &&
                       goal->standing.score >= goal->marking.target;
}

#endif
