// One answer's file: what a run finds there, and what it puts there.
#include "run/stage.h"

#include "store/layout.h"

#include <string.h>

// With more answers than this, a sync for each would take most of the run. A file that replaces
// nothing then waits for one sync of them all.
enum { MANY_ANSWERS = 256 };

static Path picture_of(const Stage *stage, const char *file)
{
    return path_of("pictures/%s/%.*s%s", stage->puzzle->name, (int)(strrchr(file, '.') - file),
                   file, stage->puzzle->picture);
}

// ---- Retiring ----

static GmStatus retire(Stage *stage, const char *file, const char *reason, GmError *error)
{
    if (stage->puzzle->picture && !strchr(file, '/')) {
        const Path picture = picture_of(stage, file);
        if (output_is_intact(stage->manifest, picture.text))
            file_remove(layout_path(stage->manifest->outputs, picture.text).text);
    }
    return output_retire(stage->manifest, stage_name(stage, file).text, reason, error);
}

GmStatus stage_list_orphans(const Stage *stage, const char *folder, const char *suffix,
                            json_t **orphans, GmError *error)
{
    *orphans = json_array();
    Listing listing;
    const GmStatus status = folder_list(stage_path(stage, folder).text, &listing, error);
    for (size_t i = 0; i < listing.count; i++) {
        const char *file = listing_name(&listing, i);
        const int stem = (int)strlen(file) - (int)strlen(suffix);
        if (stem > 0 && strcmp(file + stem, suffix) == 0 &&
            !input_files_named(&stage->inputs, path_of("%.*s", stem, file).text))
            json_array_append_new(*orphans,
                                  json_string_nocheck(path_of("%s%s", folder, file).text));
    }
    listing_free(&listing);
    return status;
}

GmStatus stage_retire_orphans(Stage *stage, const char *folder, const char *suffix, GmError *error)
{
    json_t *orphans;
    GmStatus status = stage_list_orphans(stage, folder, suffix, &orphans, error);
    for (size_t i = 0; status == GM_OK && i < json_array_size(orphans); i++)
        status = retire(stage, json_string_value(json_array_get(orphans, i)), "its input is gone",
                        error);
    json_decref(orphans);
    return status;
}

// ---- What is there ----

GmStatus answer_check(const Answer *answer, const char *path, json_t *facts, GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status = answer->stage->puzzle->check(answer->work, stream, path, facts, error);
        fclose(stream);
    }
    return status;
}

json_t *answer_figures(const Answer *answer)
{
    return manifest_get(answer->stage->manifest, answer_name(answer).text, "figures");
}

bool answer_is_known(const Answer *answer, Key bytes)
{
    json_t *figures = answer_figures(answer);
    const bool is_known = key_is(bytes, json_text_at(figures, "answer_hash")) &&
                          key_is(answer->content, json_text_at(figures, "input_hash"));
    json_decref(figures);
    return is_known;
}

// Whether the searches hold just what the figures say of the file, which then has nothing to give.
static bool is_matched(Answer *answer)
{
    Stage *stage = answer->stage;
    json_t *figures = answer_figures(answer);
    const char *score = stage->puzzle->view->chart_key;
    const Goal goal = answer_goal(answer);
    const bool matched =
        goal.missing == 0 && score && goal.standing.score == json_integer_at(figures, score);
    json_decref(figures);
    return matched && stage->settings.mode != MODE_CERTIFY;
}

static GmStatus examine(Answer *answer, const char *path, Key bytes, GmError *error)
{
    Stage *stage = answer->stage;
    answer->is_described = answer_is_known(answer, bytes);
    if (!stage->puzzle->adopt)
        return answer->is_described ? GM_OK : answer_check(answer, path, NULL, error);
    if (answer->is_described && is_matched(answer))
        return GM_OK;
    const bool is_ours = output_is_ours(stage->manifest, answer_name(answer).text, bytes);
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status =
            stage->puzzle->adopt(answer, stream, path, is_ours ? RECORD_KEPT : RECORD_GIVEN, error);
        fclose(stream);
    }
    return status;
}

