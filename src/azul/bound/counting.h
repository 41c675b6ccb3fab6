// Cardinality constraints over a group's entries. Each variable counts some entries in a row, which
// is what lets the checker confirm a clause without knowing how the counter is built.
#ifndef GM_AZUL_BOUND_COUNTING_H
#define GM_AZUL_BOUND_COUNTING_H

#include "azul/bound/axioms.h"

// Higher counts are left unconstrained, which can only make a refutation fail.
enum { GM_MAX_COUNT = 31 };

// What a refutation supposes of an order: that fewer than `too_many` of the group's entries hold.
typedef struct {
    uint32_t group;
    uint32_t too_many; // from 1 to GM_MAX_COUNT
} GmLimit;

// Serves one refutation after another, each in time that depends on its own terms alone.
typedef struct {
    const GmAccount *account;
    const GmSides *home;
    GmMeter *meter;
    // If so, a stretch counts once however many of its facts hold, and shares its variable with its
    // original. That is far easier to refute, but it may let a model through.
    bool is_coarse;
    GmAxioms axioms;
    uint32_t *place_of;    // lent to the axioms
    GmList groups;         // those that the refutation needs the terms of
    uint8_t *height;       // by group: its highest term that is needed
    GmLiteral *literal_of; // by entry of such a group: the term that it names
    GmLiteral *any_of;     // by first entry of an original: "one of the stretch holds", or 0
    GmList originals;      // those that have such a literal
    GmList leaves;         // of a totalizer, as first entries
} GmCounting;

// False if the meter ended the job. The arrays belong to the arena.
bool gm_counting_init(GmCounting *counting, const GmAccount *account, const GmSides *home,
                      GmArena *arena, GmMeter *meter);

// Writes the axioms of an order that keeps within the limits. False if the meter ended the job. End
// the refutation either way.
bool gm_counting_begin(GmCounting *counting, const GmLimit *limits, uint32_t limit_count);
void gm_counting_end(GmCounting *counting);

#endif
