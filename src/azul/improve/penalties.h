// The starts of a walk, the weighted cycles that they must not close, and the tolls that they pay.
//
// Link `s` joins slots s and s + 1 of a line, and points onward if the line's start is at or before
// s. A straight stretch of a cycle is in place as soon as its first link is, so a cycle is stored
// as one turn for each stretch: link * 2, plus 1 if it must point onward.
#ifndef GM_AZUL_IMPROVE_PENALTIES_H
#define GM_AZUL_IMPROVE_PENALTIES_H

#include "azul/model/cycles.h"
#include "base/list.h"

// The prices may be read this far past the last link.
enum { GM_PRICE_BLOCK = 16 };

typedef struct {
    int32_t weight;
    uint32_t missing;       // how many of its turns are not in place; at 0 the cycle is closed
    uint32_t missing_links; // the exclusive or of their links, which names the last one
    uint32_t first_turn;
} GmPenalty;

// A stretch of `uses`.
typedef struct {
    uint32_t first;
    uint32_t count;
} GmUses;

typedef struct {
    const GmGraph *graph;
    const GmLines *lines;
    GmMeter *meter;
    uint32_t *starts;   // by line
    int32_t *price;     // by link: what reversing it alone would add to the closed cycles' weight
    int32_t *toll;      // by slot: what a start pays for lying there; the prices include it
    int64_t tolls_paid; // up to a constant
    GmUses *uses_of;    // by turn
    GmList uses;        // cycles; spare room holds cycle 0, which is a dummy that never closes
    GmPenalty *cycles;  // and one more, whose first turn ends the last cycle
    uint32_t count;
    uint32_t capacity;
    GmList turns;
    GmList closed; // cycles
    GmList heavy;  // cycles above the least weight
} GmPenalties;

// Begins with the pinwheels of all 2 by 2 squares, and the small faces. The starts stay the
// caller's.
bool gm_penalties_init(GmPenalties *penalties, const GmGraph *graph, const GmLines *lines,
                       uint32_t *starts, GmArena *arena, GmMeter *meter);
void gm_penalties_free(GmPenalties *penalties);

// Adds a cycle that the starts close, unless a known closed cycle shares a turn with it.
bool gm_penalties_learn(GmPenalties *penalties, const GmCycleFinder *cycle);

// Moves the start of the slot's line to the slot.
void gm_penalties_move(GmPenalties *penalties, uint32_t slot);

// Sets what a start pays for lying at a cell.
void gm_penalties_set_toll(GmPenalties *penalties, uint32_t cell, int32_t toll);

// The weight of the closed cycles plus the starts' tolls, up to a constant.
int64_t gm_penalties_weight(const GmPenalties *penalties);
// A random link of a random closed cycle, of which there must be one.
uint32_t gm_penalties_pick_link(const GmPenalties *penalties, GmRandom *random);

// Makes the closed cycles heavier.
void gm_penalties_raise(GmPenalties *penalties, int32_t step);
// Makes the others lighter, down to the weight that they started with.
void gm_penalties_fade(GmPenalties *penalties, int32_t step);

#endif
