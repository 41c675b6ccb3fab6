// Cardinality constraints: the totalizer of Bailleux and Boufkhad, and Sinz's sequential counter.
// Both only force their outputs up, which is all that a limit from above needs.
#ifndef GM_SAT_CARDINALITY_H
#define GM_SAT_CARDINALITY_H

#include "sat/formula.h"

enum { GM_TOTALIZER_MAX_COUNT = 5, GM_TALLY_MAX_LIMIT = 24 };

// Literals for "at least 0", "at least 1", ... "at least `size`" of some inputs are true.
typedef struct {
    uint32_t size;
    uint32_t true_at_home;
    GmLiteral at_least[GM_TOTALIZER_MAX_COUNT + 1];
} GmCount;

// A balanced tree of counts, built the way a binary number counts up. All zero has no inputs.
typedef struct {
    uint32_t inputs;
    uint32_t height;
    GmCount stack[32];
} GmTotalizer;

void gm_totalizer_add(GmTotalizer *totalizer, GmFormula *formula, GmLiteral input);
GmCount gm_totalizer_finish(GmTotalizer *totalizer, GmFormula *formula);

// A sequential counter that must not pass its limit.
typedef struct {
    GmFormula *formula;
    uint32_t limit;
    uint32_t true_at_home;
    GmLiteral at_least[GM_TALLY_MAX_LIMIT + 2];
} GmTally;

GmTally gm_tally_start(GmFormula *formula, uint32_t limit);
void gm_tally_add(GmTally *tally, GmLiteral literal);

#endif
