// Paths as values, and what they lead to.
#ifndef OS_PATH_H
#define OS_PATH_H

#include <gridmill/error.h>

#include <limits.h>
#include <stdbool.h>

// One byte longer than the system allows, so a path that was cut short is refused, never used.
typedef struct {
    char text[PATH_MAX + 1];
} Path;

Path path_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The first of STEM.1, STEM.2 and so on that does not exist.
Path path_unused(const char *stem);
// The folder that `path` lies in.
Path path_folder(const char *path);
// What follows the last slash.
const char *path_name(const char *path);
// Where a chain of symbolic links ends, whether or not a file is there.
Path path_behind_links(const char *path);

// Reports errno as "PATH: cannot ACTION: cause".
GmStatus file_fail(GmError *error, const char *path, const char *action);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// Whether both paths lead to one file or folder, which exists.
bool file_is_same(const char *a, const char *b);
// Whether `path` exists, and is `folder` or lies below it, once links are followed.
bool file_is_within(const char *path, const char *folder);

#endif
