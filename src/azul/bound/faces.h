// The cycles that any order of a shape is most likely to close.
#ifndef GM_AZUL_BOUND_FACES_H
#define GM_AZUL_BOUND_FACES_H

#include "azul/model/cycles.h"

// Appends the ring round each small hole, and round each cell that has eight neighbours.
void gm_faces_list(const GmGraph *graph, GmList *cycles, GmMeter *meter);

#endif
