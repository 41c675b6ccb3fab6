#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

// Each array is its own allocation, behind this header, so the sanitizers see its end.
typedef union GmArenaBlock {
    union GmArenaBlock *older;
    max_align_t alignment;
} Block;

void *gm_arena_array(GmArena *arena, size_t count, size_t item_size)
{
    const bool fits = count <= (SIZE_MAX - sizeof(Block)) / item_size;
    Block *block = fits ? calloc(1, sizeof(Block) + count * item_size) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    return block + 1;
}

void gm_arena_free(GmArena *arena)
{
    for (Block *block = arena->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *arena = (GmArena){0};
}
