// A folder holds one batch, and knows which: so a forgotten flag cannot change what is uploaded.
#include "run/stage.h"

#include "os/console.h"
#include "store/layout.h"
#include "store/migrate.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ---- The folder's memory ----

typedef struct {
    Manifest *manifest;
    const Puzzle *const *puzzles;
} Folder;

static const char *const *recognise(const void *context, const char *name)
{
    const Folder *folder = context;
    for (const Puzzle *const *puzzle = folder->puzzles; *puzzle; puzzle++) {
        if (!(*puzzle)->files || strcmp((*puzzle)->name, name) != 0)
            continue;
        Stage stage = {*puzzle, .manifest = folder->manifest};
        GmError ignored;
        if ((*puzzle)->audit(&(Answer){.stage = &stage}, NULL, NULL, &ignored) == GM_OK)
            return (*puzzle)->files;
    }
    return NULL;
}

GmStatus folder_recall(Manifest *manifest, const char *outputs, const Puzzle *const *puzzles,
                       GmError *error)
{
    const GmStatus status = manifest_load(manifest, outputs, error);
    if (status == GM_OK && !manifest->was_found)
        migrate_folder(manifest, recognise, &(Folder){manifest, puzzles});
    return status;
}

static json_t *recalled(const Stage *stage, const char *field)
{
    return manifest_get(stage->manifest, manifest_stage_name(stage->puzzle->name).text, field);
}

// Its `inputs` are empty if the folder remembers none.
static Batch remembered_batch(const Stage *stage)
{
    json_t *note = recalled(stage, "batch");
    const Batch batch = {
        .inputs = json_text_bytes(json_text_at(note, "inputs")),
        .is_given = json_is_true_at(note, "is_given"),
        .alone = json_is_true_at(note, "alone"),
        .answer_name = json_text_bytes(json_text_at(note, "answer_name")),
    };
    json_decref(note);
    return batch;
}

// A link at its end is not followed: it may be pointed elsewhere between two runs.
static Path absolute(const char *path)
{
    const char *name = path_name(path);
    const bool has_name = name[strspn(name, ".")] != '\0';
    Path base;
    if (!realpath(has_name ? path_folder(path).text : path, base.text))
        return path_of("%s", path);
    return has_name ? layout_path(strcmp(base.text, "/") == 0 ? "" : base.text, name) : base;
}

GmStatus batch_remember(Stage *stage, GmError *error)
{
    Batch batch = remembered_batch(stage);
    // Inputs that hold nothing for this stage do not take the place of those that did.
    if (stage->inputs.count > 0 ||
        (!*batch.inputs.text && file_is_folder(stage->batch.inputs.text)))
        batch = (Batch){absolute(stage->batch.inputs.text), stage->batch.is_given,
                        stage->batch.alone && stage->inputs.count > 0, stage->batch.answer_name};
    json_t *note = json_pack("{s:o, s:b, s:b, s:o}", "inputs", json_text(batch.inputs.text),
                             "is_given", batch.is_given, "alone", batch.alone, "answer_name",
                             json_text(batch.answer_name.text));
    return manifest_set(stage->manifest, manifest_stage_name(stage->puzzle->name).text, "batch",
                        note, FILE_DURABLE, error);
}

// ---- Finding the inputs ----

// Where one folder serves for inputs and outputs, what gridmill wrote there is no input.
static bool is_output(const void *context, const char *path)
{
    const Stage *stage = context;
    return file_is_same(path, stage_path(stage, path_name(path)).text) &&
           output_is_intact(stage->manifest, stage_name(stage, path_name(path)).text);
}

static bool holds_a_stage(const char *inputs, NamesStage *names_stage)
{
    Listing listing;
    GmError ignored;
    folder_list(inputs, &listing, &ignored);
    bool holds = false;
    for (size_t i = 0; i < listing.count; i++)
        holds |= names_stage(listing_name(&listing, i)) &&
                 file_is_folder(layout_path(inputs, listing_name(&listing, i)).text);
    listing_free(&listing);
    return holds;
}

static GmStatus refuse_as_gone(const Stage *stage, const char *cause, GmError *error)
{
    return gm_fail(error, GM_BAD_INPUT,
                   "%s: %s remembers its inputs as %s, and they are gone (%s); bring them back, or "
                   "say where they are with --inputs",
                   stage->puzzle->name, stage->manifest->outputs, stage->batch.inputs.text, cause);
}

// Inputs that were asked for must be there, unless the stage needs none.
static GmStatus check_presence(const Stage *stage, GmError *error)
{
    const char *path = stage->batch.inputs.text;
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0)
        close(descriptor);
    if (descriptor >= 0 || !stage->batch.is_given)
        return GM_OK;
    const GmStatus status = file_fail(error, path, "open the inputs");
    if (!(stage->options->given & OPTION(INPUTS)))
        return file_exists(path) ? status : refuse_as_gone(stage, "there is no such path", error);
    if (!stage->puzzle->files)
        return status;
    console_warning("%s", error->message);
    return GM_OK;
}

