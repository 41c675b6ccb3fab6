// Conflict-driven clause learning (CDCL), built to find cores among thousands of assumptions.
//
// A general SAT solver decides each assumption on a level of its own, and its learnt clauses drag
// hundreds of them along. Here all assumptions hold at level 0 and vanish from learnt clauses; each
// clause instead carries the set of assumptions that it rests on.
#ifndef GM_SAT_CDCL_H
#define GM_SAT_CDCL_H

#include "sat/analyze.h"
#include "sat/trace.h"

// Stands for clauses that are too many to write down. Now and then it is shown the assignment so
// far. If that violates one of them, it adds the clause to the formula, and returns true.
typedef struct {
    bool (*objects)(void *context, const GmTrail *trail);
    void *context;
} GmTheory;

typedef struct {
    const GmFormula *formula;
    GmTheory theory;          // none, unless the caller sets one
    uint64_t max_proof_words; // it gives up once a trace would be this large; at first no limit
    GmTrail trail;
    GmLemma lemma;
    GmTrace *trace;       // or NULL
    uint32_t words_taken; // of the formula
    GmList late;          // the clauses from the first learnt one on
    GmList units;         // clauses of one literal, which cannot be watched
    uint32_t *assumed;    // the present assumptions, as a set of premises
    uint64_t decisions;
    uint64_t conflicts;
    uint64_t next_thinning;
    double recent_glue;
    double usual_glue;
} GmCdcl;

// False if the meter ended the job. The clause learner must be freed either way, and must not be
// moved. Nor must the formula.
bool gm_cdcl_init(GmCdcl *cdcl, const GmFormula *formula);
// The same search, which also notes its proof in an empty trace. It takes no assumption or grant.
bool gm_cdcl_init_traced(GmCdcl *cdcl, const GmFormula *formula, GmTrace *trace);
void gm_cdcl_free(GmCdcl *cdcl);
// Takes the clauses that the formula has gained. It must have gained no variable.
void gm_cdcl_update(GmCdcl *cdcl);

// Makes a literal true for good. Its negation must stand in no clause and in no later assumption.
void gm_cdcl_grant(GmCdcl *cdcl, GmLiteral literal);

// Has a variable decided sooner, as if it had been in so many conflicts.
void gm_cdcl_prefer(GmCdcl *cdcl, GmLiteral literal, double conflicts);

// A variable is assumed in one sense only, in all solves, but may be listed twice. Gives up when
// the meter reaches the deadline.
GmAnswer gm_cdcl_solve(GmCdcl *cdcl, const GmList *assumptions, uint64_t deadline);
// After GM_REFUTED: whether the refutation rests on the assumption.
bool gm_cdcl_blames(const GmCdcl *cdcl, GmLiteral assumption);
// After GM_SATISFIED: whether the model makes the literal true.
bool gm_cdcl_holds(const GmCdcl *cdcl, GmLiteral literal);

#endif
