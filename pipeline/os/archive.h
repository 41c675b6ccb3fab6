// Zip archives. Entries are compressed one by one, on any threads, and then packed. The bytes
// depend on the entries alone, never on the date.
#ifndef OS_ARCHIVE_H
#define OS_ARCHIVE_H

#include "os/files.h"

#include <gridmill/buffer.h>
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
// Appends an archive of at least one entry to `zip`, which must be empty. The caller frees the
// entries' `packed`.
void archive_pack(const ArchiveEntry *entries, size_t count, GmBuffer *zip);

// The index of an archive on disk. Once it is open, any thread may use it.
typedef struct Archive Archive;

// Whether a file begins as a zip archive does.
bool archive_is_at(const char *path);
GmStatus archive_open(const char *path, Archive **opened, GmError *error);
// Takes NULL too.
void archive_close(Archive *archive);

// The members are the files and links, in byte order of their names, which are as stored. A link
// reads as the file of the archive that it leads to.
size_t archive_count(const Archive *archive);
const char *archive_name(const Archive *archive, size_t member);
size_t archive_size(const Archive *archive, size_t member);
bool archive_leads_to_file(const Archive *archive, size_t member);
// A stream for fclose(), which unpacks as it is read. Damage fails this call, or else a read.
GmStatus archive_read(const Archive *archive, size_t member, FILE **stream, GmError *error);
// The same for one who wants only the start: it does not look for damage first.
GmStatus archive_peek(const Archive *archive, size_t member, FILE **stream, GmError *error);

// Fails unless the archive has a member `name` with exactly this content.
GmStatus archive_check(const Archive *archive, const char *name, const GmBuffer *content,
                       GmError *error);

// ---- deflate.c ----

// Compression for the journal and for zip archives.

typedef enum { DEFLATE_RAW, DEFLATE_GZIP } DeflateFraming;

// Appends `content`, compressed, to `packed`. A failure of either buffer sticks to `packed`.
void deflate_append(const GmBuffer *content, DeflateFraming framing, GmBuffer *packed);

#endif
