// VSIDS: the variables that are yet to be decided, those of the latest conflicts first.
#ifndef GM_SAT_VSIDS_H
#define GM_SAT_VSIDS_H

#include "base/arena.h"

#include <stdint.h>

// A binary heap by activity. Variable 0 is never in it.
typedef struct {
    uint32_t variable_count;
    uint32_t size;
    uint32_t *heap;   // from index 1
    uint32_t *place;  // by variable: its index in the heap, or 0
    double *activity; // by variable
    double bump;
} GmVsids;

// Check the arena afterwards.
void gm_vsids_init(GmVsids *vsids, uint32_t variable_count, GmArena *arena);

// Does nothing if the variable is there already.
void gm_vsids_add(GmVsids *vsids, uint32_t variable);
// Takes out the most active variable. 0 if there is none.
uint32_t gm_vsids_next(GmVsids *vsids);

// Makes a variable more active, whether it is on the agenda or not.
void gm_vsids_bump(GmVsids *vsids, uint32_t variable, double times);
// Makes later bumps count for more.
void gm_vsids_age(GmVsids *vsids);

#endif
