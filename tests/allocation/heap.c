#include "allocation/heap.h"

#include <errno.h>
#include <execinfo.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_CHAIN = 32, CHAIN_BITS = 20 };

static atomic_int_fast64_t blocks;

// The functions that this file hides: a sanitizer's if there is one, or else glibc's.
#define DECLARE_REAL(name) \
    __typeof__(name) __libc_##name, __attribute__((weak)) __interceptor_##name
#define REAL(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)
DECLARE_REAL(malloc);
DECLARE_REAL(calloc);
DECLARE_REAL(memalign);
DECLARE_REAL(realloc);
DECLARE_REAL(free);

// The loader allocates before a sanitizer has started, when heap_refuses() could not yet run.
static bool loaded;

__attribute__((constructor)) static void note_loaded(void)
{
    loaded = true;
}

// Behind our malloc(), LeakSanitizer does not know the loader's blocks, which it should excuse.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:ld-linux";
}

static bool is_refused(void)
{
    static _Thread_local bool asking;
    if (asking || !loaded)
        return false;
    asking = true;
    const bool refused = heap_refuses();
    asking = false;
    if (refused)
        errno = ENOMEM;
    return refused;
}

static void *counted(void *block)
{
    blocks += block != NULL;
    return block;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

void *malloc(size_t size)
{
    return is_refused() ? NULL : counted(REAL(malloc)(size));
}

void *calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : counted(REAL(calloc)(count, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return is_refused() ? NULL : counted(REAL(memalign)(alignment, size));
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return is_refused() ? NULL : REAL(realloc)(block, size);
}

// A sanitizer's own would not come through malloc().
char *strdup(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void free(void *block)
{
    if (block) {
        blocks--;
        REAL(free)(block);
    }
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int64_t heap_blocks(void)
{
    return blocks;
}

uint32_t heap_visits(void)
{
    static atomic_uint visits[1 << CHAIN_BITS];
    void *chain[DEEPEST_CHAIN];
    uint64_t hash = 0;
    for (int depth = backtrace(chain, DEEPEST_CHAIN); depth > 0; depth--)
        hash = (hash + (uintptr_t)chain[depth - 1]) * 0x9e3779b97f4a7c15;
    return visits[hash >> (64 - CHAIN_BITS)]++;
}
