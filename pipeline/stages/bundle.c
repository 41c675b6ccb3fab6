#include "stages/bundle.h"

#include "os/archive.h"
#include "stages/answers.h"
#include "store/stamps.h"

#include <stdlib.h>

typedef struct Bundle Bundle;

typedef struct {
    Task task;
    Bundle *bundle;
    const Input *input;
    ArchiveEntry *entry;
    char name[NAME_MAX + sizeof ANSWER_SUFFIX];
} Part;

// Its last task, `pack`, frees it.
struct Bundle {
    Stage *stage;
    Path name; // under the outputs
    Key source;
    Task pack;
    atomic_bool failed;
    size_t count;
    ArchiveEntry *entries;
    Part parts[];
};

static void compress_part(void *context)
{
    Part *part = context;
    Bundle *bundle = part->bundle;
    const Stage *stage = bundle->stage;
    GmBuffer text = {0};
    GmError error;
    const Path path = answer_path(stage->site, stage->name, part->input->file->name);
    if (file_read(path.text, &text, &error) == GM_OK) {
        archive_compress(part->entry, &text);
    } else {
        batch_fail(stage->campaign.batch, &error);
        bundle->failed = true;
    }
    gm_buffer_free(&text);
    scheduler_release(&stage->campaign.batch->scheduler, &bundle->pack);
}

static void pack(void *context)
{
    Bundle *bundle = context;
    const Stage *stage = bundle->stage;
    GmBuffer zip = {0};
    GmError error;
    archive_pack(bundle->entries, bundle->count, &zip);
    if (!bundle->failed && derived_write(stage->site->outputs, bundle->name.text, bundle->source,
                                         &zip, &error) != GM_OK)
        batch_fail(stage->campaign.batch, &error);
    gm_buffer_free(&zip);
    for (size_t i = 0; i < bundle->count; i++)
        gm_buffer_free(&bundle->entries[i].packed);
    free(bundle->entries);
    free(bundle);
}

static void add_part(Bundle *bundle, const Input *input)
{
    Part *part = &bundle->parts[bundle->count];
    *part = (Part){
        .task = {.run = compress_part,
                 .context = part,
                 .label = "compress",
                 .lane = bundle->pack.lane,
                 .size = input->deliver.size},
        .bundle = bundle,
        .input = input,
        .entry = &bundle->entries[bundle->count++],
    };
    snprintf(part->name, sizeof part->name, "%s" ANSWER_SUFFIX, input->file->name);
    part->entry->name = part->name;
    scheduler_hold(&bundle->pack);
    scheduler_submit(&bundle->stage->campaign.batch->scheduler, &part->task);
}

GmStatus bundle_start(Stage *stage, GmError *error)
{
    const Input *const end = stage->inputs + stage->files.count;
    const Path name = path_of("%s/%s", stage->name, stage->kind->archive);
    Key source = {0};
    size_t count = 0;
    for (const Input *input = stage->inputs; input < end; input++) {
        if (!input->entry)
            continue;
        source =
            key_join(source, key_join(key_of_text(input->file->name), answer_key(input->entry)));
        count++;
    }
    if (count == 0 && file_exists(path_of("%s/%s", stage->site->outputs, name.text).text))
        return answer_retire(stage, stage->kind->archive, "no input has an answer now", error);
    if (count == 0 || derived_is_current(stage->site->outputs, name.text, source))
        return GM_OK;

    Bundle *bundle = malloc(sizeof *bundle + count * sizeof(Part));
    ArchiveEntry *entries = calloc(count, sizeof *entries);
    if (!bundle || !entries) {
        free(bundle);
        free(entries);
        return gm_fail_memory(error);
    }
    *bundle = (Bundle){
        .stage = stage,
        .name = name,
        .source = source,
        .pack = {.run = pack, .context = bundle, .label = "pack", .lane = stage->campaign.lane},
        .entries = entries,
    };
    Scheduler *scheduler = &stage->campaign.batch->scheduler;
    scheduler_prepare(scheduler, &bundle->pack);
    for (const Input *input = stage->inputs; input < end; input++)
        if (input->entry)
            add_part(bundle, input);
    scheduler_release(scheduler, &bundle->pack);
    return GM_OK;
}
