// Makes one allocation of the program fail: number $GRIDMILL_REFUSE, counted from 1. Only the first
// allocation of each chain of calls counts, unless GRIDMILL_EVERY_ALLOCATION is set.
//
// The file $GRIDMILL_REFUSAL gets the chain that failed or, if none did, the count.
#include "allocation/heap.h"

#include <execinfo.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST_TRACE = 32 };

static unsigned long refused;
static bool every;
static int log_file;
static atomic_ulong count;

__attribute__((constructor)) static void read_settings(void)
{
    const char *number = getenv("GRIDMILL_REFUSE");
    const char *path = getenv("GRIDMILL_REFUSAL");
    if (!number || !path)
        abort();
    void *frame;
    backtrace(&frame, 1); // its first call loads a library
    log_file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    every = getenv("GRIDMILL_EVERY_ALLOCATION") != NULL;
    refused = strtoul(number, NULL, 10);
}

__attribute__((destructor)) static void tell_count(void)
{
    if (count < refused)
        dprintf(log_file, "%lu\n", (unsigned long)count);
}

bool heap_refuses(void)
{
    if (count >= refused || (!every && heap_visits() > 0) || ++count != refused)
        return false;
    void *trace[DEEPEST_TRACE];
    backtrace_symbols_fd(trace, backtrace(trace, DEEPEST_TRACE), log_file);
    return true;
}
