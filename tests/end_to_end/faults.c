// Linked round the program's system calls, this makes the one that $GRIDMILL_FAULT names go wrong:
//
//     write:7    the 7th write stores half its bytes, and the next finds the disk full
//     fsync:7    the 7th sync fails
//     rename:7   the 7th rename fails
//     kill:7     SIGKILL strikes in the 7th of all these calls
//     stop:7     SIGTERM arrives in the 7th rename
//     lock:1     the file system has no locks
//     spawn:1    SIGKILL strikes while a child still has copies of all descriptors, as it has until
//                its exec; the child stays until stdin ends
//
// A line on stderr tells the test that the fault has fired.

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ssize_t __real_write(int descriptor, const void *bytes, size_t size);
ssize_t __wrap_write(int descriptor, const void *bytes, size_t size);
int __wrap_fsync(int descriptor);
int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);
int __real_fcntl64(int descriptor, int command, ...);
int __wrap_fcntl64(int descriptor, int command, ...);
__typeof__(posix_spawn) __real_posix_spawn, __wrap_posix_spawn;

static bool fires(const char *kind)
{
    static atomic_long calls;
    const char *fault = getenv("GRIDMILL_FAULT");
    const size_t length = strlen(kind);
    if (!fault || strncmp(fault, kind, length) != 0 ||
        ++calls != strtol(fault + length + 1, NULL, 10))
        return false;
    fputs("fault fired\n", stderr);
    return true;
}

static int fail_with(int cause)
{
    errno = cause;
    return -1;
}

ssize_t __wrap_write(int descriptor, const void *bytes, size_t size)
{
    static _Thread_local bool is_full;
    if (is_full) {
        is_full = false;
        return fail_with(ENOSPC);
    }
    if (fires("kill")) {
        __real_write(descriptor, bytes, size / 2);
        raise(SIGKILL);
    }
    is_full = fires("write");
    return __real_write(descriptor, bytes, is_full ? size / 2 : size);
}

int __wrap_fsync(int descriptor)
{
    if (fires("kill"))
        raise(SIGKILL);
    // A real sync would only slow the test: no power is cut here.
    (void)descriptor;
    return fires("fsync") ? fail_with(EIO) : 0;
}

int __wrap_rename(const char *from, const char *to)
{
    if (fires("kill"))
        raise(SIGKILL);
    if (fires("stop"))
        kill(getpid(), SIGTERM);
    return fires("rename") ? fail_with(EIO) : __real_rename(from, to);
}

int __wrap_fcntl64(int descriptor, int command, ...)
{
    if (command == F_GETFD)
        return __real_fcntl64(descriptor, command);
    va_list arguments;
    va_start(arguments, command);
    struct flock *lock = va_arg(arguments, struct flock *);
    va_end(arguments);
    return fires("lock") ? fail_with(ENOSYS) : __real_fcntl64(descriptor, command, lock);
}

int __wrap_posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
                       const posix_spawnattr_t *attributes, char *const arguments[],
                       char *const variables[])
{
    if (!fires("spawn"))
        return __real_posix_spawn(child, path, actions, attributes, arguments, variables);
    if (fork() != 0)
        raise(SIGKILL);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    _exit(getchar() != EOF);
}
