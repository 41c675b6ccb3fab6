// The files that this process reads, and so must never change. Any thread may call these, and
// they take constant time.
#ifndef OS_PROTECT_H
#define OS_PROTECT_H

#include <gridmill/error.h>

// From now on every function of files.h refuses to write, move or remove this regular file, by
// whatever path it is reached.
void file_protect(const char *path);
GmStatus file_check_unprotected(const char *path, GmError *error);

#endif
