// --start-from: answers from elsewhere, for the searches to build on.
#ifndef RUN_START_FROM_H
#define RUN_START_FROM_H

#include "run/phases.h"

// Whether a folder's name is that of a stage.
typedef bool NamesStage(const char *name);

// Offers each file at `path` to the stages, which must be prepared. A file that none can use is a
// failure of the batch if `is_strict`. Those in the folder of a stage that takes none are passed
// over, so that a whole output folder will do.
void start_from(const Stages *stages, const char *path, NamesStage *names_stage, bool is_strict);

#endif
