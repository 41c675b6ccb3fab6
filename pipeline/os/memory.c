#include "os/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void memory_exhausted(void)
{
    static const char message[] =
        "error: out of memory; saved work is safe, so run the command again with more\n";
    static atomic_flag is_said = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_said))
        pause();
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(EXIT_FAILURE);
}

void *allocated(void *block)
{
    if (!block)
        memory_exhausted();
    return block;
}

void *allocate(size_t count, size_t size)
{
    return allocated(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *reallocate(void *block, size_t count, size_t size)
{
    return allocated(reallocarray(block, count > 0 ? count : 1, size));
}

char *copy_text(const char *text)
{
    return allocated(strdup(text));
}

const char *small_text(const GmBuffer *buffer)
{
    if (buffer->failed)
        memory_exhausted();
    return gm_buffer_text(buffer);
}
