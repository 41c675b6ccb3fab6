#include "engine/scheduler.h"

#include "os/clock.h"

#include <inttypes.h>
#include <malloc.h>
#include <omp.h>

// After a task this large, its freed memory goes back to the system. Each worker has a heap of its
// own, and would otherwise keep the most that it ever needed.
enum { LARGE_TASK_BYTES = 32 << 20 };

// The number of the task that this thread is running, or 0. Only the trace needs it.
static _Thread_local uint64_t current_task;

static bool goes_before(const Task *a, const Task *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency;
    return a->number < b->number;
}

static Task *meld(Task *a, Task *b)
{
    if (!a || !b)
        return a ? a : b;
    Task *parent = goes_before(a, b) ? a : b;
    Task *child = parent == a ? b : a;
    child->sibling = parent->child;
    parent->child = child;
    return parent;
}

static void push(Lane *lane, Task *task)
{
    task->child = NULL;
    lane->first = meld(lane->first, task);
}

static void pop(Lane *lane)
{
    // Meld the orphans two by two, and then the pairs from last to first.
    Task *pairs = NULL;
    for (Task *left = lane->first->child, *next; left; left = next) {
        Task *right = left->sibling;
        next = right ? right->sibling : NULL;
        Task *pair = meld(left, right);
        pair->sibling = pairs;
        pairs = pair;
    }
    lane->first = NULL;
    for (Task *next; pairs; pairs = next) {
        next = pairs->sibling;
        lane->first = meld(lane->first, pairs);
    }
}

void scheduler_init(Scheduler *scheduler, size_t memory_limit, GmBuffer *trace)
{
    *scheduler = (Scheduler){.memory_limit = memory_limit, .trace = trace};
    for (size_t lane = 0; lane < SCHEDULER_LANES; lane++)
        scheduler->lanes[lane].weight = 1;
    scheduler->urgent.weight = 1;
    pthread_mutex_init(&scheduler->mutex, NULL);
    pthread_cond_init(&scheduler->changed, NULL);
    // Where another malloc() stands in for glibc's, the first trim sets up glibc's heap, and
    // crashes if two threads get there at once.
    malloc_trim(0);
}

void scheduler_free(Scheduler *scheduler)
{
    pthread_cond_destroy(&scheduler->changed);
    pthread_mutex_destroy(&scheduler->mutex);
}

void scheduler_prepare(Scheduler *scheduler, Task *task)
{
    task->number = ++scheduler->prepared;
    task->holds = 1;
}

void scheduler_hold(Task *task)
{
    task->holds++;
}

static void wake_one(Scheduler *scheduler)
{
    if (scheduler->unfinished > scheduler->running &&
        (scheduler->free_workers > 0 || scheduler->urgent.first))
        pthread_cond_signal(&scheduler->changed);
}

void scheduler_release(Scheduler *scheduler, Task *task)
{
    if (scheduler->trace && current_task != 0) {
        pthread_mutex_lock(&scheduler->mutex);
        gm_buffer_printf(scheduler->trace, "after %" PRIu64 " %" PRIu64 "\n", current_task,
                         task->number);
        pthread_mutex_unlock(&scheduler->mutex);
    }
    if (--task->holds > 0)
        return;
    pthread_mutex_lock(&scheduler->mutex);
    task->urgency = scheduler->has_deadline ? -task->size.seconds : task->size.seconds;
    push(task->is_urgent ? &scheduler->urgent : &scheduler->lanes[task->lane], task);
    scheduler->unfinished++;
    wake_one(scheduler);
    pthread_mutex_unlock(&scheduler->mutex);
}

void scheduler_submit(Scheduler *scheduler, Task *task)
{
    scheduler_prepare(scheduler, task);
    scheduler_release(scheduler, task);
}

