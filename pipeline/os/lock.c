#include "os/lock.h"

#include "os/console.h"
#include "os/json.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    HOLDER_SIZE = 256,
    // A live run rewrites its status every second, but a network file system may show it late.
    FRESH_SECONDS = 30,
    // A clock that is set in the wrong time zone is off by less.
    MOST_SKEW_SECONDS = 24 * 3600,
    WATCH_TENTHS = 20,
};

static const struct flock WHOLE_FILE = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

// Who keeps the locks on a file, for processes that call themselves `host`: a kernel and a mount.
// Containers have host names of their own, but share these. Empty if there is no telling.
static Path keeper_of(const char *path, const char *host)
{
    GmBuffer boot = {0};
    GmError ignored;
    struct stat facts;
    const bool known = stat(path, &facts) == 0 &&
                       file_read("/proc/sys/kernel/random/boot_id", &boot, &ignored) == GM_OK;
    const Path keeper = known ? path_of("host %s, device %ju, boot %s", host,
                                        (uintmax_t)facts.st_dev, gm_buffer_text(&boot))
                              : path_of("%s", "");
    gm_buffer_free(&boot);
    return keeper;
}

static GmStatus sign(const Lock *lock, GmError *error)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, HOST_NAME_MAX);
    char since[32] = "";
    struct tm now;
    strftime(since, sizeof since, "%F %T", gmtime_r(&(time_t){time(NULL)}, &now));
    const Path holder = path_of("process %ld on %s, since %s UTC\n%s", (long)getpid(), host, since,
                                lock->exclusive ? keeper_of(lock->path.text, host).text : "");

    if (ftruncate(lock->descriptor, 0) != 0)
        return file_fail(error, lock->path.text, "write");
    return file_write_all(lock->descriptor, lock->path.text, holder.text, strlen(holder.text),
                          error);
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
    const GmStatus writable = file_check_writable(path, error);
    if (writable != GM_OK)
        return writable;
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
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT ? LOCK_FREE : LOCK_UNKNOWN;
    struct flock probe = WHOLE_FILE;
    const bool answered = fcntl(descriptor, F_OFD_GETLK, &probe) == 0;
    close(descriptor);
    if (!answered)
        return LOCK_UNKNOWN;
    return probe.l_type == F_UNLCK ? LOCK_FREE : LOCK_HELD;
}

// Whether `host` took its lock from this very kernel, which then knows if it still holds.
static bool shares_our_locks(const char *status_path, const char *host)
{
    const Path path = path_of("%s/" LOCK_NAME, path_folder(status_path).text);
    const Path keeper = keeper_of(path.text, host);
    GmBuffer signature = {0};
    GmError ignored;
    const bool shares = *keeper.text && file_read(path.text, &signature, &ignored) == GM_OK &&
                        strstr(gm_buffer_text(&signature), keeper.text);
    gm_buffer_free(&signature);
    return shares;
}

static double time_of(const json_t *status)
{
    return json_number_value(json_object_get(status, "updated"));
}

static bool keeps_changing(const char *status_path, double updated)
{
    bool changed = false;
    for (int tenths = 0; !changed && tenths < WATCH_TENTHS; tenths++) {
        nanosleep(&(struct timespec){.tv_nsec = 100 * 1000 * 1000}, NULL);
        json_t *status = json_restore(status_path);
        changed = status && time_of(status) != updated;
        json_decref(status);
    }
    return changed;
}

// The other host's clock may be wrong, or ours. A time from the future is checked against the
// file system's, and a status that looks old is watched for signs of life.
static bool is_fresh(const char *status_path, double updated)
{
    const double now = (double)time(NULL);
    struct stat facts;
    if (fabs(now - updated) < FRESH_SECONDS)
        return true;
    if (updated > now && stat(status_path, &facts) == 0 &&
        fabs(now - (double)facts.st_mtime) < FRESH_SECONDS)
        return true;
    return fabs(now - updated) < MOST_SKEW_SECONDS && keeps_changing(status_path, updated);
}

bool lock_is_held_elsewhere(const char *status_path, char *who, size_t size)
{
    char here[HOST_NAME_MAX + 1] = "";
    gethostname(here, HOST_NAME_MAX);
    json_t *status = json_restore(status_path);
    const char *state = json_string_value(json_object_get(status, "state"));
    const char *host = json_string_value(json_object_get(status, "host"));
    const bool held = state && host && strcmp(state, "running") == 0 && strcmp(host, here) != 0 &&
                      !shares_our_locks(status_path, host) &&
                      is_fresh(status_path, time_of(status));
    if (held)
        snprintf(who, size, "process %" JSON_INTEGER_FORMAT " on %s",
                 json_integer_value(json_object_get(status, "pid")), host);
    json_decref(status);
    return held;
}
