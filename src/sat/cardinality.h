// The totalizer of Bailleux and Boufkhad. It only forces its outputs up, which is all that a limit
// from above needs.
#ifndef GM_SAT_CARDINALITY_H
#define GM_SAT_CARDINALITY_H

#include "sat/formula.h"

enum { GM_TOTALIZER_MAX_COUNT = 12 };

// Literals for "at least 0", "at least 1", ... "at least `size`" of some inputs are true.
typedef struct {
    uint32_t size;
    uint32_t true_at_home;
    GmLiteral at_least[GM_TOTALIZER_MAX_COUNT + 1];
} GmCount;

// A balanced tree of counts, built the way a binary number counts up.
typedef struct {
    uint32_t max_count; // all else starts at zero
    uint32_t inputs;
    uint32_t height;
    GmCount stack[32];
} GmTotalizer;

void gm_totalizer_add(GmTotalizer *totalizer, GmFormula *formula, GmLiteral input);
GmCount gm_totalizer_finish(GmTotalizer *totalizer, GmFormula *formula);

#endif
