// Small allocations, which never fail: the program ends with one message instead. That is as safe
// as a kill. What grows with a board comes from malloc() itself, so that one board can fail alone.
#ifndef OS_MEMORY_H
#define OS_MEMORY_H

#include <gridmill/buffer.h>

_Noreturn void memory_exhausted(void);

// The block is zeroed, and never NULL, even for a count of 0.
void *allocate(size_t count, size_t size);
void *reallocate(void *block, size_t count, size_t size);
char *copy_text(const char *text);
// Passes on what a library has allocated, unless that is NULL.
void *allocated(void *block);
// The text of a buffer that was to stay small.
const char *small_text(const GmBuffer *buffer);

#endif
