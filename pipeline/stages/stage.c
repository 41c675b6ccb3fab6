#include "stages/stage.h"

#include "os/console.h"
#include "stages/answers.h"
#include "stages/bundle.h"
#include "stages/kinds.h"

#include <stdlib.h>
#include <string.h>

// Reading and splitting take about this many bytes for each byte of the file.
enum { LOAD_BYTES_PER_BYTE = 32 };

const StageKind *const STAGE_KINDS[] = {&AZUL_STAGE, &SOKOBAN_STAGE, &CHECKERS_STAGE};

GmStatus stage_open(Stage *stage, const StageKind *kind, const Site *site, bool from_nothing,
                    GmError *error)
{
    *stage = (Stage){.kind = kind, .name = kind->puzzle->name, .site = site, .left = json_array()};
    const Path folder = path_of("%s/%s", site->inputs, stage->name);
    if (!(kind->begin && from_nothing)) {
        const InputQuery query = {site->inputs, site->outputs, .stage = stage->name};
        const GmStatus status = input_files_find(&query, &stage->files, error);
        if (status != GM_OK)
            return status;
    }
    if (!stage_has_work(stage) && kind->maker)
        console_note("%s: no inputs in %s; to make some, run: %s %s", stage->name, folder.text,
                     kind->maker, folder.text);
    else if (!stage_has_work(stage))
        console_note("%s: no inputs in %s", stage->name, folder.text);
    stage->inputs = calloc(stage->files.count + 1, sizeof *stage->inputs);
    return stage->inputs ? GM_OK : gm_fail_memory(error);
}

bool stage_has_work(const Stage *stage)
{
    return stage->files.count > 0 || stage->kind->begin;
}

GmStatus stage_read(const StageKind *kind, const InputFile *file, void *work, GmError *error)
{
    if (file->rival)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s and %s would both be called \"%s\" in the outputs; rename or remove one",
                       file->path, file->rival, file->name);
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
    input->searches[0] = campaign_need(&input->stage->campaign, subject, &input->deliver);
    input->search_count = 1;
    return input->searches[0] ? GM_OK : gm_fail_memory(error);
}

static void fail_input(Input *input, GmStatus status, GmError *error)
{
    if (status == GM_NO_MEMORY)
        gm_fail(error, status, "%s: out of memory", input->file->path);
    batch_fail(input->stage->campaign.batch, error);
    input->failure = json_text(error->message);
}

static void load(void *context)
{
    Input *input = context;
    Stage *stage = input->stage;
    GmError error;
    input->work = calloc(1, stage->kind->work_size);
    GmStatus status =
        input->work ? stage_read(stage->kind, input->file, input->work, &error) : GM_NO_MEMORY;
    if (status == GM_OK)
        status = stage->kind->need(input, &error);
    if (status != GM_OK)
        fail_input(input, status, &error);

    Scheduler *scheduler = &stage->campaign.batch->scheduler;
    scheduler_release(scheduler, &stage->campaign.share_out);
    scheduler_release(scheduler, &input->deliver);
}

static void deliver(void *context)
{
    Input *input = context;
    Stage *stage = input->stage;
    if (!input->failure && stage->kind->deliver) {
        for (size_t i = 0; i < input->search_count; i++)
            input->left += !search_is_usable(input->searches[i]);
        GmError error;
        GmStatus status = answer_restore(input, &error);
        if (status == GM_OK)
            status = input->left > 0 ? answer_carry_over(input, &error)
                                     : stage->kind->deliver(input, &error);
        if (status != GM_OK)
            fail_input(input, status, &error);
    }
    scheduler_release(&stage->campaign.batch->scheduler, &stage->finish);
}

static GmStatus gather_answers(Stage *stage, GmError *error)
{
    stage->entry = json_array();
    for (const Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        if (input->entry)
            json_array_append(stage->entry, input->entry);
        if (input->left > 0)
            stage_note_left(stage, input->file->name, input->left, input->search_count);
    }
    const GmStatus status = answers_retire_orphans(stage, error);
    return status == GM_OK && stage->kind->archive ? bundle_start(stage, error) : status;
}

