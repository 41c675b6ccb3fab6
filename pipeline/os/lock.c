#include "os/lock.h"

#include "os/console.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { HOLDER_SIZE = 256 };

static const struct flock WHOLE_FILE = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

static GmStatus sign(const Lock *lock, GmError *error)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    char since[32] = "";
    struct tm now;
    strftime(since, sizeof since, "%F %T", gmtime_r(&(time_t){time(NULL)}, &now));
    char holder[HOLDER_SIZE];
    snprintf(holder, sizeof holder, "process %ld on %s, since %s UTC\n", (long)getpid(), host,
             since);

    if (ftruncate(lock->descriptor, 0) != 0)
        return file_fail(error, lock->path.text, "write");
    return file_write_all(lock->descriptor, lock->path.text, holder, strlen(holder), error);
}

static GmStatus name_holder(const Lock *lock, GmError *error)
{
    char holder[HOLDER_SIZE] = "";
    const bool is_signed = pread(lock->descriptor, holder, sizeof holder - 1, 0) > 0;
    holder[strcspn(holder, "\n")] = '\0';
    return gm_fail(error, GM_IO_FAILURE,
                   "%s: another run holds this folder (%s); wait for it, or choose other --outputs",
                   lock->path.text, is_signed ? holder : "it has only just started");
}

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
    for (;;) {
        lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0)
            return file_fail(error, path, "create");
        lock->exclusive = fcntl(lock->descriptor, F_OFD_SETLK, &WHOLE_FILE) == 0;
        if (!lock->exclusive || !was_removed(lock))
            break;
        close(lock->descriptor);
    }

    if (!lock->exclusive && (errno == EAGAIN || errno == EACCES)) {
        const GmStatus status = name_holder(lock, error);
        close(lock->descriptor);
        errno = EAGAIN;
        return status;
    }
    if (!lock->exclusive)
        console_warning("%s: this file system has no locks (%s); take care that no second run "
                        "uses the folder",
                        path, strerror(errno));

    const GmStatus status = sign(lock, error);
    if (status != GM_OK)
        lock_release(lock);
    return status;
}

void lock_release(Lock *lock)
{
    unlink(lock->path.text);
    close(lock->descriptor);
}

LockState lock_state(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT ? LOCK_FREE : LOCK_UNKNOWN;
    struct flock probe = WHOLE_FILE;
    const bool answered = fcntl(descriptor, F_OFD_GETLK, &probe) == 0;
    close(descriptor);
    if (!answered)
        return LOCK_UNKNOWN;
    return probe.l_type == F_UNLCK ? LOCK_FREE : LOCK_HELD;
}
