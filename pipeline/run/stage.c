#include "run/stage.h"

#include "os/console.h"
#include "run/answer_names.h"
#include "store/layout.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REMARKS = 20 };

Batch *stage_batch(const Stage *stage)
{
    return stage->workload.context.batch;
}

bool stage_may_remark(Stage *stage)
{
    const size_t earlier = stage->remarks++;
    if (earlier == MOST_REMARKS)
        console_warning("%s: more inputs are like those; summary.json has them all", stage->name);
    return earlier < MOST_REMARKS;
}

Path stage_path(const Stage *stage, const char *file_name)
{
    return path_of("%s/%s/%s", stage->site->options->outputs, stage->name, file_name);
}

bool stage_has_work(const Stage *stage)
{
    return stage->files.count > 0 || stage->kind->one;
}

json_t *stage_index_entries(const json_t *summary, const char *stage)
{
    json_t *index = json_object();
    size_t position;
    json_t *entry;
    json_array_foreach(json_object_get(summary, stage), position, entry)
    {
        const char *name = json_string_value(json_object_get(entry, "name"));
        if (name)
            json_object_set(index, name, entry);
    }
    return index;
}

json_t *stage_find_entry(const json_t *index, const char *input_name)
{
    json_t *name = json_text(input_name);
    json_t *entry = name ? json_object_get(index, json_string_value(name)) : NULL;
    json_decref(name);
    return entry;
}

// Where one folder serves for inputs and outputs, what gridmill wrote there is no input.
static bool is_output(const void *context, const char *path)
{
    Stage *stage = *(Stage *const *)context;
    const char *slash = strrchr(path, '/');
    Key bytes;
    GmError ignored;
    return slash && file_is_same(path, stage_path(stage, slash + 1).text) &&
           key_of_file(path, &bytes, &ignored) == GM_OK &&
           stamps_is_ours(&stage->stamps, path_of("%s%s", stage->name, slash).text, bytes);
}

static void explain_idleness(const Stage *stage)
{
    const Options *options = stage->site->options;
    const InputFiles *files = &stage->files;
    const char *maker = stage->kind->maker;
    const Path advice =
        maker ? path_of("; to make some, run: %s %s", maker, files->place.text) : (Path){""};
    (options->operand_count > 0 ? console_warning : console_note)(
        "%s: no inputs in %s: %s%s", stage->name, files->place.text, files->seen, advice.text);
}

static GmStatus find_inputs(Stage *stage, GmError *error)
{
    const Options *options = stage->site->options;
    const OneAnswer *one = stage->kind->one;
    GmStatus status = one && one->recognise ? one->recognise(stage, error) : GM_OK;
    const bool alone = one ? stage->site->has_one_stage : stage->site->has_one_reader;
    const bool wants_none = one && (stage->workload.context.settings.from_nothing ||
                                    (!alone && !file_is_folder(options->inputs)));
    if (status == GM_OK && !wants_none) {
        const InputQuery query = {
            .inputs = options->inputs,
            .outputs = options->outputs,
            .stage = stage->name,
            .alone = alone,
            .begins_like_input = stage->kind->begins_like_input,
            .names_stage = stage->site->names_stage,
            .own_files = one ? one->files : NULL,
            .is_output = one ? is_output : NULL,
            .context = &stage,
        };
        status = input_files_find(&query, &stage->files, error);
    }
    if (status != GM_OK)
        return status;
    if (!stage_has_work(stage))
        explain_idleness(stage);
    stage->inputs = calloc(stage->files.count + 1, sizeof *stage->inputs);
    if (!stage->inputs)
        return gm_fail_memory(error);
    for (size_t i = 0; i < stage->files.count; i++)
        stage->inputs[i] = (Input){.stage = stage, .file = &stage->files.files[i]};
    return GM_OK;
}

GmStatus stage_open(Stage *stage, const StageKind *kind, const Site *site, Batch *batch,
                    const Settings *settings, uint32_t lane, GmError *error)
{
    const char *outputs = site->options->outputs;
    *stage = (Stage){.kind = kind, .name = kind->solver.name, .site = site};
    stage->earlier = stage_index_entries(site->summary, stage->name);
    workload_init(&stage->workload, batch, &kind->solver, &stage->journal, settings, lane);

    GmStatus status = stamps_open(&stage->stamps, outputs, stage->name, error);
    journal_init(&stage->journal, layout_journal(outputs, stage->name).text);
    if (status == GM_OK && !(site->options->given & OPTION(FRESH)))
        status = journal_load(&stage->journal, error);
    if (status == GM_OK && !settings->keeps_revision)
        status = solver_revision(&kind->solver, &stage->workload.context.settings.revision, error);
    if (status == GM_OK)
        status = json_check(error);
    return status == GM_OK ? find_inputs(stage, error) : status;
}

GmStatus stage_read(const StageKind *kind, const InputFile *file, void *work, GmError *error)
{
    FILE *stream;
    GmStatus status = input_open(file, &stream, error);
    if (status == GM_OK) {
        status = kind->read(stream, file->path, work, error);
        fclose(stream);
    }
    return status;
}

GmStatus stage_need_one(Input *input, const Subject *subject, GmError *error)
{
    input->searches = malloc(sizeof(Search *));
    if (!input->searches)
        return gm_fail_memory(error);
    input->searches[0] = workload_need(&input->stage->workload, subject, &input->goal);
    input->search_count = input->searches[0] != NULL;
    return input->searches[0] ? GM_OK : gm_fail_memory(error);
}

void input_fail(Input *input, GmStatus status, const GmError *error)
{
    if (input->failure)
        return;
    GmError named = *error;
    if (status == GM_NO_MEMORY)
        gm_fail(&named, status, "%s: out of memory", input->file->path);
    batch_fail(stage_batch(input->stage), &named);
    input->failure = json_text(named.message);
    input->stage->has_news = true;
}

void stage_free(Stage *stage)
{
    workload_free(&stage->workload);
    for (size_t i = 0; stage->inputs && i < stage->files.count; i++) {
        Input *input = &stage->inputs[i];
        if (input->work && stage->kind->free_work)
            stage->kind->free_work(input->work);
        free(input->work);
        free(input->searches);
        gm_buffer_free(&input->packed.packed);
        json_decref(input->entry);
        json_decref(input->failure);
    }
    if (stage->own)
        stage->kind->free_own(stage->own);
    free(stage->inputs);
    answer_names_free(stage->archive_names);
    input_files_free(&stage->files);
    json_decref(stage->earlier);
    json_decref(stage->entry);
    stamps_close(&stage->stamps);
    journal_close(&stage->journal);
}
