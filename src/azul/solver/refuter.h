// A clause-learning search that is built to find cores among thousands of assumptions.
//
// A general SAT solver decides each assumption on a level of its own, and its learnt clauses drag
// hundreds of them along. Here all assumptions hold at level 0 and vanish from learnt clauses; each
// clause instead carries the set of assumptions that it rests on.
#ifndef GM_AZUL_SOLVER_REFUTER_H
#define GM_AZUL_SOLVER_REFUTER_H

#include "azul/solver/lemma.h"

typedef struct {
    GmTrail trail;
    GmLemma lemma;
    uint32_t words_taken; // of the formula
    GmList late;          // the clauses from the first learnt one on
    GmList units;         // clauses of one literal, which cannot be watched
    uint32_t *assumed;    // the present assumptions, as a set of premises
    uint64_t conflicts;
    uint64_t next_thinning;
    double recent_glue;
    double usual_glue;
} GmRefuter;

// False if the meter ended the job. The refuter must be freed either way, and must not be moved.
bool gm_refuter_init(GmRefuter *refuter, const GmFormula *formula);
void gm_refuter_free(GmRefuter *refuter);
// Takes the clauses that the formula has gained. It must have gained no variable.
void gm_refuter_update(GmRefuter *refuter, const GmFormula *formula);

// Makes a literal true for good. Its negation must stand in no clause and in no later assumption.
void gm_refuter_grant(GmRefuter *refuter, GmLiteral literal);

// A variable is assumed in one sense only, in all solves. Gives up when the meter reaches the
// deadline.
GmAnswer gm_refuter_solve(GmRefuter *refuter, const GmList *assumptions, uint64_t deadline);
// After GM_REFUTED: whether the refutation rests on the assumption.
bool gm_refuter_blames(const GmRefuter *refuter, GmLiteral assumption);
// After GM_SATISFIED: whether the model makes the literal true.
bool gm_refuter_holds(const GmRefuter *refuter, GmLiteral literal);

#endif
