// A folder holds one batch, and knows which: so a forgotten flag cannot change what is uploaded.
#include "run/stage.h"

#include "os/console.h"
#include "run/fit.h"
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

// Its `inputs` are empty if the folder remembers none.
static Batch remembered_batch(Manifest *manifest, const Stage *stage)
{
    json_t *note = manifest_get_of_stage(manifest, stage->puzzle->name, "batch");
    const Batch batch = {
        .inputs = json_text_bytes(json_text_at(note, "inputs")),
        .is_given = json_is_true_at(note, "is_given"),
        .alone = json_is_true_at(note, "alone"),
        .has_inputs = json_is_true_at(note, "has_inputs"),
        .is_beside = json_is_true_at(note, "is_beside"),
        .answer_name = json_text_bytes(json_text_at(note, "answer_name")),
    };
    json_decref(note);
    return batch;
}

static Batch batch_of_guest(const Stage *stage, const char *folder)
{
    Manifest manifest;
    GmError ignored;
    manifest_load(&manifest, folder, &ignored);
    const Batch batch = remembered_batch(&manifest, stage);
    manifest_close(&manifest);
    return batch;
}

// How well a merged folder says what the inputs are.
typedef enum { SAYS_NOTHING, HAD_ANOTHER_DEFAULT, HAD_OUR_DEFAULT, WAS_GIVEN } Evidence;

static Evidence evidence_of(const Stage *stage, const char *folder, const Batch *guest)
{
    const char *ours = stage->options->inputs;
    if (guest->is_given || !guest->has_inputs)
        return guest->is_given ? WAS_GIVEN : SAYS_NOTHING;
    const bool has_moved_along =
        guest->is_beside && file_is_same(layout_path(folder, "..").text, path_folder(ours).text);
    return has_moved_along || !file_exists(guest->inputs.text) ||
                   file_is_same(guest->inputs.text, ours)
               ? HAD_OUR_DEFAULT
               : HAD_ANOTHER_DEFAULT;
}

// A new folder takes its batch from those that are merged into it.
static Batch known_batch(const Stage *stage)
{
    Batch batch = remembered_batch(stage->manifest, stage);
    if (stage->guest_count == 0 || *batch.inputs.text || stage_has_results(stage))
        return batch;
    Evidence best = SAYS_NOTHING;
    for (size_t i = 0;
         i < stage->options->operand_count && !(best == WAS_GIVEN && *batch.answer_name.text);
         i++) {
        const char *folder = stage->options->operands[i];
        const Batch guest = batch_of_guest(stage, folder);
        const Evidence evidence = evidence_of(stage, folder, &guest);
        const bool is_same = strcmp(guest.inputs.text, batch.inputs.text) == 0;
        const Path answer_name =
            is_same && *batch.answer_name.text ? batch.answer_name : guest.answer_name;
        if (evidence > best) {
            batch = guest;
            best = evidence;
        }
        if (is_same)
            batch.answer_name = answer_name;
    }
    batch.is_given |= best == HAD_ANOTHER_DEFAULT;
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

static Batch present_batch(const Stage *stage)
{
    Batch batch = stage->batch;
    batch.inputs = absolute(stage->batch.inputs.text);
    batch.has_inputs = stage->inputs.count > 0;
    batch.alone &= batch.has_inputs &&
                   !file_is_folder(layout_path(batch.inputs.text, stage->puzzle->name).text);
    batch.is_beside = file_is_same(path_folder(batch.inputs.text).text,
                                   path_folder(absolute(stage->manifest->outputs).text).text);
    return batch;
}

static json_t *key_of_input(const Stage *stage, const char *path)
{
    const char *inputs = stage->batch.inputs.text;
    return json_text(path_of("%s%s", absolute(inputs).text, path + strlen(inputs)).text);
}

// The inputs that their names would not keep from being passed over, if they were damaged.
static GmStatus remember_by_content(Stage *stage, GmError *error)
{
    json_t *known = json_object();
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const char *path = stage->inputs.files[i].path;
        json_t *key = input_rule_goes_by_name(path) ? NULL : key_of_input(stage, path);
        if (key)
            json_object_set_new(known, json_string_value(key), json_true());
        json_decref(key);
    }
    return manifest_set_of_stage(stage->manifest, stage->puzzle->name, "by_content", known,
                                 FILE_DISPOSABLE, error);
}

