// The candidates that a population keeps.
#ifndef GM_SOKOBAN_POOL_H
#define GM_SOKOBAN_POOL_H

#include "sokoban/search/route.h"

enum { POOL_SIZE = 8 };

// A sketch has had a fraction of a second's refining, and would never outrank a grid that has had
// minutes. So routes compete among themselves, by the counts of their sketches.
enum { ELITE, SKETCHES, POOLS };

// A finished grid.
typedef struct {
    uint32_t moves;  // exact
    uint32_t family; // shared by all that descend from one sketch or starting grid
    GmSokobanGrid grid;
    uint32_t era; // of a sketch; 0 in the elite
    Route route;  // of a sketch
} Candidate;

// Best first, and one of a family.
typedef struct {
    uint32_t count;
    Candidate members[POOL_SIZE];
} Pool;

static inline bool outranks(const Candidate *a, const Candidate *b)
{
    return a->era != b->era ? a->era > b->era : a->moves > b->moves;
}

// A newcomer goes before its equals, so that the search drifts along a plateau.
void gm_sokoban_pool_offer(Pool *pool, const Candidate *newcomer);

// A random member of a pool that is not empty. The better ones are more likely.
const Candidate *gm_sokoban_pool_pick(const Pool *pool, GmRandom *random);

#endif
