// Zip archives. Entries are compressed one by one, on any threads, and then packed. The bytes
// depend on the entries alone, never on the date.
#ifndef OS_ARCHIVE_H
#define OS_ARCHIVE_H

#include "os/files.h"

#include <stdint.h>

typedef struct {
    const char *name;
    bool executable;
    // Set by archive_compress().
    uint32_t crc;
    size_t size;
    GmBuffer packed;
} ArchiveEntry;

void archive_compress(ArchiveEntry *entry, const GmBuffer *content);
// Appends the archive to `zip`, which must be empty, and frees the entries' data.
void archive_pack(ArchiveEntry *entries, size_t count, GmBuffer *zip);

// Fails unless the archive at `path` has an entry `name` with exactly this content.
GmStatus archive_check(const char *path, const char *name, const GmBuffer *content, GmError *error);

#endif
