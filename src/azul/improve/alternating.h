// One step of the walk: a best-first search for an alternating path, on the links' prices.
//
//     a . . . s    The first line's start moves from a to s, and the start of the line across
//             .    follows from b. That line leaves a partner behind, which looks for another in
//     c . . . b    its turn, at c. The path gains a pair if it ends at a line that has no partner.
#ifndef GM_AZUL_IMPROVE_ALTERNATING_H
#define GM_AZUL_IMPROVE_ALTERNATING_H

#include "azul/improve/pairing.h"

enum { GM_MAX_EXPANSIONS = 64, GM_MAX_FRONTIER = 256, GM_NOISE_SIZE = 1024 };

// How a path reaches a line, which it leaves without a partner.
typedef struct {
    int32_t cost;
    uint32_t parent; // the line that took the partner, or GM_NONE at the head of the path
    uint32_t slot;   // the parent's new start
    uint32_t search; // the label is void unless this is the present one
} GmLabel;

typedef struct {
    GmPairing *pairing;
    GmRandom *random;
    GmLabel *labels;                   // by line
    int64_t frontier[GM_MAX_FRONTIER]; // each a cost and a line
    uint32_t frontier_size;
    uint32_t search;
    int32_t noise[GM_NOISE_SIZE];
    uint32_t next_noise;
} GmPathFinder;

// Check the arena afterwards.
void gm_paths_init(GmPathFinder *finder, GmPairing *pairing, GmRandom *random, GmArena *arena);

// Looks along at most so many lines for paths from this one, and follows the cheapest after noise.
void gm_paths_step(GmPathFinder *finder, uint32_t line, uint32_t expansions);

#endif
