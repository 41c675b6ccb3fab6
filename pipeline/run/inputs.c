#include "run/inputs.h"

#include "os/console.h"
#include "os/json.h"
#include "run/input_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_NOTES = 10, MOST_EXAMPLES = 3, EXAMPLE_BYTES = 48 };

// The search of one place.
typedef struct {
    const InputQuery *query;
    InputFiles *found;
    bool is_stage_folder; // made for gridmill, unlike a contest's folder or archive
    bool holds_outputs;
    size_t others; // files and folders that are no inputs
    size_t noted;
    GmBuffer examples;
} Survey;

// Counts something that is no input. `reason` is NULL where nobody would take it for one.
static void pass_over(Survey *survey, const char *path, const char *mark, const char *reason)
{
    if (survey->others++ < MOST_EXAMPLES)
        gm_buffer_printf(&survey->examples, "%s%.*s%s", survey->others > 1 ? ", " : "",
                         EXAMPLE_BYTES, path_name(path), mark);
    if (reason && survey->noted++ < MOST_NOTES)
        console_note("ignoring %s: %s", path, reason);
}

static void drop(Survey *survey, InputFile *file, const char *reason)
{
    pass_over(survey, file->path, "", reason);
    input_file_drop(file);
}

static bool is_own_output(const Survey *survey, const char *path)
{
    const InputQuery *query = survey->query;
    return (survey->holds_outputs && name_is_output(path_name(path))) ||
           (query->is_output && query->is_output(query->context, path));
}

static GmStatus list_folder(Survey *survey, GmError *error)
{
    const char *folder = survey->found->place.text;
    Listing listing;
    GmStatus status = folder_list(folder, &listing, error);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++) {
        const char *name = listing_name(&listing, i);
        const Path path = path_of("%s/%s", folder, name);
        // A file that cannot even be looked at stays an input, and fails when it is opened.
        struct stat facts = {.st_mode = S_IFREG};
        stat(path.text, &facts);
        const bool is_folder = S_ISDIR(facts.st_mode);
        if (name_is_hidden(name))
            continue;
        if (is_own_output(survey, path.text) || (is_folder && !survey->is_stage_folder))
            pass_over(survey, path.text, is_folder ? "/" : "", NULL);
        else if (!S_ISREG(facts.st_mode))
            pass_over(survey, path.text, is_folder ? "/" : "", "not a regular file");
        else
            status = input_files_add(survey->found, path.text, (size_t)facts.st_size, error);
    }
    listing_free(&listing);
    return status;
}

static const char *below_place(const InputFiles *found, const InputFile *file)
{
    return file->path + strlen(found->place.text) + 1;
}

// An archive of a whole input folder has a folder for each stage.
static GmStatus list_archive(Survey *survey, GmError *error)
{
    InputFiles *found = survey->found;
    const char *stage = survey->query->stage;
    file_protect(found->place.text);
    const GmStatus status = input_files_add_archive(found, found->place.text, error);
    if (status != GM_OK)
        return status;
    bool has_stage_folder = false;
    for (size_t i = 0; i < found->count; i++) {
        const char *path = below_place(found, &found->files[i]);
        has_stage_folder |= name_has_folder(path, stage) && name_kind(path) == NAME_OF_INPUT;
    }
    for (size_t i = 0; has_stage_folder && i < found->count; i++)
        if (!name_has_folder(below_place(found, &found->files[i]), stage))
            drop(survey, &found->files[i], NULL);
    input_files_close_ranks(found);
    return GM_OK;
}

static Path number_of(const InputFile *file)
{
    size_t length;
    const char *number = name_number(file->name, &length);
    return path_of("%.*s", (int)length, number);
}

// The numbers in the names that are surely inputs, as the keys of an object. NULL without memory.
static json_t *numbers_of_inputs(const InputFiles *found)
{
    json_t *numbers = json_object();
    for (const InputFile *file = found->files; file < found->files + found->count; file++) {
        const Path number = number_of(file);
        if (*number.text && name_kind(below_place(found, file)) == NAME_OF_INPUT &&
            json_object_set_new(numbers, number.text, json_true()) != 0) {
            json_decref(numbers);
            return NULL;
        }
    }
    return numbers;
}

// In a stage's own folder every .txt is an input, but for the answer to another: output_01.txt
// beside input_01.txt.
static GmStatus keep_inputs(Survey *survey, GmError *error)
{
    InputFiles *found = survey->found;
    json_t *numbers = numbers_of_inputs(found);
    if (!numbers)
        return gm_fail_memory(error);
    for (InputFile *file = found->files; file < found->files + found->count; file++) {
        const NameKind kind = name_kind(below_place(found, file));
        if (kind == NAME_OF_ANSWER)
            drop(survey, file, NULL);
        else if (kind == NAME_OF_OTHER)
            drop(survey, file, "an input's name ends in .in, .txt or a number, or those and .gz");
        else if (kind == NAME_LIKE_A_DOCUMENT && !survey->is_stage_folder)
            drop(survey, file, "by its name it is a document");
        else if (kind == NAME_LIKE_AN_ANSWER &&
                 (!survey->is_stage_folder || json_object_get(numbers, number_of(file).text)))
            drop(survey, file, "by its name it is an answer");
        else if (!file->archive)
            file_protect(file->path);
    }
    json_decref(numbers);
    input_files_close_ranks(found);
    return GM_OK;
}

