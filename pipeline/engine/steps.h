// Takes a search through its steps: queues each step's jobs, folds their records in job order, and
// journals the result.
//
//            +--> job 0 --+
//     plan --+--> job 1 --+--> fold --> plan --> ... --> end
//            +--> job 2 --+
//
// A job that was stopped leaves no record, and a step that lacks one leaves no state, so the
// journal only ever holds what an undisturbed run would have computed.
#ifndef ENGINE_STEPS_H
#define ENGINE_STEPS_H

#include "engine/search.h"

// Each of these queues a task.

// Takes up what the journal holds, and runs no job. Optional.
void steps_resume(Search *search);
void steps_start(Search *search);

#endif
