// Runs tasks on OpenMP workers until none is left.
//
// A task is prepared with one hold on it, may be given more, and joins the queue when the last is
// released. That is the only way to say "after": a task that waits for ten others is held ten
// times, and each of them releases it as it ends.
//
// Ownership follows the holds. Whatever a thread wrote before releasing a task, that task may
// read; so a task owns its context, and data passes from thread to thread without further locks.
// The scheduler's one mutex guards its queues and counts, and is never held while a task runs.
//
// Nothing is ever cancelled. To stop, tasks are told so by other means and return early, and the
// queue drains; so a stopped run leaves by the same path as a finished one.
#ifndef ENGINE_SCHEDULER_H
#define ENGINE_SCHEDULER_H

#include <gridmill/buffer.h>
#include <gridmill/job.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

enum { SCHEDULER_LANES = 8 };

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
    bool is_urgent; // it goes before all others, and on the spare thread if the workers are busy

    // The scheduler's own.
    atomic_size_t holds; // it is queued when the last one is released
    uint64_t number;
    double urgency; // decides within a rank
    struct Task *child;
    struct Task *sibling;
} Task;

typedef struct {
    Task *first; // of a pairing heap
    double weight;
    double seconds; // spent by its finished tasks, and expected of its running ones; over `weight`
} Lane;

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    Lane lanes[SCHEDULER_LANES];
    Lane urgent;
    atomic_uint_least64_t urgent_us; // of CPU time, that urgent tasks have taken
    size_t unfinished;               // queued or running
    size_t running;
    size_t free_workers; // not at a task that is no urgent one
    bool has_spare;      // one thread more than there are workers
    size_t memory_limit;
    size_t memory_used; // by running tasks, and by scheduler_claim_memory()
    // Within a rank the costliest task goes first, so that all end together. Against a deadline,
    // the cheapest does, so that most end at all.
    bool has_deadline;
    atomic_uint_least64_t prepared;
    GmBuffer *trace; // NULL, or where each task's time and what it waited for are noted
} Scheduler;

// A task that would take the memory in use past `memory_limit` waits, if need be to run alone.
void scheduler_init(Scheduler *scheduler, size_t memory_limit, GmBuffer *trace);
void scheduler_free(Scheduler *scheduler);

// Takes a task whose public fields are set, and puts one hold on it.
void scheduler_prepare(Scheduler *scheduler, Task *task);
// Only for a task that the caller knows to be held.
void scheduler_hold(Task *task);
void scheduler_release(Scheduler *scheduler, Task *task);
// Prepares and releases.
void scheduler_submit(Scheduler *scheduler, Task *task);

// Counts memory that stays in use after the task that allocated it.
void scheduler_claim_memory(Scheduler *scheduler, size_t bytes);

// Lanes share the workers' time in the ratio of their weights, which are 1 at first.
void scheduler_weigh_lane(Scheduler *scheduler, uint32_t lane, double weight);

// Returns when no task is queued or running.
void scheduler_run(Scheduler *scheduler, uint32_t workers);

#endif
