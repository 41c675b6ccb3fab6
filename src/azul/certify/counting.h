// Cardinality constraints over a group's entries. Each variable counts a stretch of entries, which
// is what lets the checker confirm a clause without knowing how the counter is built.
#ifndef GM_AZUL_CERTIFY_COUNTING_H
#define GM_AZUL_CERTIFY_COUNTING_H

#include "azul/certify/axioms.h"

// Higher counts are left unconstrained, which can only make a refutation fail.
enum { GM_MAX_CERTIFIED_COUNT = 31 };

// Literals for "at least 0", "at least 1", ... "at least `size`" of some entries hold.
typedef struct {
    uint32_t first;
    uint32_t last;
    uint32_t size;
    uint32_t true_at_home;
    GmLiteral at_least[GM_MAX_CERTIFIED_COUNT + 1];
} GmCounter;

// Serves one refutation after another, each in time that depends on its own terms alone.
typedef struct {
    const GmAccount *account;
    const GmSides *arrows; // of the best order
    GmMeter *meter;
    GmAxioms axioms;
    uint32_t *place_of;    // lent to the axioms
    GmList groups;         // those that the refutation needs the terms of
    uint8_t *height;       // by group: its highest term that is needed
    GmLiteral *literal_of; // by entry of such a group: the term that it names
} GmCounting;

// False if the meter ended the job. The arrays belong to the arena.
bool gm_counting_init(GmCounting *counting, const GmAccount *account, const GmSides *arrows,
                      GmArena *arena, GmMeter *meter);

// Starts the axioms of a refutation about the groups from `first` to `last`, and counts the
// earlier groups that those rest on. False if the meter ended the job. End it either way.
bool gm_counting_begin(GmCounting *counting, uint32_t first, uint32_t last);
void gm_counting_end(GmCounting *counting);

// Counts only up to 1, and needs just one variable.
GmCounter gm_count_any(GmCounting *counting, uint32_t first, uint32_t last);
// The same, but the entries after `last` repeat the stretch, so that it counts 0 or 2.
GmCounter gm_count_twice(GmCounting *counting, uint32_t first, uint32_t last);
// Adds the counts of two stretches, of which the left one comes first.
GmCounter gm_count_both(GmCounting *counting, const GmCounter *left, const GmCounter *right,
                        uint32_t height);
// A totalizer.
GmCounter gm_count_all(GmCounting *counting, uint32_t first, uint32_t last, uint32_t height);

// Keeps the counter below this count.
void gm_count_deny(GmCounting *counting, const GmCounter *counter, uint32_t count);

#endif
