// The lines that a search for paths has reached, in buckets by how much it wants them. Adding and
// taking are a few instructions each, with no branch to guess.
#ifndef GM_AZUL_IMPROVE_FRONTIER_H
#define GM_AZUL_IMPROVE_FRONTIER_H

#include <stdbool.h>
#include <stdint.h>

enum { GM_FRONTIER_SIZE = 256, GM_FRONTIER_BUCKETS = 64, GM_FRONTIER_BUCKET_WIDTH = 2 };

typedef struct {
    uint64_t filled; // a bit for each bucket that holds a line
    uint32_t count;
    uint32_t newest[GM_FRONTIER_BUCKETS]; // by filled bucket: an entry
    struct {
        uint32_t line;
        uint32_t older; // the next entry of its bucket, or itself for none
    } entries[GM_FRONTIER_SIZE];
} GmFrontier;

static inline void gm_frontier_clear(GmFrontier *frontier)
{
    frontier->filled = 0;
    frontier->count = 0;
}

static inline bool gm_frontier_is_empty(const GmFrontier *frontier)
{
    return frontier->filled == 0;
}

// False if there is no room.
static inline bool gm_frontier_add(GmFrontier *frontier, uint32_t line, uint32_t merit)
{
    if (frontier->count == GM_FRONTIER_SIZE)
        return false;
    const uint32_t rank = merit / GM_FRONTIER_BUCKET_WIDTH;
    const uint32_t bucket = rank < GM_FRONTIER_BUCKETS ? rank : GM_FRONTIER_BUCKETS - 1;
    const uint32_t entry = frontier->count++;
    const uint32_t newest = frontier->newest[bucket];
    frontier->entries[entry].line = line;
    frontier->entries[entry].older = frontier->filled >> bucket & 1 ? newest : entry;
    frontier->newest[bucket] = entry;
    frontier->filled |= UINT64_C(1) << bucket;
    return true;
}

// Takes the newest line from the bucket of most merit. The frontier must not be empty.
static inline uint32_t gm_frontier_take(GmFrontier *frontier)
{
    const int bucket = GM_FRONTIER_BUCKETS - 1 - __builtin_clzll(frontier->filled);
    const uint32_t entry = frontier->newest[bucket];
    frontier->newest[bucket] = frontier->entries[entry].older;
    frontier->filled ^= (uint64_t)(frontier->newest[bucket] == entry) << bucket;
    return frontier->entries[entry].line;
}

#endif
