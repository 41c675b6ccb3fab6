// The variables that the refuter has yet to decide, those of the latest conflicts first.
#ifndef GM_AZUL_SOLVER_AGENDA_H
#define GM_AZUL_SOLVER_AGENDA_H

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
} GmAgenda;

// Check the arena afterwards.
void gm_agenda_init(GmAgenda *agenda, uint32_t variable_count, GmArena *arena);

// Does nothing if the variable is there already.
void gm_agenda_add(GmAgenda *agenda, uint32_t variable);
// Takes out the most active variable. 0 if there is none.
uint32_t gm_agenda_next(GmAgenda *agenda);

// Makes a variable more active, whether it is on the agenda or not.
void gm_agenda_bump(GmAgenda *agenda, uint32_t variable);
// Makes later bumps count for more.
void gm_agenda_age(GmAgenda *agenda);

#endif
