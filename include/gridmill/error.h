// How libgridmill reports failure. It never prints and never exits.
#ifndef GRIDMILL_ERROR_H
#define GRIDMILL_ERROR_H

#include <gridmill/linkage.h>

GM_BEGIN_PUBLIC

typedef enum {
    GM_OK,
    GM_BAD_INPUT,  // a malformed file, an invalid answer, or input past a limit
    GM_IO_FAILURE, // the system refused a read or a write
    GM_NO_MEMORY,
    GM_STOPPED, // the caller's GmStop asked for it; there is no result
} GmStatus;

enum { GM_ERROR_SIZE = 1024 };

// Filled in whenever a function returns a status other than GM_OK or GM_STOPPED.
typedef struct {
    char message[GM_ERROR_SIZE]; // one line, "FILE:LINE:COLUMN: cause" where a file is at fault
} GmError;

// Sets the message and returns `status`.
GmStatus gm_fail(GmError *error, GmStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Sets the message and returns GM_NO_MEMORY.
static inline GmStatus gm_fail_memory(GmError *error)
{
    gm_fail(error, GM_NO_MEMORY, "out of memory");
    return GM_NO_MEMORY;
}

GM_END_PUBLIC

#endif
