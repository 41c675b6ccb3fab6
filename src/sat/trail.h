// The clause learner's clauses, and the assignment that they propagate.
//
// A variable sleeps until it has a reason to leave home, and is never decided before that. Each
// clause watches a literal that is awake or holds at home. So once the waking variables are
// assigned without a conflict, home values for the rest make a model, and the work of a search
// depends on how far it strays and not on the size of the formula.
#ifndef GM_SAT_TRAIL_H
#define GM_SAT_TRAIL_H

#include "sat/formula.h"
#include "sat/vsids.h"

// A clause is named by its offset in the pool.
typedef struct {
    uint32_t size;
    uint32_t premise_words;
    uint16_t glue; // 0 for a clause of the formula; else how many decisions it tied together
    bool used;     // in a conflict, since the clauses were last thinned out
    bool dormant;  // it rests on an assumption that the present search does not make
    // The literals, of which the first two are watched; then the set of assumptions it rests on.
    uint32_t words[];
} GmClause;

// Reasons that are no clause.
#define GM_DECIDED UINT32_MAX
#define GM_ASSUMED (UINT32_MAX - 1)

typedef struct {
    uint32_t level;
    uint32_t reason;
} GmAssignment;

typedef struct {
    GmLiteral blocker; // another literal of the clause: if it is true, there is nothing to do
    uint32_t clause;   // and a flag in the highest bit
} GmWatch;

typedef struct {
    GmWatch *items;
    uint32_t count;
    uint32_t capacity;
} GmWatches;

typedef struct {
    GmArena arena;
    GmMeter *meter;
    uint32_t variable_count;
    GmList pool;
    GmWatches *watches; // by literal
    GmWatch *spare_watches;
    uint32_t spare_count;
    GmVsids vsids;
    bool *awake;               // by variable
    int8_t *values;            // by literal: 1 true, -1 false, 0 open
    GmAssignment *assignments; // by variable
    GmLiteral *literals;       // the true ones, oldest first
    uint32_t size;
    uint32_t propagated;
    uint32_t approved; // so many have passed the theory, if there is one
    uint32_t level;
    uint32_t *level_ends; // by level below the present one: the size at its end
} GmTrail;

// False if the meter ended the job. The trail must be freed either way.
bool gm_trail_init(GmTrail *trail, uint32_t variable_count, GmMeter *meter);
void gm_trail_free(GmTrail *trail);

// Appends a clause to the pool, with room for its premises. False if memory ran out.
bool gm_trail_store(GmTrail *trail, const GmLiteral *literals, uint32_t size,
                    uint32_t premise_words);
// Makes a clause of two or more literals take part in propagation.
void gm_trail_watch(GmTrail *trail, uint32_t clause);
// Stops watching the clauses from this one on.
void gm_trail_unwatch(GmTrail *trail, uint32_t first_clause);

void gm_trail_wake(GmTrail *trail, uint32_t variable);
// Gives a variable its home value, which does better here than the value it had last.
// False if no waking variable is open.
bool gm_trail_decide(GmTrail *trail);
// False, with the clause that is violated, on a conflict.
bool gm_trail_propagate(GmTrail *trail, uint32_t *conflict);
void gm_trail_backtrack(GmTrail *trail, uint32_t level);
// Undoes level 0 too.
void gm_trail_clear(GmTrail *trail);

static inline GmClause *gm_trail_clause(const GmTrail *trail, uint32_t clause)
{
    return (GmClause *)(trail->pool.items + clause);
}

// In words of the pool.
static inline uint32_t gm_clause_length(const GmClause *clause)
{
    return (uint32_t)(sizeof *clause / sizeof *clause->words) + clause->size +
           clause->premise_words;
}

static inline void gm_trail_assign(GmTrail *trail, GmLiteral literal, uint32_t reason)
{
    trail->values[literal] = 1;
    trail->values[gm_not(literal)] = -1;
    trail->assignments[literal / 2] = (GmAssignment){trail->level, reason};
    trail->literals[trail->size++] = literal;
}

#endif
