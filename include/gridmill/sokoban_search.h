// Bigger Sokoban: the search for a grid with a long shortest solution. Each population is an
// independent search that never finishes; job.h says how to drive it.
#ifndef GRIDMILL_SOKOBAN_SEARCH_H
#define GRIDMILL_SOKOBAN_SEARCH_H

#include <gridmill/job.h>
#include <gridmill/search.h>
#include <gridmill/sokoban.h>

GM_BEGIN_PUBLIC

// Runs rounds 0 to `effort` of every population that starts from nothing, on the calling thread,
// and gives the best grid and its moves. `stop` may be NULL. After GM_STOPPED they are the best so
// far, or the moves are 0.
GmStatus gm_sokoban_design(uint64_t seed, uint32_t effort, const GmStop *stop, GmSokobanGrid *grid,
                           uint32_t *moves, GmError *error);

// How many populations start from nothing.
enum { GM_SOKOBAN_POPULATIONS = 128 };

// What a population starts from.
typedef struct {
    const GmSokobanGrid *grid; // NULL: from nothing
    uint32_t index;            // which of those that start from nothing
} GmSokobanFounder;

// Its subject is a GmSokobanFounder. The score of a population that has no grid yet is 0. fold()
// believes a record's count of moves, and offer() counts them again. A population that starts from
// a grid has just that grid after round 0.
const GmSearchKind *gm_sokoban_search_kind(void);

// The best grid in a record of any revision, and the count it claims. False if it holds none.
bool gm_sokoban_record_best(const char *record, GmSokobanGrid *grid, uint32_t *moves);

GM_END_PUBLIC

#endif
