#include "run/run.h"

#include "os/console.h"
#include "os/display.h"
#include "store/layout.h"

#include <math.h>
#include <string.h>

// Real numbers come back from the summary with twelve digits.
static const double TOLERANCE = 1e-9;

typedef struct {
    const json_t *summary;
    json_t *findings; // as --json prints them
    GmBuffer lines;   // one for each answer that passed, and one for a stage's points
    size_t passed;

    // Of the stage at hand.
    Archive *archive;
    double points;
    double most_points;
} Audit;

static void fail(Audit *audit, const Stage *stage, const char *name, const GmError *error)
{
    console_error("%s", error->message);
    json_array_append_new(json_object_get(audit->findings, "errors"),
                          json_pack("{s:s, s:o, s:o}", "stage", stage->puzzle->name, "name",
                                    json_text(name), "message", json_text(error->message)));
}

// ---- An answer ----

static bool agrees(const json_t *fact, const json_t *claim)
{
    if (json_is_real(fact) && json_is_number(claim))
        return fabs(json_real_value(fact) - json_number_value(claim)) < TOLERANCE;
    return json_equal(fact, claim);
}

static void put_fact(GmBuffer *line, const char *field, const json_t *value)
{
    gm_buffer_printf(line, "%s ", field);
    if (json_is_real(value))
        display_points(line, json_real_value(value));
    else if (json_is_integer(value))
        gm_buffer_printf(line, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else
        gm_buffer_puts(line, json_is_true(value) ? "true" : "false");
}

// A fact that the entry lacks is only shown, since an older release wrote fewer.
static GmStatus compare(const char *path, json_t *facts, const json_t *entry, GmError *error)
{
    const char *field;
    json_t *value;
    json_object_foreach(facts, field, value)
    {
        const json_t *claim = json_object_get(entry, field);
        if (!claim || agrees(value, claim))
            continue;
        GmBuffer fact = {0};
        put_fact(&fact, field, value);
        gm_fail(error, GM_BAD_INPUT, "%s: valid, with %s, but summary.json says otherwise", path,
                small_text(&fact));
        gm_buffer_free(&fact);
        return GM_BAD_INPUT;
    }
    return GM_OK;
}

static void pass(Audit *audit, const Answer *answer, const char *path, json_t *facts)
{
    gm_buffer_puts(&audit->lines, "ok  ");
    display_text(&audit->lines, path);
    const char *field;
    json_t *value;
    json_object_foreach(facts, field, value)
    {
        if (strcmp(field, "most_points") == 0 || strcmp(field, "unchecked") == 0)
            continue;
        gm_buffer_puts(&audit->lines, "  ");
        put_fact(&audit->lines, field, value);
    }
    gm_buffer_puts(&audit->lines, json_is_true_at(facts, "unchecked") ? " unchecked\n" : "\n");
    audit->passed++;
    audit->points += json_number_value(json_object_get(facts, "points"));

    const char *stage = answer->stage->puzzle->name;
    json_t *item =
        answer->input ? json_pack("{s:o}", "name", json_text(answer->input->name)) : json_object();
    json_object_update(item, facts);
    if (answer->input)
        json_array_append_new(json_object_get(audit->findings, stage), item);
    else
        json_object_set_new(audit->findings, stage, item);
}

static GmStatus check_archived(const Audit *audit, const Answer *answer, const char *path,
                               GmError *error)
{
    const Stage *stage = answer->stage;
    GmBuffer text = {0};
    GmStatus status = file_read(path, &text, error);
    if (status == GM_OK)
        status =
            archive_check(audit->archive, stage->archive_names[answer->input - stage->inputs.files],
                          &text, error);
    gm_buffer_free(&text);
    return status;
}

static void verify_answer(Audit *audit, Stage *stage, const InputFile *input, const json_t *entry)
{
    Answer answer = {stage, .input = input};
    const Path path = answer_path(&answer);
    json_t *facts = json_object();
    GmError error;
    GmStatus status = answer_read(&answer, &error);
    if (status == GM_OK)
        status = answer_check(&answer, path.text, facts, &error);
    if (status == GM_OK && audit->archive)
        status = check_archived(audit, &answer, path.text, &error);
    if (status == GM_OK)
        status = compare(path.text, facts, entry, &error);
    if (status == GM_OK && stage->puzzle->audit)
        status = stage->puzzle->audit(&answer, entry, facts, &error);
    if (status == GM_OK)
        pass(audit, &answer, path.text, facts);
    else
        fail(audit, stage, input ? input->name : "best", &error);
    audit->most_points += json_number_value(json_object_get(facts, "most_points"));
    answer_free_work(&answer);
    json_decref(facts);
}

// ---- A stage ----

static GmStatus open_archive(Audit *audit, Stage *stage, GmError *error)
{
    if (!stage->puzzle->archive)
        return GM_OK;
    const Path path = stage_path(stage, stage->puzzle->archive);
    if (!file_exists(path.text)) {
        console_warning("%s is missing; 'gridmill run' makes it again", path.text);
        return GM_OK;
    }
    // A folder that was handed on without its state has only the summary to say.
    const Path pattern = *stage->batch.answer_name.text
                             ? stage->batch.answer_name
                             : json_text_bytes(json_text_at(audit->summary, "answer_name"));
    GmStatus status = answer_names_make(*pattern.text ? pattern.text : NULL, &stage->inputs,
                                        &stage->archive_names, error);
    if (status == GM_OK)
        status = archive_open(path.text, &audit->archive, error);
    if (status == GM_OK && archive_count(audit->archive) > stage->inputs.count)
        status =
            gm_fail(error, GM_BAD_INPUT, "%s: holds more files than there are inputs", path.text);
    return status;
}

static void fail_orphans(Audit *audit, const Stage *stage)
{
    json_t *orphans;
    GmError error;
    if (stage_list_orphans(stage, "", ANSWER_SUFFIX, &orphans, &error) != GM_OK)
        fail(audit, stage, "", &error);
    for (size_t i = 0; i < json_array_size(orphans); i++) {
        const char *file = json_string_value(json_array_get(orphans, i));
        gm_fail(&error, GM_BAD_INPUT, "%s: %s has no input to check it against",
                stage_path(stage, file).text, stage->inputs.place.text);
        fail(audit, stage, file, &error);
    }
    json_decref(orphans);
}

static void verify_answers(Audit *audit, Stage *stage)
{
    const json_t *listed = json_object_get(audit->summary, stage->puzzle->name);
    json_t *entries = json_object();
    for (size_t i = 0; i < json_array_size(listed); i++)
        json_object_set(entries, json_text_at(json_array_get(listed, i), "name"),
                        json_array_get(listed, i));
    json_object_set_new(audit->findings, stage->puzzle->name, json_array());
    GmError error;
    if (open_archive(audit, stage, &error) != GM_OK)
        fail(audit, stage, stage->puzzle->archive, &error);
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const InputFile *input = &stage->inputs.files[i];
        json_t *name = json_text(input->name);
        verify_answer(audit, stage, input, json_object_get(entries, json_string_value(name)));
        json_decref(name);
    }
    fail_orphans(audit, stage);
    archive_close(audit->archive);
    audit->archive = NULL;
    json_decref(entries);
}

