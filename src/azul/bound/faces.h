// The cycles that any order of a shape is most likely to close.
#ifndef GM_AZUL_BOUND_FACES_H
#define GM_AZUL_BOUND_FACES_H

#include "azul/model/solver.h"

// Makes known to the solver the ring round each small hole, and round each cell that has eight
// neighbours.
void gm_faces_note(GmSolver *solver);

#endif