void scheduler_claim_memory(Scheduler *scheduler, size_t bytes)
{
    pthread_mutex_lock(&scheduler->mutex);
    scheduler->memory_used += bytes;
    pthread_mutex_unlock(&scheduler->mutex);
}

void scheduler_weigh_lane(Scheduler *scheduler, uint32_t lane, double weight)
{
    pthread_mutex_lock(&scheduler->mutex);
    scheduler->lanes[lane].weight = weight;
    pthread_mutex_unlock(&scheduler->mutex);
}

// The lane whose turn it is: one with a chore, or else the one that has had the least time.
static Lane *next_lane(Scheduler *scheduler)
{
    if (scheduler->urgent.first)
        return &scheduler->urgent;
    if (scheduler->free_workers == 0)
        return NULL;
    Lane *next = NULL;
    for (Lane *lane = scheduler->lanes; lane < scheduler->lanes + SCHEDULER_LANES; lane++) {
        if (!lane->first)
            continue;
        if (lane->first->rank == RANK_CHORE)
            return lane;
        if (!next || lane->seconds < next->seconds)
            next = lane;
    }
    return next;
}

// Small tasks do not overtake one that waits for memory, or it might wait for ever.
static bool has_room(const Scheduler *scheduler, const Task *task)
{
    return scheduler->running == 0 ||
           scheduler->memory_used + task->size.bytes <= scheduler->memory_limit;
}

// Runs the first task of a lane. The mutex is held on entry and on return.
static void run_first(Scheduler *scheduler, Lane *lane)
{
    const Task task = *lane->first;
    pop(lane);
    scheduler->running++;
    scheduler->free_workers -= !task.is_urgent;
    scheduler->memory_used += task.size.bytes;
    // Chores are not a lane's own choice, and are not held against it.
    const double price = task.rank == RANK_CHORE ? 0 : 1 / lane->weight;
    lane->seconds += price * task.size.seconds;
    // Pass the turn on: the memory that let this task start may be enough for the next one too.
    wake_one(scheduler);
    pthread_mutex_unlock(&scheduler->mutex);

    const double start = clock_wall();
    const double cpu_start = task.is_urgent ? clock_thread() : 0;
    current_task = task.number;
    task.run(task.context);
    current_task = 0;
    if (task.is_urgent)
        scheduler->urgent_us += (uint64_t)((clock_thread() - cpu_start) * 1e6);
    if (task.size.bytes >= LARGE_TASK_BYTES)
        malloc_trim(0);
    const double seconds = clock_wall() - start;

    pthread_mutex_lock(&scheduler->mutex);
    lane->seconds += price * (seconds - task.size.seconds);
    scheduler->memory_used -= task.size.bytes;
    scheduler->running--;
    scheduler->free_workers += !task.is_urgent;
    scheduler->unfinished--;
    if (scheduler->trace)
        gm_buffer_printf(scheduler->trace, "task %" PRIu64 " %s %u %u %g %.6f\n", task.number,
                         task.label, task.lane, task.rank, task.size.seconds, seconds);
}

static void work(Scheduler *scheduler)
{
    pthread_mutex_lock(&scheduler->mutex);
    while (scheduler->unfinished > 0) {
        Lane *lane = next_lane(scheduler);
        if (lane && has_room(scheduler, lane->first))
            run_first(scheduler, lane);
        else
            pthread_cond_wait(&scheduler->changed, &scheduler->mutex);
    }
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->mutex);
}

void scheduler_run(Scheduler *scheduler, uint32_t workers)
{
    pthread_mutex_lock(&scheduler->mutex);
    const bool has_work = scheduler->unfinished > 0;
    scheduler->free_workers = workers;
    if (has_work && scheduler->trace)
        gm_buffer_puts(scheduler->trace, "phase\n");
    pthread_mutex_unlock(&scheduler->mutex);
    if (!has_work)
        return;
    omp_set_dynamic(0);
#pragma omp parallel num_threads(workers + scheduler->has_spare)
    work(scheduler);
}
