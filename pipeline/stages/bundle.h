// The zip of all of a stage's answers. Each answer is compressed by a task of its own.
#ifndef STAGES_BUNDLE_H
#define STAGES_BUNDLE_H

#include "stages/stage.h"

// Queues the tasks, unless the zip is up to date. The stage's inputs must have their entries.
GmStatus bundle_start(Stage *stage, GmError *error);

#endif
