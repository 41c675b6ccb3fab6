// What happens to the stages of a run, in this order:
//
//     prepare    read each input; take up the journal; look at the answers that are there
//     search     until the effort or the time is spent, publishing now and then
//     publish    check, write and draw each answer; then the zips
//
// Within a phase the workers share all stages and inputs. Failures go to the batch.
#ifndef RUN_PHASES_H
#define RUN_PHASES_H

#include "run/stage.h"

// The stages that have work.
typedef struct {
    Stage *items[SCHEDULER_LANES];
    size_t count;
    Batch *batch;
} Stages;

void stages_prepare(const Stages *stages);
// Queues the searches, and then has the workers run them.
void stages_begin(const Stages *stages);
void stages_search(const Stages *stages);

// While the searches go on, from a thread that is no worker: publishes what has changed. Returns
// whether anything has.
bool stages_publish_news(const Stages *stages);
// After them, and after any such publishing.
void stages_publish(const Stages *stages);

#endif
