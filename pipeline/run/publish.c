#include "run/publish.h"

#include "os/console.h"

#include <string.h>

// With more inputs than this, a sync for each answer would take most of the run. A first answer,
// which replaces nothing, then waits for one sync of them all.
enum { MANY_INPUTS = 256 };

bool answer_name_parse(const char *file_name, Path *name)
{
    const char *suffix = strrchr(file_name, '.');
    if (!suffix || strcmp(suffix, ANSWER_SUFFIX) != 0)
        return false;
    *name = path_of("%.*s", (int)(suffix - file_name), file_name);
    return true;
}

Path answer_file_name(const InputFile *file)
{
    return path_of("%s" ANSWER_SUFFIX, file->name);
}

// These two are under the outputs.

static Path output_name(const Stage *stage, const char *file_name)
{
    return path_of("%s/%s", stage->name, file_name);
}

static Path picture_name(const Stage *stage, const char *file_name)
{
    return path_of("pictures/%s/%s", stage->name, file_name);
}

static Path full_path(const Stage *stage, const char *name)
{
    return path_of("%s/%s", stage->site->options->outputs, name);
}

Path publish_retired_path(const Stage *stage, const char *file_name)
{
    return full_path(stage, path_of("retired/%s/%s", stage->name, file_name).text);
}

// What is retired there already gets a number, unless it has the same bytes.
static GmStatus make_room(const char *from, const char *to, GmError *error)
{
    Key keys[2];
    GmError ignored;
    if (!file_exists(to) ||
        (key_of_file(from, &keys[0], &ignored) == GM_OK &&
         key_of_file(to, &keys[1], &ignored) == GM_OK && key_equal(keys[0], keys[1])))
        return GM_OK;
    return file_move(to, path_unused(to).text, error);
}

GmStatus publish_retire(Stage *stage, const char *file_name, const char *reason, GmError *error)
{
    const Path from = stage_path(stage, file_name);
    const Path to = publish_retired_path(stage, file_name);
    const char *suffix = stage->kind->each->picture;
    Path name;
    if (suffix && answer_name_parse(file_name, &name))
        file_remove(
            full_path(stage, picture_name(stage, path_of("%s%s", name.text, suffix).text).text)
                .text);
    GmStatus status = make_room(from.text, to.text, error);
    if (status == GM_OK)
        status = file_move(from.text, to.text, error);
    if (status == GM_OK)
        console_note("moved %s to %s: %s", from.text, to.text, reason);
    return status;
}

static GmStatus spare_users_file(Stage *stage, const char *file_name, Key bytes, GmError *error)
{
    const Path path = stage_path(stage, file_name);
    Key present;
    GmStatus status = file_check_writable(path.text, error);
    if (status == GM_OK)
        status = key_of_file(path.text, &present, error);
    if (status != GM_OK || key_equal(present, bytes) ||
        stamps_is_ours(&stage->stamps, output_name(stage, file_name).text, present))
        return status;

    const Path copy = publish_retired_path(stage, file_name);
    status = make_room(path.text, copy.text, error);
    if (status == GM_OK)
        status = file_copy(path.text, copy.text, error);
    if (status == GM_OK)
        console_note("copied %s to %s: gridmill did not write it, and is about to replace it",
                     path.text, copy.text);
    return status;
}

GmStatus publish_file(Stage *stage, const char *file_name, const GmBuffer *content, GmError *error)
{
    const Path path = stage_path(stage, file_name);
    if (content->failed)
        return gm_fail(error, GM_NO_MEMORY, "%s: out of memory", path.text);
    const Key bytes = key_of_buffer(content);
    const bool is_new = !file_exists(path.text);
    GmStatus status = is_new ? GM_OK : spare_users_file(stage, file_name, bytes, error);
    if (status == GM_OK)
        status = stamps_claim(&stage->stamps, output_name(stage, file_name).text, bytes, error);
    const bool syncs_later = is_new && stage->files.count > MANY_INPUTS;
    if (syncs_later)
        stage->needs_sync = true;
    return status == GM_OK ? file_replace(path.text, content,
                                          syncs_later ? FILE_DISPOSABLE : FILE_DURABLE, error)
                           : status;
}

bool publish_is_current(Stage *stage, const char *file_name, Key source)
{
    return stamps_is_current(&stage->stamps, output_name(stage, file_name).text, source);
}

GmStatus publish_derived(Stage *stage, const char *file_name, Key source, const GmBuffer *content,
                         GmError *error)
{
    const GmStatus status = publish_file(stage, file_name, content, error);
    return status == GM_OK ? stamps_note_source(&stage->stamps, output_name(stage, file_name).text,
                                                key_of_buffer(content), source, error)
                           : status;
}

// It needs no sync: its stamp shows if a power cut has harmed it.
GmStatus publish_picture(Stage *stage, const char *file_name, Key source, Draw *draw,
                         const void *subject, json_t *entry, GmError *error)
{
    const Path name = picture_name(stage, file_name);
    GmStatus status = GM_OK;
    if (!stamps_is_current(&stage->stamps, name.text, source)) {
        GmBuffer picture = {0};
        status = draw(subject, &picture, error);
        if (status == GM_OK)
            status =
                file_replace(full_path(stage, name.text).text, &picture, FILE_DISPOSABLE, error);
        if (status == GM_OK)
            status = stamps_note_source(&stage->stamps, name.text, key_of_buffer(&picture), source,
                                        error);
        gm_buffer_free(&picture);
    }
    if (status == GM_OK)
        json_object_set_new(entry, "picture", json_text(name.text));
    return status;
}

static json_t *entry_of(const Input *input, json_t *facts, Key bytes)
{
    const Path name = output_name(input->stage, answer_file_name(input->file).text);
    json_t *entry = json_pack("{s:o}", "name", json_text(input->file->name));
    json_object_update(entry, facts);
    json_object_set_new(entry, "input_hash", json_string(key_text(input->content).text));
    json_object_set_new(entry, "answer_hash", json_string(key_text(bytes).text));
    json_object_set_new(entry, "answer", json_text(name.text));
    return entry;
}

GmStatus publish_answer(Input *input, Answer *answer, GmError *error)
{
    Stage *stage = input->stage;
    const Key bytes = key_of_buffer(&answer->text);
    json_t *entry = entry_of(input, answer->facts, bytes);
    GmStatus status = json_check(error);
    if (status == GM_OK)
        status = publish_file(stage, answer_file_name(input->file).text, &answer->text, error);
    gm_buffer_free(&answer->text);
    json_decref(answer->facts);
    if (status != GM_OK) {
        json_decref(entry);
        return status;
    }

    input->answer = ANSWER_VALID;
    input->answer_key = bytes;
    json_decref(input->entry);
    input->entry = entry;
    stage->has_news = true;
    if (!answer->draw)
        return GM_OK;
    return publish_picture(
        stage, path_of("%s%s", input->file->name, stage->kind->each->picture).text,
        key_join(input->content, bytes), answer->draw, answer->subject, entry, error);
}