GmStatus batch_find(Stage *stage, bool alone, NamesStage *names_stage, GmError *error)
{
    const Options *options = stage->options;
    const Puzzle *puzzle = stage->puzzle;
    Batch *batch = &stage->batch;
    *batch = remembered_batch(stage);
    const bool is_given_now = options->given & OPTION(INPUTS);
    const bool is_remembered = batch->is_given && !is_given_now;
    if (!is_remembered) {
        batch->inputs = path_of("%s", options->inputs);
        batch->is_given = is_given_now;
        batch->alone = (batch->alone && !is_given_now) ||
                       (alone && !(puzzle->files && holds_a_stage(options->inputs, names_stage)));
    }
    if (options->answer_name && puzzle->archive)
        batch->answer_name = path_of("%s", options->answer_name);
    if (puzzle->files && stage->settings.from_nothing)
        return GM_OK;

    const InputQuery query = {
        .inputs = batch->inputs.text,
        .outputs = stage->manifest->outputs,
        .stage = puzzle->name,
        .alone = batch->alone,
        .begins_like_input = puzzle->begins_like_input,
        .names_stage = names_stage,
        .own_files = puzzle->files,
        .is_output = puzzle->files ? is_output : NULL,
        .context = stage,
    };
    GmStatus status = check_presence(stage, error);
    if (status == GM_OK && (!puzzle->files || batch->alone || file_is_folder(query.inputs)))
        status = input_files_find(&query, &stage->inputs, error);
    if (status == GM_OK && is_remembered && batch->alone && !puzzle->files &&
        stage->inputs.count == 0)
        return refuse_as_gone(stage, stage->inputs.seen, error);
    return status;
}

void batch_explain(const Stage *stage, GmError *error)
{
    const InputFiles *inputs = &stage->inputs;
    const char *maker = stage->puzzle->maker;
    const Path advice = maker && !inputs->archive
                            ? path_of("; to make some, run: %s %s", maker, inputs->place.text)
                            : (Path){""};
    gm_fail(error, GM_BAD_INPUT, "%s: no inputs in %s: %s%s", stage->puzzle->name,
            inputs->place.text, inputs->seen, advice.text);
}

// ---- Are they the answers' own? ----

static GmStatus confirm_each_answer(Stage *stage, GmError *error)
{
    GmError cause;
    json_t *orphans;
    GmStatus status = stage_list_orphans(stage, "", ANSWER_SUFFIX, &orphans, &cause);
    if (json_array_size(orphans) > 0)
        status = gm_fail(&cause, GM_BAD_INPUT, "%s has no input in %s",
                         stage_path(stage, json_string_value(json_array_get(orphans, 0))).text,
                         stage->inputs.place.text);
    json_decref(orphans);
    for (size_t i = 0; status == GM_OK && i < stage->answer_count; i++) {
        const Answer *answer = &stage->answers[i];
        const Path path = stage_path(stage, answer_file(answer).text);
        Key bytes;
        if (answer->is_loaded && key_of_file(path.text, &bytes, &cause) == GM_OK &&
            !answer_is_known(answer, bytes))
            status = answer_check(answer, path.text, NULL, &cause);
    }
    if (status != GM_BAD_INPUT)
        return status == GM_OK ? status : gm_fail(error, status, "%s", cause.message);
    return gm_fail(error, status, "the inputs do not fit the answers, so nothing was changed: %s",
                   cause.message);
}

// By content where the manifest knows the answers, and else by name.
static bool fits_some_answer(const Stage *stage)
{
    json_t *results = recalled(stage, "results");
    const json_t *names = json_object_get(results, "answers");
    json_t *contents = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const Path name = json_text_bytes(json_string_value(json_array_get(names, i)));
        json_t *figures = manifest_get(stage->manifest, name.text, "figures");
        json_object_set_new(contents, json_text_at(figures, "input_hash"), json_true());
        json_decref(figures);
    }
    bool fits = false;
    for (const Answer *answer = stage->answers;
         answer < stage->answers + stage->answer_count && !fits; answer++)
        fits = json_array_size(names) > 0
                   ? json_object_get(contents, key_text(answer->content).text) != NULL
                   : file_exists(stage_path(stage, answer_file(answer).text).text);
    json_decref(contents);
    json_decref(results);
    return fits;
}

GmStatus batch_confirm(Stage *stage, GmError *error)
{
    const char *archive = stage->puzzle->archive;
    if (stage->settings.mode == MODE_CERTIFY)
        return confirm_each_answer(stage, error);
    const Path inputs = absolute(stage->batch.inputs.text);
    if (stage->batch.is_given || stage->answer_count == 0 || !archive ||
        !file_exists(stage_path(stage, archive).text) ||
        strcmp(inputs.text, remembered_batch(stage).inputs.text) == 0 || fits_some_answer(stage))
        return GM_OK;
    return gm_fail(error, GM_BAD_INPUT,
                   "%s: the answers in %s belong to other inputs than %s, so nothing was changed; "
                   "give --inputs once, and the folder will remember it",
                   stage->puzzle->name, stage->manifest->outputs, inputs.text);
}
