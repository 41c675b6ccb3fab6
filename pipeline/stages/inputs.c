#include "stages/inputs.h"

#include "os/console.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// Shortens *length by a suffix, in either letter case, if the name has it.
static bool strip(const char *name, size_t *length, const char *suffix)
{
    const size_t size = strlen(suffix);
    if (*length <= size || strncasecmp(name + *length - size, suffix, size) != 0)
        return false;
    *length -= size;
    return true;
}

// False if memory ran out.
static bool consider(const char *folder, const char *file_name, InputFiles *found)
{
    if (strncasecmp(file_name, "README", strlen("README")) == 0)
        return true;
    const Path path = path_of("%s/%s", folder, file_name);
    size_t length = strlen(file_name);
    strip(file_name, &length, ".gz");
    if (!strip(file_name, &length, ".in") && !strip(file_name, &length, ".txt")) {
        console_note("ignoring %s: an input's name ends in .in or .txt, or those and .gz",
                     path.text);
        return true;
    }
    // A file that cannot even be looked at stays an input, and fails when it is opened.
    struct stat facts = {0};
    if (stat(path.text, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        console_note("ignoring %s: not a regular file", path.text);
        return true;
    }
    InputFile *file = &found->files[found->count++];
    *file = (InputFile){strdup(path.text), strndup(file_name, length), NULL, (size_t)facts.st_size};
    return file->path && file->name;
}

static int compare_files(const void *left, const void *right)
{
    const InputFile *a = left;
    const InputFile *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->path, b->path);
}

// Leaves one file of each name, which remembers a rival.
static void fold_rivals(InputFiles *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const InputFile file = found->files[i];
        if (kept > 0 && strcmp(found->files[kept - 1].name, file.name) == 0) {
            free(found->files[kept - 1].rival);
            found->files[kept - 1].rival = file.path;
            free(file.name);
        } else {
            found->files[kept++] = file;
        }
    }
    found->count = kept;
}

GmStatus input_files_find(const char *folder, InputFiles *found, GmError *error)
{
    *found = (InputFiles){0};
    Listing listing;
    const GmStatus status = folder_list(folder, &listing, error);
    if (status != GM_OK)
        return status;

    found->files = calloc(listing.count + 1, sizeof *found->files);
    bool allocated = found->files != NULL;
    for (size_t i = 0; allocated && i < listing.count; i++)
        allocated = consider(folder, listing_name(&listing, i), found);
    listing_free(&listing);
    if (!allocated) {
        input_files_free(found);
        return gm_fail_memory(error);
    }
    qsort(found->files, found->count, sizeof *found->files, compare_files);
    fold_rivals(found);
    return GM_OK;
}

static int compare_name_to_file(const void *name, const void *file)
{
    return strcmp(name, ((const InputFile *)file)->name);
}

bool input_files_have(const InputFiles *found, const char *name)
{
    return found->count > 0 &&
           bsearch(name, found->files, found->count, sizeof *found->files, compare_name_to_file);
}

void input_files_free(InputFiles *found)
{
    for (size_t i = 0; found->files && i < found->count; i++) {
        free(found->files[i].path);
        free(found->files[i].name);
        free(found->files[i].rival);
    }
    free(found->files);
    *found = (InputFiles){0};
}
