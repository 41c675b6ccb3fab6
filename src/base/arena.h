// Arrays that live and die together. A failed allocation sticks, so the owner allocates all that
// it needs and then checks once.
#ifndef GM_BASE_ARENA_H
#define GM_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

// All zero is an empty arena.
typedef struct {
    union GmArenaBlock *newest;
    bool failed;
} GmArena;

// A zeroed array, or NULL with `failed` set.
void *gm_arena_array(GmArena *arena, size_t count, size_t item_size);
void gm_arena_free(GmArena *arena);

#endif
