// The cycles that any order of a shape is most likely to close.
#ifndef GM_AZUL_SOLVER_FACES_H
#define GM_AZUL_SOLVER_FACES_H

#include "azul/solver/task.h"

// Makes known to the task the ring round each small hole, and round each cell that has eight
// neighbours.
void gm_faces_note(GmTask *task);

#endif
