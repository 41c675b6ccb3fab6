// Making, syncing and listing folders.
#ifndef OS_FOLDERS_H
#define OS_FOLDERS_H

#include "os/path.h"

#include <stddef.h>

// Makes the folder that `path` lies in, and those above it.
GmStatus folder_make_for(const char *path, GmError *error);
// Makes the name `path` itself survive a power cut.
GmStatus folder_sync_for(const char *path, GmError *error);
// Makes all that was written to the folder's file system survive one: one wait for many files.
GmStatus folder_sync(const char *folder, GmError *error);

typedef struct {
    size_t count;
    struct dirent **entries; // in byte order of their names; hidden ones are left out
} Listing;

// A folder that does not exist lists as empty.
GmStatus folder_list(const char *folder, Listing *listing, GmError *error);
const char *listing_name(const Listing *listing, size_t index);
void listing_free(Listing *listing);

#endif