static void verify_stage(Audit *audit, Stage *stage)
{
    const char *name = stage->puzzle->name;
    audit->points = audit->most_points = 0;
    if (stage->puzzle->files)
        verify_answer(audit, stage, NULL, json_object_get(audit->summary, name));
    else
        verify_answers(audit, stage);
    if (audit->most_points > 0) {
        gm_buffer_printf(&audit->lines, "%s: ", name);
        display_points(&audit->lines, audit->points);
        gm_buffer_printf(&audit->lines, " of %.0f points\n", audit->most_points);
    }
}

// ---- The folder ----

// For a stage whose inputs have not been sought yet.
static bool has_outputs(const Audit *audit, Stage *stage)
{
    const Puzzle *puzzle = stage->puzzle;
    const json_t *claims = json_object_get(audit->summary, puzzle->name);
    GmError ignored;
    bool has_some = json_array_size(claims) + json_object_size(claims) > 0 ||
                    (puzzle->archive && file_exists(stage_path(stage, puzzle->archive).text));
    for (const char *const *file = puzzle->files; file && *file; file++)
        has_some |= file_exists(stage_path(stage, *file).text);
    json_t *answers;
    has_some |= stage_list_orphans(stage, "", ANSWER_SUFFIX, &answers, &ignored) != GM_OK ||
                (!puzzle->files && json_array_size(answers) > 0);
    json_decref(answers);
    return has_some;
}

// A stage that has some outputs must have all, and so must one that is asked for by name.
static GmStatus find_stages(Run *run, const Audit *audit, GmError *error)
{
    size_t count = 0;
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        if (has_outputs(audit, stage))
            run->stages[count++] = *stage;
        else if (stage->is_named)
            return gm_fail(error, GM_BAD_INPUT, "%s: there are no answers of %s to check",
                           run->options->outputs, stage->puzzle->name);
        else
            console_note("%s: no outputs to check", stage->puzzle->name);
    }
    run->stage_count = count;
    GmStatus status = count > 0 ? GM_OK
                                : gm_fail(error, GM_BAD_INPUT, "%s: there are no answers to check",
                                          run->options->outputs);
    for (Stage *stage = run->stages; status == GM_OK && stage < run->stages + count; stage++)
        if (!stage->puzzle->files)
            status = batch_find(stage, run_reads_only(run, stage), run->names_stage, error);
    return status;
}

ExitStatus run_verify(Run *run)
{
    const Path path = layout_path(run->options->outputs, SUMMARY_FILE);
    json_t *summary = json_restore(path.text);
    Audit audit = {summary, .findings = json_pack("{s:b, s:[]}", "valid", false, "errors")};
    json_t *errors = json_object_get(audit.findings, "errors");
    GmError error;
    GmStatus status = folder_recall(&run->manifest, run->options->outputs, run->puzzles, &error);
    if (status == GM_OK && !summary && file_exists(path.text))
        status = gm_fail(&error, GM_BAD_INPUT,
                         "%s: unreadable, or no summary; 'gridmill run' makes it again", path.text);
    if (status == GM_OK)
        status = find_stages(run, &audit, &error);
    for (size_t i = 0; i < run->stage_count; i++) {
        if (status == GM_OK)
            verify_stage(&audit, &run->stages[i]);
        stage_free(&run->stages[i]);
    }
    manifest_close(&run->manifest);

    if (status == GM_OK) {
        gm_buffer_printf(&audit.lines, "%zu valid, %zu not\n", audit.passed,
                         json_array_size(errors));
    } else {
        console_error("%s", error.message);
        json_array_append_new(errors, json_pack("{s:o}", "message", json_text(error.message)));
    }
    const bool is_valid = json_array_size(errors) == 0;
    if (run->options->given & OPTION(JSON)) {
        json_object_set_new(audit.findings, "valid", json_boolean(is_valid));
        gm_buffer_clear(&audit.lines);
        json_append(audit.findings, JSON_FOR_OUTPUT, &audit.lines);
    }
    json_decref(audit.findings);
    json_decref(summary);
    const ExitStatus result = command_print(GM_OK, &audit.lines, &error);
    return is_valid ? result : EXIT_FAILED;
}
