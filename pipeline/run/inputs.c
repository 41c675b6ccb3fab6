#include "run/inputs.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_EXAMPLES = 3, EXAMPLE_BYTES = 48 };

// Lists found->place, which is a folder, or an archive that `found` then holds open.
static GmStatus list_place(InputFiles *found, bool is_zip, TreeFilter filter, Tree *tree,
                           GmError *error)
{
    const char *place = found->place.text;
    *tree = (Tree){.root = place, .filter = filter};
    GmStatus status = is_zip ? archive_open(place, &found->archive, error) : GM_OK;
    tree->archive = found->archive;
    if (status == GM_OK)
        status = tree_list(tree, error);
    found->files = allocate(tree->count, sizeof *found->files);
    return status;
}

static void take(InputFiles *found, const TreeEntry *entry)
{
    found->files[found->count++] = (InputFile){
        .path = copy_text(entry->path),
        .name = input_names_stem(entry->path),
        .size = entry->size,
        .archive = found->archive,
        .member = entry->member,
    };
}

static void describe(const Tree *tree, InputFiles *found)
{
    GmBuffer seen = {0};
    if (tree->count > 0)
        gm_buffer_printf(&seen, "it holds %zu other file%s", tree->count,
                         tree->count > 1 ? "s" : "");
    else
        gm_buffer_puts(&seen,
                       file_exists(tree->root) ? "it holds nothing to read" : "it does not exist");
    for (size_t i = 0; i < tree->count && i <= MOST_EXAMPLES; i++)
        gm_buffer_printf(&seen, "%s %.*s", i == 0 ? ":" : ",", EXAMPLE_BYTES,
                         i < MOST_EXAMPLES ? tree_below_root(tree, tree->entries[i].path) : "...");
    snprintf(found->seen, sizeof found->seen, "%s", small_text(&seen));
    gm_buffer_free(&seen);
}

typedef enum { STAGE_FOLDER, WHOLE_FOLDER, ZIP } PlaceKind;

static GmStatus search_place(const InputQuery *query, PlaceKind kind, InputFiles *found,
                             GmError *error)
{
    *found =
        (InputFiles){.place = kind == STAGE_FOLDER ? path_of("%s/%s", query->inputs, query->stage)
                                                   : path_of("%s", query->inputs)};
    Tree tree;
    const GmStatus status = list_place(found, kind == ZIP, input_rule_filter(query), &tree, error);
    if (status != GM_OK) {
        tree_free(&tree);
        input_files_free(found);
        return status;
    }
    const char **objections = input_rule_apply(&tree, kind == STAGE_FOLDER);
    for (size_t i = 0; i < tree.count; i++)
        if (!objections[i])
            take(found, &tree.entries[i]);

    // If the whole folder is searched next, that names them.
    if (found->count > 0 || kind != STAGE_FOLDER || !query->alone)
        input_rule_name_the_rest(&tree, objections);
    if (found->count > 0)
        found->count = input_names_give(found->files, found->count, found->place.text);
    else
        describe(&tree, found);
    for (size_t i = 0; kind != ZIP && i < tree.count; i++)
        if (!objections[i])
            file_protect(tree.entries[i].path);
    free(objections);
    tree_free(&tree);
    return GM_OK;
}

static GmStatus search_archive(const InputQuery *query, InputFiles *found, GmError *error)
{
    *found = (InputFiles){0};
    FILE *stream;
    const GmStatus status = file_open(query->inputs, &stream, error);
    if (status != GM_OK)
        return status;
    fclose(stream);
    if (!archive_is_at(query->inputs))
        return gm_fail(error, GM_BAD_INPUT, "%s: neither a folder nor a zip archive",
                       query->inputs);
    if (!query->alone)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: a zip holds the inputs of one stage; name that stage after the command",
                       query->inputs);
    file_protect(query->inputs);
    return search_place(query, ZIP, found, error);
}

// Several stages cannot share one heap of inputs. Says so, if that seems to be what was meant.
static void point_to_strays(const InputQuery *query, InputFiles *found)
{
    Path stray;
    if (!input_rule_find_stray(query, &stray))
        return;
    const size_t length = strlen(found->seen);
    snprintf(found->seen + length, sizeof found->seen - length,
             "; %.200s lies in no stage's folder, so name its stage, and no other", stray.text);
}

GmStatus input_files_find(const InputQuery *query, InputFiles *found, GmError *error)
{
    if (file_exists(query->inputs) && !file_is_folder(query->inputs))
        return search_archive(query, found, error);
    GmStatus status = search_place(query, STAGE_FOLDER, found, error);
    if (status != GM_OK || !file_exists(query->inputs))
        return status;
    if (found->count > 0 && query->alone)
        input_rule_name_strays(query);
    if (found->count == 0 && !query->alone)
        point_to_strays(query, found);
    if (found->count > 0 || !query->alone)
        return GM_OK;

    InputFiles above;
    status = search_place(query, WHOLE_FOLDER, &above, error);
    if (status != GM_OK || above.count > 0) {
        input_files_free(found);
        *found = above;
        return status;
    }
    if (!file_exists(found->place.text))
        snprintf(found->seen, sizeof found->seen, "it does not exist, and the folder above%.400s",
                 above.seen + strlen("it"));
    input_files_free(&above);
    return GM_OK;
}

static int compare_name_to_file(const void *name, const void *file)
{
    return strverscmp(name, ((const InputFile *)file)->name);
}

const InputFile *input_files_named(const InputFiles *found, const char *name)
{
    if (found->count == 0)
        return NULL;
    return bsearch(name, found->files, found->count, sizeof *found->files, compare_name_to_file);
}

GmStatus input_files_gather(const char *path, const char *const *answer_files, InputFiles *found,
                            GmError *error)
{
    *found = (InputFiles){.place = path_of("%s", path), .seen = "it holds no answers"};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return file_fail(error, path, "open");
    const bool is_zip = archive_is_at(path);
    if (!is_zip && !S_ISDIR(facts.st_mode)) {
        found->files = allocate(1, sizeof *found->files);
        take(found, &(TreeEntry){found->place.text, .size = (size_t)facts.st_size});
        return GM_OK;
    }
    Tree tree;
    const TreeFilter filter = input_rule_answer_filter(answer_files);
    const GmStatus status = list_place(found, is_zip, filter, &tree, error);
    for (size_t i = 0; status == GM_OK && i < tree.count; i++)
        if (tree.entries[i].kind == ENTRY_FILE)
            take(found, &tree.entries[i]);
    tree_free(&tree);
    if (status != GM_OK)
        input_files_free(found);
    return status;
}

void input_files_free(InputFiles *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->files[i].path);
        free(files->files[i].name);
        free(files->files[i].rival);
    }
    free(files->files);
    archive_close(files->archive);
    *files = (InputFiles){0};
}

GmStatus input_open(const InputFile *file, FILE **stream, GmError *error)
{
    if (file->rival)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s and %s would both be called \"%s\" in the outputs; rename or remove one",
                       file->path, file->rival, file->name);
    return file->archive ? archive_read(file->archive, file->member, stream, error)
                         : file_open(file->path, stream, error);
}