// Looks at the file, unless it is as last seen. One that cannot be read may be better than any
// other, so that is a failure.
static GmStatus look(Answer *answer, GmError *error)
{
    const Path path = answer_path(answer);
    if (!file_exists(path.text)) {
        answer->file = FILE_ABSENT;
        answer->is_described = false;
        answer->written = 0;
        return GM_OK;
    }
    Key bytes;
    GmStatus status = key_of_file(path.text, &bytes, error);
    if (status != GM_OK || (answer->file != FILE_ABSENT && key_equal(bytes, answer->bytes)))
        return status;
    answer->written = 0;
    status = examine(answer, path.text, bytes, error);
    if (status != GM_OK && status != GM_BAD_INPUT)
        return status;
    answer->file = status == GM_OK ? FILE_VALID : FILE_MISFIT;
    answer->bytes = bytes;
    return GM_OK;
}

// Brings back the input's retired answer, if it has no other. A user's file that was put aside
// stays there too, since the answer may be replaced again.
static GmStatus restore(const Answer *answer, GmError *error)
{
    Manifest *manifest = answer->stage->manifest;
    const Path path = answer_path(answer);
    const Path retired = output_retired_path(manifest, answer_name(answer).text);
    if (!answer->input || answer->stage->settings.mode == MODE_CERTIFY || file_exists(path.text) ||
        !file_exists(retired.text))
        return GM_OK;
    const GmStatus status = answer_check(answer, retired.text, NULL, error);
    if (status != GM_OK)
        return status == GM_NO_MEMORY ? status : GM_OK;
    Key bytes;
    const bool is_ours = key_of_file(retired.text, &bytes, error) == GM_OK &&
                         output_is_ours(manifest, answer_name(answer).text, bytes);
    return (is_ours ? file_move : file_copy)(retired.text, path.text, error);
}

// The earlier answer to an input that has failed stays published.
static void keep_stale(Answer *answer)
{
    const Path path = answer_path(answer);
    if (!file_exists(path.text))
        return;
    json_t *figures = answer_figures(answer);
    const char *described = json_text_at(figures, "answer_hash");
    GmError ignored;
    // A file that cannot be read just now is taken to be what it was.
    if (key_of_file(path.text, &answer->bytes, &ignored) == GM_OK ||
        key_parse(described, &answer->bytes)) {
        answer->is_stale = answer->is_described = key_is(answer->bytes, described);
        if (answer->is_described ||
            output_is_ours(answer->stage->manifest, answer_name(answer).text, answer->bytes))
            answer->file = FILE_VALID;
    }
    json_decref(figures);
}

void answer_survey(Answer *answer)
{
    GmError error;
    GmStatus status = answer->is_loaded ? restore(answer, &error) : GM_OK;
    if (status == GM_OK && answer->is_loaded)
        status = look(answer, &error);
    if (status != GM_OK)
        stage_fail(answer->stage, answer->input, status, &error);
    if (answer_has_failed(answer))
        keep_stale(answer);
    // `certify` has its figures from the file alone.
    answer->is_loaded &= status == GM_OK || answer->stage->settings.mode != MODE_CERTIFY;
}

// ---- What is put there ----

GmStatus stage_write(Stage *stage, const char *file, const GmBuffer *content, const Key *source,
                     GmError *error)
{
    const bool syncs_later =
        stage->answer_count > MANY_ANSWERS && !file_exists(stage_path(stage, file).text);
    const GmStatus status =
        output_write(stage->manifest, stage_name(stage, file).text, content, source,
                     syncs_later ? FILE_DISPOSABLE : FILE_DURABLE, error);
    if (syncs_later)
        stage->needs_sync = true;
    return status;
}

GmStatus answer_compress(Answer *answer, const GmBuffer *text, GmError *error)
{
    GmBuffer *packed = &answer->packed.packed;
    gm_buffer_free(packed);
    archive_compress(&answer->packed, text);
    answer->packed_bytes = key_of_buffer(text);
    const GmStatus status = gm_buffer_status(packed, error);
    if (status != GM_OK)
        gm_buffer_free(packed);
    return status;
}

GmStatus answer_write(Answer *answer, const GmBuffer *text, GmError *error)
{
    const Key bytes = key_of_buffer(text);
    if (!text->failed && answer->file == FILE_VALID && key_equal(bytes, answer->bytes))
        return output_claim(answer->stage->manifest, answer_name(answer).text, bytes, error);
    const GmStatus status = stage_write(answer->stage, answer_file(answer).text, text, NULL, error);
    if (status != GM_OK)
        return status;
    answer->file = FILE_VALID;
    answer->bytes = bytes;
    answer->is_described = answer->is_drawn = false;
    GmError ignored; // the zip's turn has another try
    if (answer->stage->puzzle->archive)
        answer_compress(answer, text, &ignored);
    return GM_OK;
}

