#include "run/input_files.h"

#include "run/input_names.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static GmStatus add_named(InputFiles *list, const char *path, const char *name, size_t size,
                          GmError *error)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 1;
        InputFile *files = reallocarray(list->files, capacity, sizeof *files);
        if (!files)
            return gm_fail_memory(error);
        list->files = files;
        list->capacity = capacity;
    }
    InputFile *file = &list->files[list->count++];
    *file = (InputFile){.path = strdup(path), .name = strndup(name, name_stem(name)), .size = size};
    return file->path && file->name ? GM_OK : gm_fail_memory(error);
}

GmStatus input_files_add(InputFiles *list, const char *path, size_t size, GmError *error)
{
    return add_named(list, path, path_name(path), size, error);
}

GmStatus input_files_add_archive(InputFiles *list, const char *path, GmError *error)
{
    assert(!list->archive);
    GmStatus status = archive_open(path, &list->archive, error);
    for (size_t i = 0; status == GM_OK && i < archive_count(list->archive); i++) {
        Path member = path_of("%s", archive_name(list->archive, i));
        // Some Windows programs store their own separator.
        for (char *at = member.text; (at = strchr(at, '\\'));)
            *at = '/';
        if (name_is_hidden(member.text))
            continue;
        status = add_named(list, path_of("%s/%s", path, member.text).text,
                           name_of_member(member.text).text, archive_size(list->archive, i), error);
        if (status == GM_OK) {
            list->files[list->count - 1].archive = list->archive;
            list->files[list->count - 1].member = i;
        }
    }
    return status;
}

void input_file_drop(InputFile *file)
{
    free(file->path);
    free(file->name);
    free(file->rival);
    *file = (InputFile){0};
}

void input_files_close_ranks(InputFiles *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->files[i].path)
            list->files[kept++] = list->files[i];
    list->count = kept;
}

int input_file_compare_paths(const void *a, const void *b)
{
    return strverscmp(((const InputFile *)a)->path, ((const InputFile *)b)->path);
}

void input_files_free(InputFiles *list)
{
    for (size_t i = 0; i < list->count; i++)
        input_file_drop(&list->files[i]);
    free(list->files);
    archive_close(list->archive);
    *list = (InputFiles){0};
}

GmStatus input_open(const InputFile *file, FILE **stream, GmError *error)
{
    return file->archive ? archive_read(file->archive, file->member, stream, error)
                         : file_open(file->path, stream, error);
}
