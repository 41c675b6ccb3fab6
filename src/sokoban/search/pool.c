#include "sokoban/search/pool.h"

#include <string.h>

void gm_sokoban_pool_offer(Pool *pool, const Candidate *newcomer)
{
    // It has to beat its relative if there is one, or else the last of a full pool.
    uint32_t rival = 0;
    while (rival < pool->count && rival < POOL_SIZE - 1 &&
           pool->members[rival].family != newcomer->family)
        rival++;
    if (rival == pool->count)
        pool->count++;
    else if (outranks(&pool->members[rival], newcomer))
        return;

    uint32_t place = 0;
    while (place < rival && outranks(&pool->members[place], newcomer))
        place++;
    memmove(&pool->members[place + 1], &pool->members[place], (rival - place) * sizeof *newcomer);
    pool->members[place] = *newcomer;
}

const Candidate *gm_sokoban_pool_pick(const Pool *pool, GmRandom *random)
{
    const uint32_t first = gm_random_below(random, pool->count);
    const uint32_t second = gm_random_below(random, pool->count);
    return &pool->members[first < second ? first : second];
}
