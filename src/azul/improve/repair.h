// The exact method. A defect of an order is an unspent term that is true: an order without any
// loses just what the ledger has proved. The repair takes the defects one at a time, and either
// removes each or enters a core that pays for it.
#ifndef GM_AZUL_IMPROVE_REPAIR_H
#define GM_AZUL_IMPROVE_REPAIR_H

#include "azul/bound/ledger.h"
#include "azul/model/solver.h"

typedef struct {
    const bool *region; // NULL, or by cell: only arrows between such cells may change
    uint64_t ticks;
    uint64_t defect_ticks; // a defect that takes longer is left as it is
} GmRepair;

// Improves the solver's best order, and tightens its bound.
void gm_repair(GmSolver *solver, GmLedger *ledger, GmRepair repair);

#endif
