// CaDiCaL, made quiet, repeatable and answerable to a meter.
#ifndef GM_AZUL_SOLVER_SAT_H
#define GM_AZUL_SOLVER_SAT_H

#include "azul/solver/formula.h"

typedef struct {
    struct CCaDiCaL *solver;
    GmMeter *meter;
    uint64_t deadline; // the meter's reading at which solving gives up
} GmSat;

const char *gm_sat_version(void);

// The GmSat must not be moved while it is open.
void gm_sat_open(GmSat *sat, GmMeter *meter, uint64_t deadline);
void gm_sat_close(GmSat *sat);

// Moves the formula's clauses to the solver.
void gm_sat_take(GmSat *sat, GmFormula *formula);

// Assumptions last for one solve. `conflicts` is a limit, or negative for none.
void gm_sat_assume(GmSat *sat, GmLiteral literal);
GmAnswer gm_sat_solve(GmSat *sat, int conflicts);
// After GM_SATISFIED: whether the model makes the literal true.
bool gm_sat_holds(const GmSat *sat, GmLiteral literal);
// After GM_REFUTED: whether the refutation used the assumption.
bool gm_sat_blames(const GmSat *sat, GmLiteral literal);

static inline bool gm_sat_may_go_on(const GmSat *sat)
{
    return gm_meter_before(sat->meter, sat->deadline);
}

#endif
