// The constants are those of Matsumoto and Nishimura's definition, with its seeding of 2002.
#include "azul/model/twister.h"

enum { WORDS = GM_TWISTER_WORDS, MIDDLE_DISTANCE = 397 };

#define TOP_BIT UINT32_C(0x80000000)

static uint32_t scramble(uint32_t word, uint32_t multiplier)
{
    return (word ^ word >> 30) * multiplier;
}

// Seeding goes round words 1 to 623, and word 0 stands in for the last.
static uint32_t step_round(uint32_t *words, uint32_t index)
{
    if (index + 1 < WORDS)
        return index + 1;
    words[0] = words[WORDS - 1];
    return 1;
}

void gm_twister_seed(GmTwister *twister, uint64_t seed)
{
    uint32_t *words = twister->words;
    words[0] = 19650218;
    for (uint32_t i = 1; i < WORDS; i++)
        words[i] = scramble(words[i - 1], 1812433253) + i;

    // Python's key is the seed in as few 32-bit words as it needs, lowest first.
    const uint32_t key[] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    const uint32_t key_length = key[1] ? 2 : 1;
    uint32_t at = 1;
    for (uint32_t i = 0; i < WORDS; i++, at = step_round(words, at)) {
        const uint32_t part = i % key_length;
        words[at] = (words[at] ^ scramble(words[at - 1], 1664525)) + key[part] + part;
    }
    for (uint32_t i = 1; i < WORDS; i++, at = step_round(words, at))
        words[at] = (words[at] ^ scramble(words[at - 1], 1566083941)) - at;
    words[0] = TOP_BIT;
    twister->next = 0;
}

static uint32_t draw(GmTwister *twister)
{
    uint32_t *words = twister->words;
    const size_t at = twister->next;
    twister->next = (at + 1) % WORDS;

    const uint32_t spliced = (words[at] & TOP_BIT) | (words[twister->next] & ~TOP_BIT);
    uint32_t bits = words[(at + MIDDLE_DISTANCE) % WORDS] ^ spliced >> 1;
    bits ^= (spliced & 1) * UINT32_C(0x9908b0df);
    words[at] = bits;

    bits ^= bits >> 11;
    bits ^= bits << 7 & UINT32_C(0x9d2c5680);
    bits ^= bits << 15 & UINT32_C(0xefc60000);
    return bits ^ bits >> 18;
}

double gm_twister_random(GmTwister *twister)
{
    const uint64_t high = draw(twister) >> 5;
    const uint64_t low = draw(twister) >> 6;
    return (double)(high << 26 | low) * 0x1p-53;
}

double gm_twister_uniform(GmTwister *twister, double low, double high)
{
    return low + (high - low) * gm_twister_random(twister);
}
