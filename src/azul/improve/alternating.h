// One step of the walk: a best-first search for an alternating path, on the links' prices.
//
//     a . . . s    The first line's start moves from a to s, and the start of the line across
//             .    follows from b. That line leaves a partner behind, which looks for another in
//     c . . . b    its turn, at c. The path gains a pair if it ends at a line that has no partner.
#ifndef GM_AZUL_IMPROVE_ALTERNATING_H
#define GM_AZUL_IMPROVE_ALTERNATING_H

#include "azul/improve/frontier.h"
#include "azul/improve/pairing.h"

enum { GM_MAX_EXPANSIONS = 64, GM_NOISE_SIZE = 1024 };

// How a path reaches a line, which it leaves without a partner.
typedef struct {
    int64_t rank;  // the path's cost, less so much for each search that older labels never win
    uint32_t slot; // the new start of the line that took the partner; GM_NONE for the first line
} GmLabel;

typedef struct {
    GmPairing *pairing;
    GmRandom *random;
    GmLabel *labels; // by line, and one that no path can beat
    GmFrontier frontier;
    int64_t base_rank; // of a path of cost 0, in the present search
    int32_t noise[GM_NOISE_SIZE];
} GmPathFinder;

// Check the arena afterwards.
void gm_paths_init(GmPathFinder *finder, GmPairing *pairing, GmRandom *random, GmArena *arena);

// Looks along at most so many lines for paths from this one, and follows the cheapest after noise.
// The pair that the step may gain or give up has this value, in the unit of the cycles' weights.
void gm_paths_step(GmPathFinder *finder, uint32_t line, uint32_t expansions, int32_t pair_value);

#endif
