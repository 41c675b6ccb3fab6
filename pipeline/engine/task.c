#include "engine/task.h"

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

void task_queue_push(TaskQueue *queue, Task *task)
{
    task->child = NULL;
    queue->first = meld(queue->first, task);
}

void task_queue_pop(TaskQueue *queue)
{
    // Meld the orphans two by two, and then the pairs from last to first.
    Task *pairs = NULL;
    for (Task *left = queue->first->child, *next; left; left = next) {
        Task *right = left->sibling;
        next = right ? right->sibling : NULL;
        Task *pair = meld(left, right);
        pair->sibling = pairs;
        pairs = pair;
    }
    queue->first = NULL;
    for (Task *next; pairs; pairs = next) {
        next = pairs->sibling;
        queue->first = meld(queue->first, pairs);
    }
}
