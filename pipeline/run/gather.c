#include "run/gather.h"

#include "run/input_names.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_output_folder(const char *folder)
{
    return file_exists(path_of("%s/state/status.json", folder).text) ||
           (file_exists(path_of("%s/summary.json", folder).text) &&
            file_exists(path_of("%s/report.html", folder).text));
}

// Links to folders are followed only where they cannot lead in a circle.
static GmStatus gather_folder(const char *folder, bool answers_only, InputFiles *found,
                              GmError *error)
{
    Listing listing;
    GmStatus status = folder_list(folder, &listing, error);
    const bool is_outputs = !answers_only && is_output_folder(folder);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++) {
        const char *name = listing_name(&listing, i);
        const Path path = path_of("%s/%s", folder, name);
        struct stat facts = {.st_mode = S_IFREG};
        stat(path.text, &facts);
        if (name_is_hidden(path_of("%s%s", name, S_ISDIR(facts.st_mode) ? "/" : "").text))
            continue;
        if (is_outputs) {
            if (S_ISDIR(facts.st_mode) && !name_is_output(name))
                status = gather_folder(path.text, true, found, error);
        } else if (S_ISREG(facts.st_mode)) {
            if (!answers_only || name_is_published_answer(name))
                status = input_files_add(found, path.text, (size_t)facts.st_size, error);
        } else if (!answers_only && lstat(path.text, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            status = gather_folder(path.text, false, found, error);
        }
    }
    listing_free(&listing);
    return status;
}

// A stage's folder among the outputs, unlike one that a user has put there.
static bool is_published_folder(const char *folder)
{
    return file_exists(path_of("%s/submission.zip", folder).text) &&
           is_output_folder(path_of("%s/..", folder).text);
}

GmStatus input_files_gather(const char *path, InputFiles *found, GmError *error)
{
    *found = (InputFiles){.place = path_of("%s", path), .seen = "it holds no answers"};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return file_fail(error, path, "open");
    const GmStatus status =
        S_ISDIR(facts.st_mode) ? gather_folder(path, is_published_folder(path), found, error)
        : archive_is_at(path)  ? input_files_add_archive(found, path, error)
                               : input_files_add(found, path, (size_t)facts.st_size, error);
    if (status != GM_OK)
        input_files_free(found);
    else if (found->count > 0)
        qsort(found->files, found->count, sizeof *found->files, input_file_compare_paths);
    return status;
}
