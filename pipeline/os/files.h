// The only way to disk. Every failure names the file and the cause.
#ifndef OS_FILES_H
#define OS_FILES_H

#include "os/folders.h"
#include "os/path.h"
#include "os/protect.h"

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

// Removes what a killed file_replace() left for the files of a folder. The caller must own it.
void folder_sweep(const char *folder);

#endif
