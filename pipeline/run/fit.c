#include "run/fit.h"

#include "store/layout.h"

typedef struct {
    size_t answers;   // that have an input
    size_t changed;   // that were made for another input, though they may still be valid
    size_t strangers; // among those, the ones that no edit explains
    size_t orphans;
    size_t absent; // inputs that have no answer, or cannot be read
    GmError cause; // of the first that does not fit, or has no input
} Fit;

static bool is_stranger(const Answer *answer, const char *path)
{
    const Puzzle *puzzle = answer->stage->puzzle;
    FILE *stream;
    GmError ignored;
    if (!puzzle->is_stranger || file_open(path, &stream, &ignored) != GM_OK)
        return false;
    const bool is_strange = puzzle->is_stranger(answer->work, stream);
    fclose(stream);
    return is_strange;
}

static GmStatus try_answer(const Answer *answer, Fit *fit, GmError *error)
{
    const Path path = answer_path(answer);
    Key bytes;
    if (!answer->is_loaded || key_of_file(path.text, &bytes, error) != GM_OK) {
        fit->absent++;
        return GM_OK;
    }
    const GmStatus status =
        answer_is_known(answer, bytes) ? GM_OK : answer_check(answer, path.text, NULL, error);
    if (status == GM_BAD_INPUT && !*fit->cause.message)
        fit->cause = *error;
    json_t *figures = answer_figures(answer);
    fit->answers++;
    const bool has_changed =
        figures ? !key_is(answer->content, json_text_at(figures, "input_hash")) : status != GM_OK;
    fit->changed += has_changed;
    fit->strangers += has_changed && is_stranger(answer, path.text);
    json_decref(figures);
    return status == GM_BAD_INPUT ? GM_OK : status;
}

static GmStatus try_answers(const Stage *stage, Fit *fit, GmError *error)
{
    json_t *orphans;
    GmStatus status = stage_list_orphans(stage, "", ANSWER_SUFFIX, &orphans, error);
    *fit = (Fit){.orphans = json_array_size(orphans)};
    if (fit->orphans > 0)
        gm_fail(&fit->cause, GM_BAD_INPUT, "%s has no input in %s",
                stage_path(stage, json_string_value(json_array_get(orphans, 0))).text,
                stage->inputs.place.text);
    json_decref(orphans);
    for (size_t i = 0; status == GM_OK && i < stage->answer_count; i++)
        status = try_answer(&stage->answers[i], fit, error);
    return status;
}

GmStatus fit_for_certify(const Stage *stage, Earlier earlier, GmError *error)
{
    Fit fit;
    const GmStatus status = try_answers(stage, &fit, error);
    if (status != GM_OK || (!*fit.cause.message && !(earlier == ARE_ELSEWHERE && fit.absent > 0)))
        return status;
    return gm_fail(
        error, GM_BAD_INPUT, "the inputs do not fit the answers, so nothing was changed: %s",
        *fit.cause.message ? fit.cause.message : "some have no answer, or cannot be read");
}

// How many inputs the last run left without an answer, or SIZE_MAX if that is not known.
static size_t count_unanswered(const Stage *stage)
{
    json_t *results = manifest_get_of_stage(stage->manifest, stage->puzzle->name, "results");
    const size_t count = json_array_size(json_object_get(results, "left")) +
                         json_array_size(json_object_get(results, "errors"));
    json_decref(results);
    return results ? count : SIZE_MAX;
}

static bool may_be_the_batch(const Stage *stage, const Fit *fit, Earlier earlier)
{
    if (fit->strangers > 0 || (earlier == ARE_ELSEWHERE && fit->absent > count_unanswered(stage)))
        return false;
    if (earlier == HAVE_MOVED_ALONG)
        return fit->orphans <= fit->answers;
    const bool may_be_an_edit = fit->answers == 1 && !stage_has_results(stage);
    return fit->orphans == 0 && (2 * fit->changed <= fit->answers || may_be_an_edit);
}

// Else any answers that are there are a user's own, to start from.
static bool has_had_a_run(const Stage *stage)
{
    const char *outputs = stage->manifest->outputs;
    const char *archive = stage->puzzle->archive;
    return stage_has_results(stage) || file_exists(layout_path(outputs, REPORT_FILE).text) ||
           file_exists(path_of("%s/pictures/%s", outputs, stage->puzzle->name).text) ||
           (archive && file_exists(stage_path(stage, archive).text));
}

GmStatus fit_by_default(const Stage *stage, Earlier earlier, const char *inputs, GmError *error)
{
    if (earlier == ARE_THESE || !has_had_a_run(stage))
        return GM_OK;
    Fit fit;
    const GmStatus status = try_answers(stage, &fit, error);
    if (status != GM_OK || may_be_the_batch(stage, &fit, earlier))
        return status;
    return gm_fail(
        error, GM_BAD_INPUT,
        "%s: the answers in %s may belong to other inputs than %s, so nothing was changed; "
        "give --inputs once, with any --answer-name, and the folder will remember",
        stage->puzzle->name, stage->manifest->outputs, inputs);
}
