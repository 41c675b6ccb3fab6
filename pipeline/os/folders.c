// Making, syncing and listing folders.
#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

GmStatus folder_sync_for(const char *path, GmError *error)
{
    const int folder = open(path_folder(path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return file_fail(error, path, "open its folder");
    // EINVAL: this file system has no such thing as syncing a folder.
    const bool synced = fsync(folder) == 0 || errno == EINVAL;
    const GmStatus status = synced ? GM_OK : file_fail(error, path, "sync its folder");
    close(folder);
    return status;
}

GmStatus folder_sync(const char *folder, GmError *error)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return file_fail(error, folder, "open");
    const GmStatus status = syncfs(descriptor) == 0 ? GM_OK : file_fail(error, folder, "sync");
    close(descriptor);
    return status;
}

GmStatus folder_make_for(const char *path, GmError *error)
{
    const Path folder = path_folder(path);
    if (access(folder.text, F_OK) == 0)
        return GM_OK;
    if (errno == ENOENT && strcmp(folder.text, path) != 0) {
        const GmStatus status = folder_make_for(folder.text, error);
        if (status != GM_OK)
            return status;
    }
    if (mkdir(folder.text, 0777) != 0 && errno != EEXIST)
        return file_fail(error, folder.text, "make the folder");
    return folder_sync_for(folder.text, error);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

GmStatus folder_list(const char *folder, Listing *listing, GmError *error)
{
    *listing = (Listing){0};
    const int count = scandir(folder, &listing->entries, is_visible, compare_names);
    if (count < 0)
        return errno == ENOENT ? GM_OK : file_fail(error, folder, "list the folder");
    listing->count = (size_t)count;
    return GM_OK;
}

const char *listing_name(const Listing *listing, size_t index)
{
    return listing->entries[index]->d_name;
}

void listing_free(Listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    *listing = (Listing){0};
}
