// The Mersenne Twister MT19937, seeded and drawn from exactly as Python's random.Random does it.
#ifndef GM_AZUL_MODEL_TWISTER_H
#define GM_AZUL_MODEL_TWISTER_H

#include <stddef.h>
#include <stdint.h>

enum { GM_TWISTER_WORDS = 624 };

typedef struct {
    uint32_t words[GM_TWISTER_WORDS];
    size_t next; // the oldest word, which the next draw replaces
} GmTwister;

// random.Random(seed)
void gm_twister_seed(GmTwister *twister, uint64_t seed);
// random()
double gm_twister_random(GmTwister *twister);
// uniform(low, high)
double gm_twister_uniform(GmTwister *twister, double low, double high);

#endif
