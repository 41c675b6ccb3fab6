// summary.json and report.html, which speak of all stages. No run reads them.
#include "run/run.h"

#include "report/report.h"
#include "store/layout.h"

#include <gridmill/version.h>

#include <string.h>

Views views_of(const Puzzle *const *puzzles, const View *storage[MOST_PUZZLES])
{
    size_t count = 0;
    for (; puzzles[count]; count++)
        storage[count] = puzzles[count]->view;
    return (Views){storage, count};
}

static json_t *entry_of(Manifest *manifest, const char *name, bool is_stale)
{
    json_t *figures = manifest_get(manifest, json_text_bytes(name).text, "figures");
    json_t *entry = json_is_object(figures) ? json_copy(figures) : NULL;
    json_decref(figures);
    if (is_stale)
        json_object_set_new(entry, "stale", json_true());
    // A claim goes with its certificate. That of an open board may be too large to read each time.
    const Path certificate = json_text_bytes(json_text_at(entry, "certificate"));
    const bool is_reached =
        json_equal(json_object_get(entry, "certified_bound"), json_object_get(entry, "score"));
    const bool holds =
        *certificate.text &&
        (is_reached ? output_is_current(manifest, certificate.text, NULL)
                    : file_exists(layout_path(manifest->outputs, certificate.text).text));
    if (!holds) {
        json_object_del(entry, "certificate");
        json_object_del(entry, "certified_bound");
    }
    if (json_object_get(entry, "optimal"))
        json_object_set_new(entry, "optimal", json_boolean(holds && is_reached));
    const json_t *bound = json_object_get(entry, "bound");
    if (bound && !json_equal(bound, json_object_get(entry, "certified_bound")))
        json_object_set_new(entry, "unchecked", json_true());
    return entry;
}

static void add_stage(Manifest *manifest, const Puzzle *puzzle, json_t *summary, json_t *lists)
{
    json_t *results = manifest_get_of_stage(manifest, puzzle->name, "results");
    json_t *batch = manifest_get_of_stage(manifest, puzzle->name, "batch");
    if (results && *json_text_at(batch, "inputs"))
        json_object_set(json_object_get(summary, "inputs"), puzzle->name,
                        json_object_get(batch, "inputs"));
    if (puzzle->archive && *json_text_at(batch, "answer_name"))
        json_object_set(summary, "answer_name", json_object_get(batch, "answer_name"));

    json_t *entries = json_array();
    const json_t *answers = json_object_get(results, "answers");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const char *answer = json_string_value(json_array_get(answers, i));
        if (answer)
            json_array_append_new(
                entries, entry_of(manifest, answer,
                                  json_is_true_at(json_object_get(results, "stale"), answer)));
    }
    if (results)
        json_object_set(lists, puzzle->name, puzzle->files ? json_array_get(entries, 0) : entries);
    json_array_extend(json_object_get(summary, "left"), json_object_get(results, "left"));
    json_array_extend(json_object_get(summary, "errors"), json_object_get(results, "errors"));
    json_decref(entries);
    json_decref(batch);
    json_decref(results);
}

json_t *summary_make(Manifest *manifest, const Puzzle *const *puzzles)
{
    json_t *state = manifest_get(manifest, MANIFEST_RUN_NAME, "state");
    const char *word = json_is_string(state) ? json_string_value(state) : "running";
    json_t *summary = json_pack("{s:s, s:s, s:b}", "version", GM_VERSION, "state", word, "running",
                                strcmp(word, "running") == 0);
    json_decref(state);
    json_object_update_new(summary, manifest_get(manifest, MANIFEST_RUN_NAME, "settings"));
    json_object_update_new(summary, json_pack("{s:{}, s:[], s:[]}", "inputs", "errors", "left"));
    json_t *stages = json_object();
    for (; *puzzles; puzzles++)
        add_stage(manifest, *puzzles, summary, stages);
    json_object_update_new(summary, stages);
    return summary;
}

// Those of the latest stage whose answers depend on them.
static GmStatus note_settings(Run *run, GmError *error)
{
    json_t *settings = manifest_get(&run->manifest, MANIFEST_RUN_NAME, "settings");
    for (Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++) {
        if (settings &&
            (stage->answer_count == 0 || stage->workload.kind->scoring == GM_NO_SCORES ||
             stage->settings.mode == MODE_CERTIFY))
            continue;
        json_decref(settings);
        settings = json_object();
        settings_describe(&stage->settings, settings);
    }
    return manifest_set(&run->manifest, MANIFEST_RUN_NAME, "settings", settings, FILE_DISPOSABLE,
                        error);
}

typedef struct {
    const char *outputs;
    bool lacked_memory;
} Folder;

static bool read_output(void *context, const char *name, GmBuffer *content)
{
    Folder *folder = context;
    GmError ignored;
    const GmStatus status = file_read(layout_path(folder->outputs, name).text, content, &ignored);
    folder->lacked_memory |= status == GM_NO_MEMORY;
    return status == GM_OK;
}

static GmStatus write_report(Run *run, const json_t *summary, GmError *error)
{
    const View *storage[MOST_PUZZLES];
    Folder folder = {.outputs = run->manifest.outputs};
    GmBuffer html = {0};
    GmStatus status = report_html(summary, views_of(run->puzzles, storage),
                                  &(ReportFiles){read_output, &folder}, &html, error);
    html.failed |= folder.lacked_memory;
    if (status == GM_OK)
        status = output_write(&run->manifest, REPORT_FILE, &html, NULL, FILE_DURABLE, error);
    gm_buffer_free(&html);
    return status;
}

GmStatus summary_write(Run *run, bool is_running, GmError *error)
{
    GmStatus status = note_settings(run, error);
    if (status == GM_OK)
        status = manifest_set(&run->manifest, MANIFEST_RUN_NAME, "state",
                              json_string(is_running ? "running" : run_state(run)), FILE_DISPOSABLE,
                              error);
    json_t *summary = summary_make(&run->manifest, run->puzzles);
    GmBuffer text = {0};
    json_append(summary, JSON_FOR_FILE, &text);
    if (status == GM_OK)
        status = output_write(&run->manifest, SUMMARY_FILE, &text, NULL, FILE_DURABLE, error);
    gm_buffer_free(&text);
    if (status == GM_OK)
        status = write_report(run, summary, error);
    json_decref(run->summary);
    run->summary = summary;
    return status;
}
