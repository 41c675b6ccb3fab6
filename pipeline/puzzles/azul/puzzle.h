// Azul as the engine sees it. A subject is a GmAzulShape, and a state a GmAzulSearch.
#ifndef PUZZLES_AZUL_PUZZLE_H
#define PUZZLES_AZUL_PUZZLE_H

#include "engine/puzzle.h"

extern const Puzzle AZUL_PUZZLE;

#endif
