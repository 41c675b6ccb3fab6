// The only way to disk. Every failure names the file and the cause.
#ifndef OS_FILES_H
#define OS_FILES_H

#include <gridmill/buffer.h>

#include <limits.h>
#include <stdio.h>

// One byte longer than the system allows, so a path that was cut short is refused, never used.
typedef struct {
    char text[PATH_MAX + 1];
} Path;

Path path_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The first of STEM.1, STEM.2 and so on that does not exist.
Path path_unused(const char *stem);

// Reports errno as "PATH: cannot ACTION: cause".
GmStatus file_fail(GmError *error, const char *path, const char *action);

bool file_exists(const char *path);
GmStatus file_open(const char *path, FILE **stream, GmError *error);
// Appends the file to `content`.
GmStatus file_read(const char *path, GmBuffer *content, GmError *error);
bool file_holds(const char *path, const GmBuffer *content);

// Writes everything, however short the single writes are.
GmStatus file_write_all(int descriptor, const char *name, const void *bytes, size_t size,
                        GmError *error);
GmStatus file_write_stdout(const GmBuffer *content, GmError *error);

typedef enum {
    FILE_DURABLE,    // on the disk when the call returns
    FILE_DISPOSABLE, // a power cut may take it
} Durability;

// Writes beside `path` and renames, so that readers see the old content or the new. Makes missing
// folders, and leaves alone a file that already holds the content.
GmStatus file_replace(const char *path, const GmBuffer *content, Durability durability,
                      GmError *error);
// For a file that the user names. "-" is standard output, and a device, a pipe or a link is
// written to, not replaced.
GmStatus file_write_named(const char *path, const GmBuffer *content, GmError *error);
// Adds durably to the end of a file that exists. A failure may leave a part of `content` there.
GmStatus file_append(const char *path, const GmBuffer *content, GmError *error);
// Renames durably, making missing folders.
GmStatus file_move(const char *from, const char *to, GmError *error);

// Makes the folder that `path` lies in, and those above it.
GmStatus folder_make_for(const char *path, GmError *error);
// Removes what a killed file_replace() left in a folder. The caller must own the folder.
void folder_sweep(const char *folder);

typedef struct {
    size_t count;
    struct dirent **entries; // in byte order of their names; hidden ones are left out
} Listing;

// A folder that does not exist lists as empty.
GmStatus folder_list(const char *folder, Listing *listing, GmError *error);
const char *listing_name(const Listing *listing, size_t index);
void listing_free(Listing *listing);

#endif
