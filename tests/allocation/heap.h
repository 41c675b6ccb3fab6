// Stands in for malloc() and its kin in a whole program, so that the allocations of the C library,
// zlib, Jansson and the rest can be made to fail just like our own.
#ifndef TESTS_ALLOCATION_HEAP_H
#define TESTS_ALLOCATION_HEAP_H

#include <stdbool.h>
#include <stdint.h>

// The program defines this. It is asked at each allocation, save those that it makes itself.
bool heap_refuses(void);

// Blocks allocated, less blocks freed.
int64_t heap_blocks(void);

// For heap_refuses(): how many times it has asked this before, from the same chain of calls.
uint32_t heap_visits(void);

#endif