void answer_report(Answer *answer, GmStatus status, const GmError *error)
{
    if (engine_is_failure(status, answer->stage->is_closing))
        stage_fail(answer->stage, answer->input, status, error);
}

// It needs no sync: the manifest shows if a power cut has harmed it.
void answer_draw(Answer *answer, Draw *draw, const void *subject)
{
    Manifest *manifest = answer->stage->manifest;
    const Path name = picture_of(answer->stage, answer_file(answer).text);
    const Key source = key_join(answer->content, answer->bytes);
    GmError error;
    GmStatus status = GM_OK;
    if (!output_is_current(manifest, name.text, &source)) {
        GmBuffer picture = {0};
        status = draw(subject, &picture, &error);
        if (status == GM_OK)
            status = output_write(manifest, name.text, &picture, &source, FILE_DISPOSABLE, &error);
        gm_buffer_free(&picture);
    }
    answer->is_drawn = status == GM_OK;
    answer_report(answer, status, &error);
}

static GmStatus describe(Answer *answer, GmError *error)
{
    Stage *stage = answer->stage;
    const Path name = answer_name(answer);
    json_t *entry = json_object();
    if (answer->input)
        json_object_set_new(entry, "name", json_text(answer->input->name));
    stage->puzzle->describe(answer, entry);
    json_object_set_new(entry, "input_hash", json_string(key_text(answer->content).text));
    json_object_set_new(entry, "answer_hash", json_string(key_text(answer->bytes).text));
    json_object_set_new(entry, "answer", json_text(name.text));
    if (answer->is_drawn)
        json_object_set_new(entry, "picture",
                            json_text(picture_of(stage, answer_file(answer).text).text));
    answer->is_described = true;
    answer->is_stale = false;
    return manifest_set(stage->manifest, name.text, "figures", entry, FILE_DISPOSABLE, error);
}

// A stopped run has a best so far. A shard has none, while the searches of others may beat it.
static size_t count_left(Answer *answer)
{
    if (!answer->input && answer_goal(answer).standing.score == 0)
        return answer->search_count;
    const bool takes_any = answer->stage->settings.mode >= MODE_POOL;
    size_t left = 0;
    for (size_t i = 0; i < answer->search_count; i++) {
        const SearchView view = search_view(answer->searches[i]);
        left += (answer->input && !view.has_result) ||
                !(takes_any || answer->searches[i]->is_ours || view.complete);
    }
    return left;
}

// `certify` takes the file as it is, with the picture that it has.
static GmStatus take_as_it_is(Answer *answer, GmError *error)
{
    json_t *figures = answer_figures(answer);
    answer->is_drawn = answer->is_described && json_object_get(figures, "picture");
    json_decref(figures);
    return answer->file == FILE_VALID ? GM_OK
                                      : gm_fail(error, GM_BAD_INPUT,
                                                "%s: there is no answer to certify; 'gridmill run' "
                                                "makes both",
                                                answer_path(answer).text);
}

static GmStatus update(Answer *answer, bool describes, GmError *error)
{
    Stage *stage = answer->stage;
    const bool only_certifies = stage->settings.mode == MODE_CERTIFY;
    GmStatus status = look(answer, error);
    answer->left = answer->written > 0 ? 0 : count_left(answer);
    if (status != GM_OK)
        return status;
    if (answer->left > 0) {
        if (answer->file != FILE_MISFIT || !stage->is_closing || only_certifies || !answer->input)
            return GM_OK;
        answer->file = FILE_ABSENT;
        return retire(stage, answer_file(answer).text, "it does not fit its input", error);
    }

    const size_t changes = answer->goal.changes + 1;
    const size_t checks = answer->goal.checks + 1;
    if (answer->written == changes && answer->described == checks)
        return GM_OK;
    if (answer->written != changes)
        status = (only_certifies ? take_as_it_is : stage->puzzle->write)(answer, error);
    if (status == GM_OK && describes)
        status = describe(answer, error);
    // A picture that is missing gets another try.
    if (status == GM_OK && (answer->is_drawn || !stage->puzzle->picture || only_certifies)) {
        answer->written = changes;
        answer->described = describes ? checks : 0;
    }
    return status;
}

void answer_update(Answer *answer, bool describes)
{
    if (!answer->is_loaded)
        return;
    GmError error;
    GmStatus status = update(answer, describes, &error);
    if (status == GM_OK && answer->goal.lacked_memory)
        status = gm_fail_memory(&error);
    answer_report(answer, status, &error);
}
