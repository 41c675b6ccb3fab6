// The adapters, one for each puzzle.
#ifndef STAGES_KINDS_H
#define STAGES_KINDS_H

#include "stages/stage.h"

extern const StageKind AZUL_STAGE;
extern const StageKind SOKOBAN_STAGE;
extern const StageKind CHECKERS_STAGE;

#endif
