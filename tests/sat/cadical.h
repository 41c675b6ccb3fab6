// CaDiCaL, as the clause learner's oracle and peer: quiet, and answerable to a meter.
#ifndef TESTS_SAT_CADICAL_H
#define TESTS_SAT_CADICAL_H

#include "sat/formula.h"

typedef struct {
    struct CCaDiCaL *solver;
    GmMeter *meter;
    uint64_t deadline; // the meter's reading at which solving gives up
} GmCadical;

// The GmCadical must not be moved while it is open.
void gm_cadical_open(GmCadical *sat, GmMeter *meter, uint64_t deadline);
void gm_cadical_close(GmCadical *sat);

// Moves the formula's clauses to the solver.
void gm_cadical_take(GmCadical *sat, GmFormula *formula);

// Assumptions last for one solve. `conflicts` is a limit, or negative for none.
void gm_cadical_assume(GmCadical *sat, GmLiteral literal);
GmAnswer gm_cadical_solve(GmCadical *sat, int conflicts);
// After GM_SATISFIED: whether the model makes the literal true.
bool gm_cadical_holds(const GmCadical *sat, GmLiteral literal);
// After GM_REFUTED: whether the refutation used the assumption.
bool gm_cadical_blames(const GmCadical *sat, GmLiteral literal);

static inline bool gm_cadical_may_go_on(const GmCadical *sat)
{
    return gm_meter_before(sat->meter, sat->deadline);
}

#endif
