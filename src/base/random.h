// Seeded random numbers for the searches: SplitMix64, which is fast and the same everywhere.
#ifndef GM_BASE_RANDOM_H
#define GM_BASE_RANDOM_H

#include <stdint.h>

// Any state is a good seed.
typedef struct {
    uint64_t state;
} GmRandom;

static inline uint64_t gm_random_next(GmRandom *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// A seed that depends on both arguments. Chain it to derive a job's seed from its content.
static inline uint64_t gm_random_mix(uint64_t seed, uint64_t value)
{
    GmRandom random = {seed};
    random.state = gm_random_next(&random) ^ value;
    return gm_random_next(&random);
}

// From 0 to `limit` - 1.
static inline uint32_t gm_random_below(GmRandom *random, uint32_t limit)
{
    return (uint32_t)((gm_random_next(random) >> 32) * limit >> 32);
}

// In [0, 1).
static inline double gm_random_unit(GmRandom *random)
{
    return (double)(gm_random_next(random) >> 11) * 0x1p-53;
}

#endif
