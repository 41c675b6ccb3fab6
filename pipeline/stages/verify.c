#include "stages/verify.h"

#include "os/archive.h"
#include "os/console.h"
#include "stages/answers.h"

#include <stdlib.h>

static void fail(Verdict *verdict, const GmError *error)
{
    console_error("%s", error->message);
    verdict->failed++;
}

// Passes an answer, unless the summary's entry for it disagrees with the facts.
static void conclude(Verdict *verdict, const char *path, json_t *facts, const json_t *entry)
{
    GmBuffer line = {0};
    Path shown = path_of("%s", path);
    console_defuse(shown.text);
    gm_buffer_printf(&line, "ok  %s", shown.text);
    bool agrees = true;
    const char *field;
    json_t *value;
    json_object_foreach(facts, field, value)
    {
        char *text = json_dumps(value, JSON_ENCODE_ANY);
        gm_buffer_printf(&line, "  %s %s", field, text ? text : "?");
        if (entry && !json_equal(value, json_object_get(entry, field))) {
            GmError error;
            gm_fail(&error, GM_BAD_INPUT, "%s: valid, with %s %s, but summary.json says otherwise",
                    path, field, text ? text : "?");
            fail(verdict, &error);
            agrees = false;
        }
        free(text);
    }
    if (agrees) {
        gm_buffer_printf(&verdict->lines, "%s\n", gm_buffer_text(&line));
        verdict->passed++;
    }
    gm_buffer_free(&line);
}

static GmStatus check_archived(const StageKind *kind, const Site *site, const char *name,
                               GmError *error)
{
    const char *stage = kind->puzzle->name;
    const Path archive = path_of("%s/%s/%s", site->outputs, stage, kind->archive);
    if (!file_exists(archive.text))
        return GM_OK;
    GmBuffer text = {0};
    GmStatus status = file_read(answer_path(site, stage, name).text, &text, error);
    Archive *zip = NULL;
    if (status == GM_OK)
        status = archive_open(archive.text, &zip, error);
    if (status == GM_OK)
        status = archive_check(zip, path_of("%s" ANSWER_SUFFIX, name).text, &text, error);
    archive_close(zip);
    gm_buffer_free(&text);
    return status;
}

static void verify_answer(const StageKind *kind, const Site *site, const InputFile *file,
                          Verdict *verdict)
{
    const char *stage = kind->puzzle->name;
    const Path path = answer_path(site, stage, file->name);
    json_t *facts = json_object();
    void *work = calloc(1, kind->work_size);
    GmError error;
    GmStatus status = work ? stage_read(kind, file, work, &error) : gm_fail_memory(&error);
    if (status == GM_OK)
        status = answer_check(kind, work, path.text, facts, &error);
    if (status == GM_OK && kind->archive)
        status = check_archived(kind, site, file->name, &error);
    if (status == GM_OK)
        conclude(verdict, path.text, facts, answer_earlier_entry(site, stage, file->name));
    else
        fail(verdict, &error);
    if (work && kind->free_work)
        kind->free_work(work);
    free(work);
    json_decref(facts);
}

static void verify_answers(const StageKind *kind, const Site *site, const Listing *outputs,
                           Verdict *verdict)
{
    const char *stage = kind->puzzle->name;
    const Path folder = path_of("%s/%s", site->inputs, stage);
    InputFiles inputs;
    GmError error;
    const InputQuery query = {.inputs = site->inputs, .outputs = site->outputs, .stage = stage};
    if (input_files_find(&query, &inputs, &error) != GM_OK) {
        fail(verdict, &error);
        return;
    }
    for (size_t i = 0; i < inputs.count; i++)
        verify_answer(kind, site, &inputs.files[i], verdict);
    for (size_t i = 0; i < outputs->count; i++) {
        Path name;
        if (!answer_name(listing_name(outputs, i), &name) || input_files_have(&inputs, name.text))
            continue;
        gm_fail(&error, GM_BAD_INPUT, "%s: %s has no input to check it against",
                answer_path(site, stage, name.text).text, folder.text);
        fail(verdict, &error);
    }
    input_files_free(&inputs);
}

static void verify_folder(const StageKind *kind, const Site *site, const char *folder,
                          Verdict *verdict)
{
    json_t *facts = json_object();
    GmError error;
    if (kind->check_folder(folder, facts, &error) == GM_OK)
        conclude(verdict, folder, facts, json_object_get(site->summary, kind->puzzle->name));
    else
        fail(verdict, &error);
    json_decref(facts);
}

void verify_stage(const StageKind *kind, const Site *site, Verdict *verdict)
{
    const char *stage = kind->puzzle->name;
    const Path folder = path_of("%s/%s", site->outputs, stage);
    const json_t *claims = json_object_get(site->summary, stage);
    Listing outputs;
    GmError error;
    if (folder_list(folder.text, &outputs, &error) != GM_OK)
        fail(verdict, &error);
    else if (outputs.count + json_array_size(claims) + json_object_size(claims) == 0)
        console_note("%s: no outputs to check", stage);
    else if (kind->check_folder)
        verify_folder(kind, site, folder.text, verdict);
    else
        verify_answers(kind, site, &outputs, verdict);
    listing_free(&outputs);
}
