// One run to an output folder. The kernel holds the lock, so it dies with its process; the file
// only tells others who the holder is.
#ifndef OS_LOCK_H
#define OS_LOCK_H

#include "os/files.h"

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

#endif
