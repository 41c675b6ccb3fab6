// CaDiCaL, made quiet, repeatable and answerable to a meter. A literal is a variable or its
// negative. The solver always tries `true` first, so give a variable the sense that you hope for.
#ifndef GM_AZUL_SOLVER_SAT_H
#define GM_AZUL_SOLVER_SAT_H

#include "azul/solver/meter.h"

typedef enum { GM_SAT_UNKNOWN, GM_SAT_SATISFIED, GM_SAT_REFUTED } GmSatAnswer;

typedef struct {
    struct CCaDiCaL *solver;
    GmMeter *meter;
    uint64_t deadline; // the meter's reading at which solving gives up
    int variable_count;
} GmSat;

const char *gm_sat_version(void);

// The GmSat must not be moved while it is open.
void gm_sat_open(GmSat *sat, GmMeter *meter, uint64_t deadline);
void gm_sat_close(GmSat *sat);

int gm_sat_variable(GmSat *sat);
// Adds a literal to the clause in the making; 0 ends the clause.
void gm_sat_add(GmSat *sat, int literal);
// Adds a clause of those of the literals that are not 0.
void gm_sat_clause(GmSat *sat, int first, int second, int third, int fourth);

// Assumptions last for one solve. `conflicts` is a limit, or negative for none.
void gm_sat_assume(GmSat *sat, int literal);
GmSatAnswer gm_sat_solve(GmSat *sat, int conflicts);
// After GM_SAT_SATISFIED: whether the model makes the literal true.
bool gm_sat_holds(const GmSat *sat, int literal);
// After GM_SAT_REFUTED: whether the refutation used the assumption.
bool gm_sat_blames(const GmSat *sat, int literal);

#endif
