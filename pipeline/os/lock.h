// A lock that the kernel holds, and that so dies with its process. Nothing is written to its file.
//
// It is the process's, not the descriptor's: a child that is being started has a copy of every
// descriptor, and may outlive a killed parent. The price is that closing any descriptor of the file
// ends the lock, so the holder must not open it again.
#ifndef OS_LOCK_H
#define OS_LOCK_H

#include "os/files.h"

typedef struct {
    Path path;
    int descriptor;
    bool exclusive; // false on a file system without locks
} Lock;

// Sets errno to EAGAIN if another process has the lock.
GmStatus lock_take(Lock *lock, const char *path, GmError *error);
void lock_release(Lock *lock);

typedef enum { LOCK_FREE, LOCK_HELD, LOCK_UNKNOWN } LockState;

// Looks without taking. Not for the holder.
LockState lock_state(const char *path);

#endif
