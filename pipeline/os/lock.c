#include "os/lock.h"

#include "os/console.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct flock WHOLE_FILE = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

// A holder removes the file as it leaves, and a lock on a removed file keeps nobody out.
static bool was_removed(const Lock *lock)
{
    struct stat opened;
    struct stat named;
    if (stat(lock->path.text, &named) != 0)
        return errno == ENOENT;
    return fstat(lock->descriptor, &opened) == 0 && opened.st_ino != named.st_ino;
}

GmStatus lock_take(Lock *lock, const char *path, GmError *error)
{
    lock->path = path_of("%s", path);
    const GmStatus writable = file_check_writable(path, error);
    if (writable != GM_OK)
        return writable;
    for (;;) {
        lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0)
            return file_fail(error, path, "create");
        lock->exclusive = fcntl(lock->descriptor, F_SETLK, &WHOLE_FILE) == 0;
        if (!lock->exclusive || !was_removed(lock))
            break;
        close(lock->descriptor);
    }

    if (!lock->exclusive && (errno == EAGAIN || errno == EACCES)) {
        close(lock->descriptor);
        errno = EAGAIN;
        return file_fail(error, path, "lock");
    }
    if (!lock->exclusive)
        console_warning("%s: this file system has no locks (%s); take care that no second run "
                        "uses the folder",
                        path, strerror(errno));
    return GM_OK;
}

void lock_release(Lock *lock)
{
    // A file with content, or a link, is somebody else's.
    struct stat facts;
    if (lstat(lock->path.text, &facts) == 0 && facts.st_size == 0)
        unlink(lock->path.text);
    close(lock->descriptor);
}

LockState lock_state(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT ? LOCK_FREE : LOCK_UNKNOWN;
    struct flock probe = WHOLE_FILE;
    const bool answered = fcntl(descriptor, F_GETLK, &probe) == 0;
    close(descriptor);
    if (!answered)
        return LOCK_UNKNOWN;
    return probe.l_type == F_UNLCK ? LOCK_FREE : LOCK_HELD;
}
