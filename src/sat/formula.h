// Clauses on their way to a solver.
//
// A formula is written round one assignment, its home: one that is nearly a model.
// Each variable is given the sense that holds at home, so solvers need only try `true` first.
#ifndef GM_SAT_FORMULA_H
#define GM_SAT_FORMULA_H

#include "base/list.h"

// Twice a variable, plus 1 for its negation. Variable 0 is the constant.
typedef uint32_t GmLiteral;
enum { GM_TRUE, GM_FALSE };

typedef enum { GM_UNDECIDED, GM_SATISFIED, GM_REFUTED } GmAnswer;

// All zero but the meter is an empty formula.
typedef struct {
    GmMeter *meter;
    uint32_t last_variable;
    GmList words; // for each clause its size, then its literals; none is a constant
} GmFormula;

static inline GmLiteral gm_not(GmLiteral literal)
{
    return literal ^ 1;
}

static inline bool gm_holds_at_home(GmLiteral literal)
{
    return literal % 2 == 0;
}

// A literal of a new variable.
static inline GmLiteral gm_formula_literal(GmFormula *formula, bool holds_at_home)
{
    return 2 * ++formula->last_variable + !holds_at_home;
}

// The literals may include constants, but no variable twice.
void gm_formula_add(GmFormula *formula, const GmLiteral *literals, uint32_t count);

#define GM_CLAUSE(formula, ...)                               \
    gm_formula_add(formula, (const GmLiteral[]){__VA_ARGS__}, \
                   sizeof((const GmLiteral[]){__VA_ARGS__}) / sizeof(GmLiteral))

#endif