static void finish(void *context)
{
    Stage *stage = context;
    GmError error;
    if ((stage->kind->finish ? stage->kind->finish : gather_answers)(stage, &error) != GM_OK)
        batch_fail(stage->campaign.batch, &error);
}

static void start_input(Stage *stage, size_t index)
{
    Input *input = &stage->inputs[index];
    const InputFile *file = &stage->files.files[index];
    const uint32_t lane = stage->campaign.lane;
    *input = (Input){
        .stage = stage,
        .file = file,
        .load = {.run = load, .context = input, .label = "load", .lane = lane},
        .deliver = {.run = deliver, .context = input, .label = "deliver", .lane = lane},
    };
    input->load.size.bytes = file->size * LOAD_BYTES_PER_BYTE;

    Scheduler *scheduler = &stage->campaign.batch->scheduler;
    scheduler_prepare(scheduler, &input->deliver);
    scheduler_hold(&stage->campaign.share_out);
    scheduler_hold(&stage->finish);
    scheduler_submit(scheduler, &input->load);
}

void stage_start(Stage *stage, Batch *batch, Journal *journal, const Settings *settings,
                 uint32_t lane)
{
    stage->has_started = true;
    campaign_init(&stage->campaign, batch, stage->kind->puzzle, journal, settings, lane);
    stage->finish = (Task){.run = finish, .context = stage, .label = "finish", .lane = lane};
    scheduler_prepare(&batch->scheduler, &stage->finish);

    GmError error;
    const bool has_begun = !stage->kind->begin || stage->kind->begin(stage, &error) == GM_OK;
    if (!has_begun)
        batch_halt(batch, &error);
    for (size_t i = 0; has_begun && i < stage->files.count; i++)
        start_input(stage, i);
    scheduler_release(&batch->scheduler, &stage->campaign.share_out);
    if (has_begun)
        scheduler_release(&batch->scheduler, &stage->finish);
}

void stage_note_left(Stage *stage, const char *name, size_t left, size_t total)
{
    json_array_append_new(stage->left, json_pack("{s:s, s:o, s:I, s:I}", "stage", stage->name,
                                                 "name", json_text(name), "left", (json_int_t)left,
                                                 "total", (json_int_t)total));
}

// One of the summary's lists, made if need be, without this stage's items.
static json_t *list_without(const Stage *stage, json_t *summary, const char *field)
{
    if (!json_is_array(json_object_get(summary, field)))
        json_object_set_new(summary, field, json_array());
    json_t *list = json_object_get(summary, field);
    for (size_t i = json_array_size(list); i-- > 0;) {
        const char *owner = json_string_value(json_object_get(json_array_get(list, i), "stage"));
        if (!owner || strcmp(owner, stage->name) == 0)
            json_array_remove(list, i);
    }
    return list;
}

void stage_summarise(const Stage *stage, json_t *summary)
{
    if (stage->entry)
        json_object_set(summary, stage->name, stage->entry);
    else if (stage->kind->deliver && !json_object_get(summary, stage->name))
        json_object_set_new(summary, stage->name, json_array());

    json_array_extend(list_without(stage, summary, "left"), stage->left);
    json_t *errors = list_without(stage, summary, "errors");
    for (const Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++)
        if (input->failure)
            json_array_append_new(errors, json_pack("{s:s, s:o, s:O}", "stage", stage->name, "name",
                                                    json_text(input->file->name), "message",
                                                    input->failure));
}

void stage_free(Stage *stage)
{
    if (stage->has_started)
        campaign_free(&stage->campaign);
    for (size_t i = 0; stage->inputs && i < stage->files.count; i++) {
        Input *input = &stage->inputs[i];
        if (input->work && stage->kind->free_work)
            stage->kind->free_work(input->work);
        free(input->work);
        free(input->searches);
        json_decref(input->entry);
        json_decref(input->failure);
    }
    if (stage->own)
        stage->kind->free_own(stage->own);
    free(stage->inputs);
    input_files_free(&stage->files);
    json_decref(stage->entry);
    json_decref(stage->left);
}
