// The only way to disk. Every failure names the file and the cause.
#ifndef OS_FILES_H
#define OS_FILES_H

#include "os/memory.h"
#include "os/path.h"

#include <gridmill/buffer.h>

#include <stdio.h>

// These take regular files only, so they never wait on a pipe.
GmStatus file_open(const char *path, FILE **stream, GmError *error);
// Appends the file to `content`.
GmStatus file_read(const char *path, GmBuffer *content, GmError *error);
bool file_holds(const char *path, const GmBuffer *content);
// Whether the rest of a stream is exactly `content`.
bool file_stream_holds(FILE *stream, const GmBuffer *content);

// Writes everything, however short the single writes are.
GmStatus file_write_all(int descriptor, const char *name, const void *bytes, size_t size,
                        GmError *error);
GmStatus file_write_stdout(const GmBuffer *content, GmError *error);

typedef enum {
    FILE_DURABLE,    // on the disk when the call returns
    FILE_DISPOSABLE, // a power cut may take it
} Durability;

// Writes beside `path` and renames, so that readers see the old content or the new. Makes missing
// folders, and leaves alone a file that already holds the content. A symbolic link stays, and the
// file behind it is replaced. Only a file that is a mount point is written in place.
GmStatus file_replace(const char *path, const GmBuffer *content, Durability durability,
                      GmError *error);
// Fails where file_replace() would refuse the path: it is protected, or no regular file.
GmStatus file_check_writable(const char *path, GmError *error);
// For a file that the user names. "-" is standard output, and a device, a pipe or a link is
// written to, not replaced.
GmStatus file_write_named(const char *path, const GmBuffer *content, GmError *error);
// Adds durably to the end of a file that exists. A failure may leave a part of `content` there.
GmStatus file_append(const char *path, const GmBuffer *content, GmError *error);
// Both are durable and make missing folders. A move may cross file systems; of a symbolic link, it
// copies the content and removes the link.
GmStatus file_copy(const char *from, const char *to, GmError *error);
GmStatus file_move(const char *from, const char *to, GmError *error);
// Removes a file, unless it is protected or the system refuses.
void file_remove(const char *path);

// For a file of the program's own, which no user means to redirect: fails as file_check_writable()
// does, and else removes a symbolic link at `path`, so that writing there reaches no other file.
GmStatus file_detach(const char *path, GmError *error);

// From now on every function here refuses to write, move or remove this regular file, by whatever
// path it is reached. Any thread may call these two, and they take constant time.
void file_protect(const char *path);
GmStatus file_check_unprotected(const char *path, GmError *error);

// Makes the folder that `path` lies in, and those above it.
GmStatus folder_make_for(const char *path, GmError *error);
// Makes the name `path` itself survive a power cut.
GmStatus folder_sync_for(const char *path, GmError *error);
// Makes all that was written to the folder's file system survive one: one wait for many files.
GmStatus folder_sync(const char *folder, GmError *error);
// Removes what a killed file_replace() left for the files of a folder. The caller must own it.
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
