#include "run/bundle.h"

#include "run/publish.h"

#include <stdlib.h>

// The key of the names and answers that belong in the zip, and their number.
static Key source_of(const Stage *stage, size_t *count)
{
    Key source = {0};
    *count = 0;
    for (size_t i = 0; i < stage->files.count; i++) {
        if (stage->inputs[i].answer != ANSWER_VALID)
            continue;
        const Key name = key_of_text(stage->archive_names[i]);
        source = key_join(source, key_join(name, stage->inputs[i].answer_key));
        ++*count;
    }
    return source;
}

bool bundle_is_behind(Stage *stage)
{
    const char *archive = stage->kind->each ? stage->kind->each->archive : NULL;
    if (!archive)
        return false;
    size_t count;
    const Key source = source_of(stage, &count);
    return count > 0 ? !publish_is_current(stage, archive, source)
                     : file_exists(stage_path(stage, archive).text);
}

static bool is_packed(const Input *input)
{
    return input->packed.packed.size > 0 && key_equal(input->packed_key, input->answer_key);
}

GmStatus bundle_compress(Input *input, GmError *error)
{
    if (input->answer != ANSWER_VALID || is_packed(input))
        return GM_OK;
    const Path path = stage_path(input->stage, answer_file_name(input->file).text);
    GmBuffer text = {0};
    gm_buffer_free(&input->packed.packed);
    GmStatus status = file_read(path.text, &text, error);
    if (status == GM_OK) {
        input->packed_key = key_of_buffer(&text);
        archive_compress(&input->packed, &text);
        status = gm_buffer_status(&input->packed.packed, error);
    }
    if (status != GM_OK)
        gm_buffer_free(&input->packed.packed);
    gm_buffer_free(&text);
    return status;
}

static bool has_failures(const Stage *stage)
{
    for (size_t i = 0; i < stage->files.count; i++)
        if (stage->inputs[i].failure)
            return true;
    return false;
}

GmStatus bundle_pack(Stage *stage, GmError *error)
{
    const char *archive = stage->kind->each->archive;
    size_t count;
    const Key source = source_of(stage, &count);
    if (count == 0)
        return has_failures(stage)
                   ? GM_OK
                   : publish_retire(stage, archive, "no input has an answer now", error);

    ArchiveEntry *entries = calloc(count, sizeof *entries);
    if (!entries)
        return gm_fail_memory(error);
    size_t ready = 0;
    for (size_t i = 0; i < stage->files.count; i++) {
        if (stage->inputs[i].answer == ANSWER_VALID && is_packed(&stage->inputs[i])) {
            entries[ready] = stage->inputs[i].packed;
            entries[ready++].name = stage->archive_names[i];
        }
    }
    GmStatus status = GM_OK;
    if (ready == count) {
        GmBuffer zip = {0};
        archive_pack(entries, count, &zip);
        status = publish_derived(stage, archive, source, &zip, error);
        gm_buffer_free(&zip);
    }
    free(entries);
    return status;
}
