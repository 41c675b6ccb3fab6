#include "stages/answers.h"

#include "os/console.h"
#include "store/stamps.h"

#include <string.h>

Path answer_path(const Site *site, const char *stage, const char *name)
{
    return path_of("%s/%s/%s" ANSWER_SUFFIX, site->outputs, stage, name);
}

static Path path_for(const Input *input)
{
    return answer_path(input->stage->site, input->stage->name, input->file->name);
}

static Path retired_path(const Stage *stage, const char *file_name)
{
    return path_of("%s/retired/%s/%s", stage->site->outputs, stage->name, file_name);
}

bool answer_name(const char *file_name, Path *name)
{
    const char *suffix = strrchr(file_name, '.');
    if (!suffix || strcmp(suffix, ANSWER_SUFFIX) != 0)
        return false;
    *name = path_of("%.*s", (int)(suffix - file_name), file_name);
    return true;
}

json_t *answer_earlier_entry(const Site *site, const char *stage, const char *name)
{
    const json_t *entries = json_object_get(site->summary, stage);
    json_t *wanted = json_text(name);
    json_t *found = NULL;
    for (size_t i = 0; !found && i < json_array_size(entries); i++)
        if (json_equal(json_object_get(json_array_get(entries, i), "name"), wanted))
            found = json_array_get(entries, i);
    json_decref(wanted);
    return found;
}

GmStatus answer_check(const StageKind *kind, const void *work, const char *path, json_t *facts,
                      GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status = kind->check(work, stream, path, facts, error);
        fclose(stream);
    }
    return status;
}

static Key key_in(const json_t *entry, const char *field)
{
    const char *digits = json_string_value(json_object_get(entry, field));
    Key key = {0};
    if (digits)
        key_parse(digits, &key);
    return key;
}

Key answer_key(const json_t *entry)
{
    return key_in(entry, "answer_hash");
}

GmStatus answer_write(Input *input, const GmBuffer *text, json_t *facts, GmError *error)
{
    json_t *entry = json_pack("{s:o}", "name", json_text(input->file->name));
    if (json_object_update_new(entry, facts) != 0) {
        json_decref(entry);
        return gm_fail_memory(error);
    }
    const Key answer = key_of(text->data, text->size);
    json_object_set_new(entry, "input_hash", json_string(key_text(input->content).text));
    json_object_set_new(entry, "answer_hash", json_string(key_text(answer).text));

    const GmStatus status = file_replace(path_for(input).text, text, FILE_DURABLE, error);
    if (status == GM_OK)
        input->entry = entry;
    else
        json_decref(entry);
    return status;
}

// Under the outputs.
static Path picture_name(const Stage *stage, const char *name)
{
    return path_of("pictures/%s/%s%s", stage->name, name, stage->kind->picture);
}

GmStatus answer_draw(Input *input, Draw draw, const void *answer, GmError *error)
{
    const char *outputs = input->stage->site->outputs;
    const Path name = picture_name(input->stage, input->file->name);
    const Key source = key_join(input->content, answer_key(input->entry));
    GmStatus status = GM_OK;
    if (!derived_is_current(outputs, name.text, source)) {
        GmBuffer picture = {0};
        status = draw(input, answer, &picture, error);
        if (status == GM_OK)
            status = derived_write(outputs, name.text, source, &picture, error);
        gm_buffer_free(&picture);
    }
    if (status == GM_OK)
        json_object_set_new(input->entry, "picture", json_text(name.text));
    return status;
}

GmStatus answer_carry_over(Input *input, GmError *error)
{
    const Stage *stage = input->stage;
    const Path path = path_for(input);
    if (!file_exists(path.text))
        return GM_OK;

    GmBuffer text = {0};
    GmStatus status = file_read(path.text, &text, error);
    const Key answer = key_of(text.data, text.size);
    gm_buffer_free(&text);
    if (status != GM_OK)
        return status;

    const json_t *earlier = answer_earlier_entry(stage->site, stage->name, input->file->name);
    if (key_compare(key_in(earlier, "input_hash"), input->content) == 0 &&
        key_compare(answer_key(earlier), answer) == 0) {
        input->entry = json_deep_copy(earlier);
        return GM_OK;
    }
    status = answer_check(stage->kind, input->work, path.text, NULL, error);
    if (status != GM_BAD_INPUT)
        return status;
    return answer_retire(stage, strrchr(path.text, '/') + 1, "it does not fit its input", error);
}

GmStatus answer_restore(const Input *input, GmError *error)
{
    const Path path = path_for(input);
    const Path retired = retired_path(input->stage, strrchr(path.text, '/') + 1);
    GmError ignored;
    if (file_exists(path.text) ||
        answer_check(input->stage->kind, input->work, retired.text, NULL, &ignored) != GM_OK)
        return GM_OK;
    return file_move(retired.text, path.text, error);
}

GmStatus answer_retire(const Stage *stage, const char *file_name, const char *reason,
                       GmError *error)
{
    const Path from = path_of("%s/%s/%s", stage->site->outputs, stage->name, file_name);
    const Path to = retired_path(stage, file_name);
    Path name;
    if (answer_name(file_name, &name))
        derived_remove(stage->site->outputs, picture_name(stage, name.text).text);
    GmStatus status = GM_OK;
    if (file_exists(to.text))
        status = file_move(to.text, path_unused(to.text).text, error);
    if (status == GM_OK)
        status = file_move(from.text, to.text, error);
    if (status == GM_OK)
        console_note("moved %s to %s: %s", from.text, to.text, reason);
    return status;
}

GmStatus answers_retire_orphans(const Stage *stage, GmError *error)
{
    Listing listing;
    GmStatus status =
        folder_list(path_of("%s/%s", stage->site->outputs, stage->name).text, &listing, error);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++) {
        Path name;
        if (answer_name(listing_name(&listing, i), &name) &&
            !input_files_have(&stage->files, name.text))
            status = answer_retire(stage, listing_name(&listing, i), "its input is gone", error);
    }
    listing_free(&listing);
    return status;
}
