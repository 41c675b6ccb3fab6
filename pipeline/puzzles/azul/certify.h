// Makes the certificates of a stage's boards, on all workers.
#ifndef PUZZLES_AZUL_CERTIFY_H
#define PUZZLES_AZUL_CERTIFY_H

#include "run/stage.h"

// For each board whose searches are usable, unless its certificate reaches their bound already.
// Failures go to the batch.
void azul_certify(Stage *stage);

#endif
