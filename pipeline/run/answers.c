#include "run/answers.h"

#include "run/publish.h"

static Path path_for(const Input *input)
{
    return stage_path(input->stage, answer_file_name(input->file).text);
}

GmStatus answer_check(const StageKind *kind, const void *work, const char *path, json_t *facts,
                      GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status = kind->each->check(work, stream, path, facts, error);
        fclose(stream);
    }
    return status;
}

GmStatus answer_restore(const Input *input, GmError *error)
{
    const Path path = path_for(input);
    const Path retired = publish_retired_path(input->stage, answer_file_name(input->file).text);
    if (file_exists(path.text) || !file_exists(retired.text))
        return GM_OK;
    const GmStatus status =
        answer_check(input->stage->kind, input->work, retired.text, NULL, error);
    if (status != GM_OK)
        return status == GM_NO_MEMORY ? status : GM_OK;
    // A user's file that was put aside stays there, since the answer may be replaced again.
    Key bytes;
    const Path name = path_of("%s/%s", input->stage->name, answer_file_name(input->file).text);
    const bool is_ours = key_of_file(retired.text, &bytes, error) == GM_OK &&
                         stamps_is_ours(&input->stage->stamps, name.text, bytes);
    return (is_ours ? file_move : file_copy)(retired.text, path.text, error);
}

static bool has_key(const json_t *entry, const char *field, Key *key)
{
    const char *digits = json_string_value(json_object_get(entry, field));
    return digits && key_parse(digits, key);
}

static bool holds_key(const json_t *entry, const char *field, Key key)
{
    Key held;
    return has_key(entry, field, &held) && key_equal(held, key);
}

// Whether the searches hold just what the entry says of the file, which then has nothing to give.
static bool is_matched(Input *input, const json_t *entry)
{
    SearchContext *context = &input->stage->workload.context;
    pthread_mutex_lock(&context->mutex);
    const bool matched =
        input->goal.missing == 0 &&
        input->goal.standing.score == json_integer_value(json_object_get(entry, "score"));
    pthread_mutex_unlock(&context->mutex);
    return matched;
}

static GmStatus adopt(Input *input, const char *path, bool is_ours, GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status = input->stage->kind->each->adopt(input, stream, path,
                                                 is_ours ? RECORD_KEPT : RECORD_GIVEN, error);
        fclose(stream);
    }
    return status;
}

static GmStatus examine(Input *input, const char *path, Key bytes, GmError *error)
{
    Stage *stage = input->stage;
    const Path name = path_of("%s/%s", stage->name, answer_file_name(input->file).text);
    const json_t *earlier = stage_find_entry(stage->earlier, input->file->name);
    const bool is_described = holds_key(earlier, "answer_hash", bytes);
    // Release 1.0 stamped no answers. Its summary knows them, and which were a user's.
    GmStatus status = GM_OK;
    if (is_described && !json_is_true(json_object_get(earlier, "kept")))
        status = stamps_claim(&stage->stamps, name.text, bytes, error);
    if (status != GM_OK)
        return status;

    const bool is_known = is_described && holds_key(earlier, "input_hash", input->content);
    json_decref(input->entry);
    input->entry = is_known ? json_deep_copy(earlier) : NULL;
    json_object_del(input->entry, "stale");
    if (!stage->kind->each->adopt)
        return is_known ? GM_OK : answer_check(stage->kind, input->work, path, NULL, error);
    if (is_known && is_matched(input, earlier))
        return GM_OK;
    return adopt(input, path, stamps_is_ours(&stage->stamps, name.text, bytes), error);
}

GmStatus answer_survey(Input *input, GmError *error)
{
    const Path path = path_for(input);
    if (!file_exists(path.text)) {
        input->answer = ANSWER_ABSENT;
        json_decref(input->entry);
        input->entry = NULL;
        return GM_OK;
    }
    Key bytes;
    GmStatus status = key_of_file(path.text, &bytes, error);
    if (status != GM_OK || (input->answer != ANSWER_ABSENT && key_equal(bytes, input->answer_key)))
        return status;
    status = examine(input, path.text, bytes, error);
    if (status != GM_OK && status != GM_BAD_INPUT)
        return status;
    input->answer = status == GM_OK ? ANSWER_VALID : ANSWER_MISFIT;
    input->answer_key = bytes;
    return GM_OK;
}

void answer_keep_stale(Input *input)
{
    Stage *stage = input->stage;
    const Path path = path_for(input);
    if (input->answer != ANSWER_ABSENT || !file_exists(path.text))
        return;
    const json_t *earlier = stage_find_entry(stage->earlier, input->file->name);
    const Path name = path_of("%s/%s", stage->name, answer_file_name(input->file).text);
    GmError ignored;
    // A file that cannot be read just now is taken to be what it was.
    const bool has_bytes = key_of_file(path.text, &input->answer_key, &ignored) == GM_OK ||
                           has_key(earlier, "answer_hash", &input->answer_key);
    const bool is_described = has_bytes && holds_key(earlier, "answer_hash", input->answer_key);
    if (is_described || (has_bytes && stamps_is_ours(&stage->stamps, name.text, input->answer_key)))
        input->answer = ANSWER_VALID;
    json_decref(input->entry);
    input->entry = is_described ? json_deep_copy(earlier) : NULL;
    json_object_set_new(input->entry, "stale", json_true());
}

GmStatus answers_retire_orphans(Stage *stage, GmError *error)
{
    Listing listing;
    GmStatus status = folder_list(stage_path(stage, "").text, &listing, error);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++) {
        Path name;
        if (answer_name_parse(listing_name(&listing, i), &name) &&
            !input_files_named(&stage->files, name.text))
            status = publish_retire(stage, listing_name(&listing, i), "its input is gone", error);
    }
    listing_free(&listing);
    const AnswerPerInput *each = stage->kind->each;
    return status == GM_OK && each->retire_orphans ? each->retire_orphans(stage, error) : status;
}
