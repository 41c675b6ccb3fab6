#include "run/summary.h"

#include <string.h>

// One of the summary's lists, made anew without this stage's items.
static json_t *list_without(const Stage *stage, json_t *summary, const char *field)
{
    json_t *list = json_array();
    size_t position;
    json_t *item;
    json_array_foreach(json_object_get(summary, field), position, item)
    {
        const char *owner = json_string_value(json_object_get(item, "stage"));
        if (owner && strcmp(owner, stage->name) != 0)
            json_array_append(list, item);
    }
    json_object_set_new(summary, field, list);
    return json_object_get(summary, field);
}

static json_t *left_item(const Stage *stage, const char *name, size_t left, size_t total)
{
    return json_pack("{s:s, s:o, s:I, s:I}", "stage", stage->name, "name", json_text(name), "left",
                     (json_int_t)left, "total", (json_int_t)total);
}

static void update_entries(json_t *summary, const Stage *stage)
{
    if (stage->kind->one) {
        if (stage->entry)
            json_object_set(summary, stage->name, stage->entry);
        return;
    }
    if (!stage_has_work(stage) && json_object_get(summary, stage->name))
        return;
    json_t *entries = json_array();
    for (size_t i = 0; i < stage->files.count; i++)
        if (stage->inputs[i].entry)
            json_array_append(entries, stage->inputs[i].entry);
    json_object_set_new(summary, stage->name, entries);

    if (stage->kind->each->archive && stage->site->answer_name)
        json_object_set_new(summary, "answer_name", json_text(stage->site->answer_name));
    else if (stage->kind->each->archive)
        json_object_del(summary, "answer_name");
}

void summary_update(json_t *summary, const Stage *stage)
{
    const SearchContext *context = &stage->workload.context;
    const bool depends_on_settings =
        stage_has_work(stage) && context->kind->scoring != GM_NO_SCORES;
    if (depends_on_settings || !json_object_get(summary, "seed"))
        settings_describe(&context->settings, summary);
    update_entries(summary, stage);

    json_t *left = list_without(stage, summary, "left");
    json_t *errors = list_without(stage, summary, "errors");
    if (stage->left > 0)
        json_array_append_new(left, left_item(stage, "best", stage->left, stage->workload.count));
    for (const Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        if (input->left > 0)
            json_array_append_new(
                left, left_item(stage, input->file->name, input->left, input->search_count));
        if (input->failure)
            json_array_append_new(errors, json_pack("{s:s, s:o, s:O}", "stage", stage->name, "name",
                                                    json_text(input->file->name), "message",
                                                    input->failure));
    }
}

const char *summary_answer_name(const json_t *summary)
{
    return json_string_value(json_object_get(summary, "answer_name"));
}
