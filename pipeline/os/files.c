#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 18 };

Path path_of(const char *format, ...)
{
    Path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

Path path_unused(const char *stem)
{
    for (unsigned number = 1;; number++) {
        const Path path = path_of("%s.%u", stem, number);
        if (access(path.text, F_OK) != 0)
            return path;
    }
}

static Path folder_of(const char *path)
{
    Path copy = path_of("%s", path);
    return path_of("%s", dirname(copy.text));
}

GmStatus file_fail(GmError *error, const char *path, const char *action)
{
    const int cause = errno;
    gm_fail(error, GM_IO_FAILURE, "%s: cannot %s: %s", path, action, strerror(cause));
    errno = cause;
    return GM_IO_FAILURE;
}

bool file_exists(const char *path)
{
    // A file that cannot be looked at counts as present, so that reading it reports why.
    return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

GmStatus file_open(const char *path, FILE **stream, GmError *error)
{
    *stream = fopen(path, "rbe");
    return *stream ? GM_OK : file_fail(error, path, "open");
}

GmStatus file_read(const char *path, GmBuffer *content, GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status != GM_OK)
        return status;
    for (char *room; !feof(stream) && !ferror(stream);) {
        if (!(room = gm_buffer_reserve(content, READ_SIZE)))
            break;
        gm_buffer_commit(content, fread(room, 1, READ_SIZE, stream));
    }
    status = ferror(stream) ? file_fail(error, path, "read") : gm_buffer_status(content, error);
    fclose(stream);
    return status;
}

bool file_holds(const char *path, const GmBuffer *content)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || (size_t)facts.st_size != content->size)
        return false;
    GmBuffer present = {0};
    GmError ignored;
    const bool same = file_read(path, &present, &ignored) == GM_OK &&
                      present.size == content->size &&
                      memcmp(gm_buffer_text(&present), gm_buffer_text(content), present.size) == 0;
    gm_buffer_free(&present);
    return same;
}

GmStatus file_write_all(int descriptor, const char *name, const void *bytes, size_t size,
                        GmError *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return file_fail(error, name, "write");
    }
    return GM_OK;
}

GmStatus file_write_stdout(const GmBuffer *content, GmError *error)
{
    if (content->failed)
        return gm_fail_memory(error);
    return file_write_all(STDOUT_FILENO, "standard output", content->data, content->size, error);
}

// Makes the name `path` itself survive a power cut.
static GmStatus sync_name(const char *path, GmError *error)
{
    const int folder = open(folder_of(path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return file_fail(error, path, "open its folder");
    // EINVAL: this file system has no such thing as syncing a folder.
    const bool synced = fsync(folder) == 0 || errno == EINVAL;
    const GmStatus status = synced ? GM_OK : file_fail(error, path, "sync its folder");
    close(folder);
    return status;
}

GmStatus folder_make_for(const char *path, GmError *error)
{
    const Path folder = folder_of(path);
    if (access(folder.text, F_OK) == 0)
        return GM_OK;
    if (errno == ENOENT && strcmp(folder.text, path) != 0) {
        const GmStatus status = folder_make_for(folder.text, error);
        if (status != GM_OK)
            return status;
    }
    if (mkdir(folder.text, 0777) != 0 && errno != EEXIST)
        return file_fail(error, folder.text, "make the folder");
    return sync_name(folder.text, error);
}

// Writes to `target`. Messages call it `path`, which is where it is meant to end up.
static GmStatus write_file(const char *target, int flags, const char *path, const GmBuffer *content,
                           Durability durability, GmError *error)
{
    const int file = open(target, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (file < 0)
        return file_fail(error, path, "write");
    GmStatus status = file_write_all(file, path, content->data, content->size, error);
    if (status == GM_OK && durability == FILE_DURABLE && fsync(file) != 0)
        status = file_fail(error, path, "sync");
    // Network file systems may report a full disk only now.
    if (close(file) != 0 && status == GM_OK)
        status = file_fail(error, path, "write");
    return status;
}

GmStatus file_replace(const char *path, const GmBuffer *content, Durability durability,
                      GmError *error)
{
    static atomic_uint drafts;
    if (content->failed)
        return gm_fail(error, GM_NO_MEMORY, "%s: out of memory", path);
    if (file_holds(path, content))
        return GM_OK;
    GmStatus status = folder_make_for(path, error);
    if (status != GM_OK)
        return status;

    const Path draft = path_of("%s/.gridmill-%ld-%u.draft", folder_of(path).text, (long)getpid(),
                               atomic_fetch_add(&drafts, 1));
    status =
        write_file(draft.text, O_CREAT | O_TRUNC | O_NOFOLLOW, path, content, durability, error);
    if (status == GM_OK && rename(draft.text, path) != 0)
        status = file_fail(error, path, "replace");
    if (status != GM_OK) {
        unlink(draft.text);
        return status;
    }
    return durability == FILE_DURABLE ? sync_name(path, error) : GM_OK;
}

GmStatus file_write_named(const char *path, const GmBuffer *content, GmError *error)
{
    struct stat facts;
    if (strcmp(path, "-") == 0)
        return file_write_stdout(content, error);
    if (content->failed || lstat(path, &facts) != 0 || S_ISREG(facts.st_mode))
        return file_replace(path, content, FILE_DURABLE, error);
    return write_file(path, O_CREAT | O_TRUNC, path, content, FILE_DISPOSABLE, error);
}

GmStatus file_append(const char *path, const GmBuffer *content, GmError *error)
{
    return write_file(path, O_APPEND, path, content, FILE_DURABLE, error);
}

GmStatus file_move(const char *from, const char *to, GmError *error)
{
    const GmStatus status = folder_make_for(to, error);
    if (status != GM_OK)
        return status;
    return rename(from, to) == 0 ? sync_name(to, error) : file_fail(error, from, "move");
}

void folder_sweep(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (fnmatch(".gridmill-*.draft", entry->d_name, 0) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

GmStatus folder_list(const char *folder, Listing *listing, GmError *error)
{
    *listing = (Listing){0};
    const int count = scandir(folder, &listing->entries, is_visible, compare_names);
    if (count < 0)
        return errno == ENOENT ? GM_OK : file_fail(error, folder, "list the folder");
    listing->count = (size_t)count;
    return GM_OK;
}

const char *listing_name(const Listing *listing, size_t index)
{
    return listing->entries[index]->d_name;
}

void listing_free(Listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    *listing = (Listing){0};
}
