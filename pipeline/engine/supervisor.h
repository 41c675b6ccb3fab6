// Runs a batch, with one thread beside the workers that flushes the journals, has them compacted,
// and shows progress. It does no solving, so a long job never delays any of that.
#ifndef ENGINE_SUPERVISOR_H
#define ENGINE_SUPERVISOR_H

#include "engine/campaign.h"

// Returns when all tasks have run and their results are on disk. Failures go to the batch.
// `status_path` is NULL, or the file to keep up to date for `gridmill status`.
void supervise(Batch *batch, Campaign *const *campaigns, size_t count, const char *status_path);

// Notes in the status file how the run ended: "finished", "stopped" or "failed".
GmStatus supervisor_conclude(const char *status_path, const char *outcome, GmError *error);

#endif
