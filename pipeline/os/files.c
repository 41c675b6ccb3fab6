#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// Room beyond a file's stated size: the files of /proc state none.
enum { SPARE_BYTES = 4096 };

static GmStatus check_regular(const char *path, const struct stat *facts, const char *action,
                              GmError *error)
{
    const mode_t mode = facts->st_mode;
    if (S_ISREG(mode))
        return GM_OK;
    const char *kind = S_ISDIR(mode)    ? "folder"
                       : S_ISFIFO(mode) ? "pipe"
                       : S_ISSOCK(mode) ? "socket"
                                        : "device";
    gm_fail(error, GM_IO_FAILURE, "%s: cannot %s: it is a %s, not a regular file", path, action,
            kind);
    errno = EINVAL;
    return GM_IO_FAILURE;
}

// Looks first, because merely opening a pipe waits for its other end.
static GmStatus open_regular(const char *path, FILE **stream, size_t *size, GmError *error)
{
    *stream = NULL;
    struct stat facts;
    if (stat(path, &facts) != 0)
        return file_fail(error, path, "open");
    const GmStatus status = check_regular(path, &facts, "read", error);
    if (status != GM_OK)
        return status;
    *size = (size_t)facts.st_size;
    *stream = fopen(path, "rbe");
    if (!*stream && errno == ENOMEM)
        memory_exhausted();
    return *stream ? GM_OK : file_fail(error, path, "open");
}

GmStatus file_open(const char *path, FILE **stream, GmError *error)
{
    size_t size;
    return open_regular(path, stream, &size, error);
}

GmStatus file_read(const char *path, GmBuffer *content, GmError *error)
{
    FILE *stream;
    size_t size = 0;
    GmStatus status = open_regular(path, &stream, &size, error);
    if (status != GM_OK)
        return status;
    for (size += SPARE_BYTES; !feof(stream) && !ferror(stream); size = SPARE_BYTES) {
        char *room = gm_buffer_reserve(content, size);
        if (!room)
            break;
        gm_buffer_commit(content, fread(room, 1, size, stream));
    }
    if (ferror(stream))
        status = file_fail(error, path, "read");
    else if (content->failed)
        status = gm_fail(error, GM_NO_MEMORY, "%s: out of memory", path);
    fclose(stream);
    return status;
}

bool file_stream_holds(FILE *stream, const GmBuffer *content)
{
    char piece[BUFSIZ];
    size_t matched = 0;
    for (size_t size; (size = fread(piece, 1, sizeof piece, stream)) > 0; matched += size)
        if (size > content->size - matched || memcmp(piece, content->data + matched, size) != 0)
            return false;
    return !ferror(stream) && matched == content->size;
}

