// Solves a window exactly with CaDiCaL, by the core-guided algorithm known as OLL.
#ifndef GM_AZUL_BOUND_CORES_H
#define GM_AZUL_BOUND_CORES_H

#include "azul/bound/window.h"
#include "sat/cadical.h"

// Moves the window's new clauses to the solver, and enters cores in the ledger until all unspent
// terms can be false. The solver then holds such a model. False if it gave up.
bool gm_cores_exhaust(GmWindow *window, GmCadical *sat);

#endif