GmStatus batch_remember(Stage *stage, GmError *error)
{
    const Batch before = remembered_batch(stage->manifest, stage);
    Batch batch = present_batch(stage);
    // Inputs that hold nothing for this stage do not take the place of others that did.
    const bool is_ignored = stage->settings.from_nothing && stage->puzzle->files;
    const bool is_elsewhere = strcmp(batch.inputs.text, before.inputs.text) != 0;
    if (!batch.has_inputs && before.has_inputs &&
        (is_ignored || (is_elsewhere && file_exists(before.inputs.text))))
        return GM_OK;
    if (!batch.has_inputs && !file_is_folder(batch.inputs.text))
        batch = (Batch){.answer_name = batch.answer_name};
    const GmStatus status = remember_by_content(stage, error);
    if (status != GM_OK)
        return status;
    json_t *note =
        json_pack("{s:o, s:b, s:b, s:b, s:b, s:o}", "inputs", json_text(batch.inputs.text),
                  "is_given", batch.is_given, "alone", batch.alone, "has_inputs", batch.has_inputs,
                  "is_beside", batch.is_beside, "answer_name", json_text(batch.answer_name.text));
    return manifest_set_of_stage(stage->manifest, stage->puzzle->name, "batch", note, FILE_DURABLE,
                                 error);
}

// ---- Finding the inputs ----

// Where one folder serves for inputs and outputs, what gridmill wrote there is no input.
static bool is_output(const void *context, const char *path)
{
    const Stage *stage = context;
    return file_is_same(path, stage_path(stage, path_name(path)).text) &&
           output_is_intact(stage->manifest, stage_name(stage, path_name(path)).text);
}

static bool was_input(const void *context, const char *path)
{
    const Stage *stage = context;
    json_t *known = manifest_get_of_stage(stage->manifest, stage->puzzle->name, "by_content");
    json_t *key = known ? key_of_input(stage, path) : NULL;
    const bool is_known = key && json_object_get(known, json_string_value(key));
    json_decref(key);
    json_decref(known);
    return is_known;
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
                   "%s: the inputs of %s are %s, and they are gone (%s); bring them back, or "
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
        return file_exists(path)         ? status
               : stage->batch.has_inputs ? refuse_as_gone(stage, "there is no such path", error)
                                         : GM_OK;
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
    *batch = known_batch(stage);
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
        .was_input = was_input,
    };
    GmStatus status = check_presence(stage, error);
    if (status == GM_OK && (!puzzle->files || batch->alone || file_is_folder(query.inputs)))
        status = input_files_find(&query, &stage->inputs, error);
    if (status == GM_OK && is_remembered && batch->has_inputs && !puzzle->files &&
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

GmStatus batch_confirm(Stage *stage, GmError *error)
{
    const Batch before = remembered_batch(stage->manifest, stage);
    const Batch now = present_batch(stage);
    const bool has_moved_along = before.is_beside && now.is_beside && !now.is_given;
    const Earlier earlier = strcmp(now.inputs.text, before.inputs.text) == 0 ? ARE_THESE
                            : has_moved_along                                ? HAVE_MOVED_ALONG
                            : *before.inputs.text                            ? ARE_ELSEWHERE
                                                                             : WERE_UNKNOWN;
    if (stage->settings.mode == MODE_CERTIFY)
        return fit_for_certify(stage, earlier, error);
    return now.is_given || !now.has_inputs || stage->puzzle->files
               ? GM_OK
               : fit_by_default(stage, earlier, now.inputs.text, error);
}
