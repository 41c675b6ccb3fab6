// The random draws that the steps of the search share.
#ifndef GM_SOKOBAN_CHANCE_H
#define GM_SOKOBAN_CHANCE_H

#include "base/random.h"

#include <stdbool.h>

// Whole numbers from `low` to `high`, both included.
typedef struct {
    int32_t low;
    int32_t high;
} Range;

static inline int32_t random_in(GmRandom *random, Range range)
{
    return range.low + (int32_t)gm_random_below(random, (uint32_t)(range.high - range.low + 1));
}

static inline bool happens(GmRandom *random, uint32_t percent)
{
    return gm_random_below(random, 100) < percent;
}

// The loss that annealing accepts this time: each further `temperature` is half as likely. It needs
// no exp() or log(), whose last digits differ between processors.
static inline double tolerated_loss(GmRandom *random, double temperature)
{
    const int halvings = __builtin_clzll(gm_random_next(random) | 1);
    return temperature * (halvings + gm_random_unit(random));
}

#endif