bool file_holds(const char *path, const GmBuffer *content)
{
    FILE *stream;
    size_t size = 0;
    GmError ignored;
    if (open_regular(path, &stream, &size, &ignored) != GM_OK)
        return false;
    const bool same = size == content->size && file_stream_holds(stream, content);
    fclose(stream);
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

GmStatus file_check_writable(const char *path, GmError *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return errno == ENOENT ? GM_OK : file_fail(error, path, "write");
    const GmStatus status = check_regular(path, &facts, "write", error);
    return status == GM_OK ? file_check_unprotected(path, error) : status;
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

// Where new content ends up, and where it is written first.
typedef struct {
    Path file;
    Path draft;
} Destination;

// A link may lead into a folder that others write to as well. The draft's name then follows from
// the link, so that folder_sweep() finds it there and leaves theirs alone.
static bool destination_of_link(const char *path, Destination *destination)
{
    struct stat link;
    if (lstat(path, &link) != 0 || !S_ISLNK(link.st_mode))
        return false;
    destination->file = path_behind_links(path);
    const char *name = path_name(destination->file.text);
    destination->draft =
        path_of("%s/.gridmill-%ju-%lx.link-draft", path_folder(destination->file.text).text,
                (uintmax_t)link.st_ino, crc32_z(0, (const Bytef *)name, strlen(name)));
    return true;
}

static GmStatus prepare_destination(const char *path, Destination *destination, GmError *error)
{
    static atomic_uint drafts;
    if (destination_of_link(path, destination))
        return GM_OK;
    destination->file = path_of("%s", path);
    destination->draft = path_of("%s/.gridmill-%ld-%u.draft", path_folder(path).text,
                                 (long)getpid(), atomic_fetch_add(&drafts, 1));
    return folder_make_for(path, error);
}

GmStatus file_replace(const char *path, const GmBuffer *content, Durability durability,
                      GmError *error)
{
    if (content->failed)
        return gm_fail(error, GM_NO_MEMORY, "%s: out of memory", path);
    GmStatus status = file_check_writable(path, error);
    if (status != GM_OK || file_holds(path, content))
        return status;
    Destination to;
    status = prepare_destination(path, &to, error);
    if (status != GM_OK)
        return status;

    status =
        write_file(to.draft.text, O_CREAT | O_TRUNC | O_NOFOLLOW, path, content, durability, error);
    if (status == GM_OK && rename(to.draft.text, to.file.text) == 0)
        return durability == FILE_DURABLE ? folder_sync_for(to.file.text, error) : GM_OK;
    // A file that is a mount point, as Docker makes them, can only be written in place.
    if (status == GM_OK)
        status = errno == EBUSY ? write_file(path, O_TRUNC, path, content, durability, error)
                                : file_fail(error, path, "replace");
    unlink(to.draft.text);
    return status;
}

void folder_sweep(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        Destination to;
        if (fnmatch(".gridmill-*.draft", entry->d_name, 0) == 0)
            unlinkat(dirfd(entries), entry->d_name, 0);
        else if (entry->d_type != DT_REG &&
                 destination_of_link(path_of("%s/%s", folder, entry->d_name).text, &to))
            unlink(to.draft.text);
    }
    closedir(entries);
}

GmStatus file_write_named(const char *path, const GmBuffer *content, GmError *error)
{
    struct stat facts;
    if (strcmp(path, "-") == 0)
        return file_write_stdout(content, error);
    if (content->failed || lstat(path, &facts) != 0 || S_ISREG(facts.st_mode))
        return file_replace(path, content, FILE_DURABLE, error);
    const GmStatus status = file_check_unprotected(path, error);
    if (status != GM_OK)
        return status;
    return write_file(path, O_CREAT | O_TRUNC, path, content, FILE_DISPOSABLE, error);
}

GmStatus file_append(const char *path, const GmBuffer *content, GmError *error)
{
    const GmStatus status = file_check_writable(path, error);
    return status == GM_OK ? write_file(path, O_APPEND, path, content, FILE_DURABLE, error)
                           : status;
}

GmStatus file_copy(const char *from, const char *to, GmError *error)
{
    GmBuffer content = {0};
    GmStatus status = file_read(from, &content, error);
    if (status == GM_OK)
        status = file_replace(to, &content, FILE_DURABLE, error);
    gm_buffer_free(&content);
    return status;
}

static GmStatus move_by_copying(const char *from, const char *to, GmError *error)
{
    const bool is_new = !file_exists(to);
    GmStatus status = file_copy(from, to, error);
    if (status != GM_OK || unlink(from) == 0)
        return status;
    status = errno == EBUSY
                 ? gm_fail(error, GM_IO_FAILURE,
                           "%s: cannot move: it is a mount point; mount its folder instead", from)
                 : file_fail(error, from, "move");
    if (is_new)
        unlink(path_behind_links(to).text);
    return status;
}

static bool is_link(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode);
}

GmStatus file_detach(const char *path, GmError *error)
{
    const GmStatus status = file_check_writable(path, error);
    return status == GM_OK && is_link(path) && unlink(path) != 0 ? file_fail(error, path, "replace")
                                                                 : status;
}

GmStatus file_move(const char *from, const char *to, GmError *error)
{
    GmStatus status = file_check_unprotected(from, error);
    if (status == GM_OK)
        status = file_check_writable(to, error);
    if (status == GM_OK)
        status = folder_make_for(to, error);
    if (status != GM_OK || file_is_same(from, to))
        return status;
    // Renaming would break a relative link at `from`, and replace one at `to`.
    if (is_link(from) || is_link(to))
        return move_by_copying(from, to, error);
    if (rename(from, to) == 0)
        return folder_sync_for(to, error);
    return errno == EXDEV || errno == EBUSY ? move_by_copying(from, to, error)
                                            : file_fail(error, from, "move");
}

void file_remove(const char *path)
{
    GmError ignored;
    if (file_check_unprotected(path, &ignored) == GM_OK)
        unlink(path);
}
