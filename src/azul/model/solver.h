// What the methods of one job share: the shape, the meter, and the best order and bound so far.
#ifndef GM_AZUL_MODEL_SOLVER_H
#define GM_AZUL_MODEL_SOLVER_H

#include "azul/model/arrows.h"
#include "base/list.h"

typedef struct {
    GmArena arena;
    GmMeter meter;
    GmRandom random;
    GmGraph graph;
    GmLines lines;
    GmSides *best; // the arrows of the best order
    int64_t score; // of that order by the rules, or GM_NO_SCORE
    int64_t bound; // no order scores more
    GmList cycles; // those that the job has met: for each its length, then its cells
    GmSides *spare_arrows;
    uint32_t *spare_order;
} GmSolver;

// False if the meter ended the job. The solver must be freed either way, and must not be moved.
bool gm_solver_init(GmSolver *solver, GmAzulShape shape, uint64_t seed, const GmStop *stop);
void gm_solver_free(GmSolver *solver);

// Both score an order, and keep it unless the best is better. False if there is a cycle.
bool gm_solver_offer_arrows(GmSolver *solver, const GmSides *arrows);
bool gm_solver_offer_starts(GmSolver *solver, const uint32_t *starts);

// Takes note that every order loses at least this much.
void gm_solver_prove_loss(GmSolver *solver, int64_t loss);

// True while there is a gap to close and the meter allows work.
static inline bool gm_solver_open(const GmSolver *solver)
{
    return solver->score < solver->bound && gm_meter_ok(&solver->meter);
}

#endif
