// A piece of work for the scheduler, and the queue that such pieces wait in.
#ifndef ENGINE_TASK_H
#define ENGINE_TASK_H

#include <gridmill/job.h>

#include <stdatomic.h>
#include <stdint.h>

// Reading, folding and writing: short work that others wait for, and which so goes first.
enum { RANK_CHORE = 0 };

// A size in bytes that fits beside no other task.
#define TASK_RUNS_ALONE (SIZE_MAX / 4)

// It lives inside whatever owns the work, so queueing it cannot fail. Once `run` has been called
// the scheduler does not touch it again, and `run` may reuse or free it.
typedef struct Task {
    void (*run)(void *context);
    void *context;
    const char *label; // one word, for the trace
    uint32_t lane;     // lanes share the workers' time evenly
    uint32_t rank;     // within a lane, low ranks go first
    GmJobSize size;

    // The scheduler's own.
    atomic_size_t holds; // it is queued when the last one is released
    uint64_t number;
    double urgency; // decides within a rank
    struct Task *child;
    struct Task *sibling;
} Task;

// A pairing heap. All zero is empty.
typedef struct {
    Task *first;
} TaskQueue;

void task_queue_push(TaskQueue *queue, Task *task);
// Removes `first`, which must exist.
void task_queue_pop(TaskQueue *queue);

#endif
