// A stage's progress, as the JSON that status.json holds and that the live lines are made from.
#ifndef ENGINE_PROGRESS_H
#define ENGINE_PROGRESS_H

#include "engine/workload.h"
#include "os/json.h"

json_t *progress_of(Workload *workload, const Tally *tally);

// Whether the run that left this progress was cut off in its first job.
bool progress_was_starved(const json_t *progress);

#endif