static int compare_name_to_file(const void *name, const void *file)
{
    return strverscmp(name, ((const InputFile *)file)->name);
}

static int compare_names(const void *a, const void *b)
{
    const int by_name = compare_name_to_file(((const InputFile *)a)->name, b);
    return by_name != 0 ? by_name : input_file_compare_paths(a, b);
}

// Leaves one file of each name, which remembers a rival.
static void fold_rivals(InputFiles *found)
{
    qsort(found->files, found->count, sizeof *found->files, compare_names);
    InputFile *first = found->files;
    for (InputFile *file = first + 1; file < found->files + found->count; file++) {
        if (strcmp(first->name, file->name) != 0) {
            first = file;
            continue;
        }
        free(first->rival);
        first->rival = file->path;
        file->path = NULL;
        input_file_drop(file);
    }
    input_files_close_ranks(found);
}

static void describe(const Survey *survey)
{
    InputFiles *found = survey->found;
    const size_t others = survey->others;
    if (others > 0)
        snprintf(found->seen, sizeof found->seen, "it holds %zu other file%s: %s%s", others,
                 others > 1 ? "s" : "", gm_buffer_text(&survey->examples),
                 others > MOST_EXAMPLES ? ", ..." : "");
    else
        snprintf(found->seen, sizeof found->seen, "%s",
                 file_exists(found->place.text) ? "it is empty" : "it does not exist");
}

typedef enum { STAGE_FOLDER, PLAIN_FOLDER, ZIP } PlaceKind;

static GmStatus search_place(const InputQuery *query, PlaceKind kind, InputFiles *found,
                             GmError *error)
{
    *found = (InputFiles){0};
    found->place = kind == STAGE_FOLDER ? path_of("%s/%s", query->inputs, query->stage)
                                        : path_of("%s", query->inputs);
    const char *place = found->place.text;
    Survey survey = {
        .query = query,
        .found = found,
        .is_stage_folder = kind == STAGE_FOLDER,
        .holds_outputs = query->outputs &&
                         (file_is_same(place, query->outputs) ||
                          file_is_same(place, path_of("%s/%s", query->outputs, query->stage).text)),
    };
    GmStatus status = kind == ZIP ? list_archive(&survey, error) : list_folder(&survey, error);
    if (status == GM_OK && found->count > 0)
        status = keep_inputs(&survey, error);
    if (status == GM_OK && found->count > 0)
        fold_rivals(found);
    if (survey.noted > MOST_NOTES)
        console_note("ignoring %zu more files in %s", survey.noted - MOST_NOTES, place);
    describe(&survey);
    gm_buffer_free(&survey.examples);
    if (status != GM_OK)
        input_files_free(found);
    return status;
}

static GmStatus search_archive(const InputQuery *query, InputFiles *found, GmError *error)
{
    *found = (InputFiles){0};
    FILE *stream;
    const GmStatus status = file_open(query->inputs, &stream, error);
    if (status != GM_OK)
        return status;
    fclose(stream);
    errno = 0;
    const bool is_zip = archive_is_at(query->inputs);
    if (!is_zip && errno != 0)
        return file_fail(error, query->inputs, "open");
    if (!is_zip)
        return gm_fail(error, GM_BAD_INPUT, "%s: neither a folder nor a zip archive",
                       query->inputs);
    if (!query->alone)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: a zip holds the inputs of one stage; name that stage after the command",
                       query->inputs);
    return search_place(query, ZIP, found, error);
}

GmStatus input_files_find(const InputQuery *query, InputFiles *found, GmError *error)
{
    if (file_exists(query->inputs) && !file_is_folder(query->inputs))
        return search_archive(query, found, error);
    GmStatus status = search_place(query, STAGE_FOLDER, found, error);
    if (status != GM_OK || found->count > 0 || !query->alone || !file_exists(query->inputs))
        return status;

    InputFiles above;
    status = search_place(query, PLAIN_FOLDER, &above, error);
    if (status != GM_OK || above.count > 0) {
        input_files_free(found);
        *found = above;
        return status;
    }
    if (!file_exists(found->place.text))
        snprintf(found->seen, sizeof found->seen, "it does not exist, and the folder above%.200s",
                 above.seen + strlen("it"));
    input_files_free(&above);
    return GM_OK;
}

const InputFile *input_files_named(const InputFiles *found, const char *name)
{
    if (found->count == 0)
        return NULL;
    return bsearch(name, found->files, found->count, sizeof *found->files, compare_name_to_file);
}
