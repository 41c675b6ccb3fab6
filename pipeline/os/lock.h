// One run to an output folder. The kernel holds the lock, so it dies with its process; the file
// only tells others who the holder is.
#ifndef OS_LOCK_H
#define OS_LOCK_H

#include "os/files.h"

// The lock file lies beside the status file, under this name.
#define LOCK_NAME "lock"

typedef struct {
    Path path;
    int descriptor;
    bool exclusive; // false on a file system without locks
} Lock;

// Fails, naming the holder, if another process has the lock.
GmStatus lock_take(Lock *lock, const char *path, GmError *error);
void lock_release(Lock *lock);

typedef enum { LOCK_FREE, LOCK_HELD, LOCK_UNKNOWN } LockState;

// Looks without taking.
LockState lock_state(const char *path);

// Whether a run on another host is at work, going by its status file: some shared file systems
// grant a lock once on every node. If so, `who` is set to "process N on HOST". Ask before
// lock_take(), which would sign that run's lock file. Takes 2 seconds if the clocks leave doubt.
bool lock_is_held_elsewhere(const char *status_path, char *who, size_t size);

#endif
