#include "os/path.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Linux gives up after as many.
enum { MOST_LINKS = 40 };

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
        struct stat facts;
        if (lstat(path.text, &facts) != 0)
            return path;
    }
}

Path path_folder(const char *path)
{
    Path copy = path_of("%s", path);
    return path_of("%s", dirname(copy.text));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_behind_links(const char *path)
{
    Path end = path_of("%s", path);
    for (int links = 0; links < MOST_LINKS; links++) {
        Path target;
        const ssize_t size = readlink(end.text, target.text, PATH_MAX);
        if (size < 0)
            break;
        target.text[size] = '\0';
        end = *target.text == '/' ? target
                                  : path_of("%s/%s", path_folder(end.text).text, target.text);
    }
    return end;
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

bool file_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_is_within(const char *path, const char *folder)
{
    Path above;
    if (!realpath(path, above.text))
        return false;
    while (!file_is_same(above.text, folder)) {
        if (strcmp(above.text, "/") == 0)
            return false;
        above = path_folder(above.text);
    }
    return true;
}
