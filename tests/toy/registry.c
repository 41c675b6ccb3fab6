#include "puzzles/registry.h"

extern const Puzzle AZUL_PUZZLE, SOKOBAN_PUZZLE, CHECKERS_PUZZLE, TOY_PUZZLE;

const Puzzle *const PUZZLES[MOST_PUZZLES + 1] = {&AZUL_PUZZLE, &SOKOBAN_PUZZLE, &CHECKERS_PUZZLE,
                                                 &TOY_PUZZLE};
