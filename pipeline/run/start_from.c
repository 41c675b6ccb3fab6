#include "run/start_from.h"

#include "os/memory.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

static bool takes_files(const Stage *stage)
{
    return stage->kind->start_from && !stage->is_blocked;
}

static bool is_for_another_stage(const Stages *stages, const InputFile *file,
                                 NamesStage *names_stage)
{
    Path path = path_of("%s", file->path);
    const char *folder = basename(dirname(path.text));
    for (size_t i = 0; i < stages->count; i++)
        if (takes_files(stages->items[i]) && strcmp(stages->items[i]->name, folder) == 0)
            return false;
    return names_stage(folder);
}

static GmStatus offer(const Stages *stages, const InputFile *file, GmError *error)
{
    GmBuffer reasons = {0};
    GmStatus status = GM_BAD_INPUT;
    for (size_t i = 0; i < stages->count && status == GM_BAD_INPUT; i++) {
        Stage *stage = stages->items[i];
        if (!takes_files(stage))
            continue;
        status = stage->kind->start_from(stage, file, error);
        if (status == GM_BAD_INPUT)
            gm_buffer_printf(&reasons, "%s for %s: %s", reasons.size > 0 ? ";" : "", stage->name,
                             error->message);
    }
    if (status == GM_BAD_INPUT)
        gm_fail(error, status, "cannot start from %s:%s", file->path,
                reasons.size > 0 ? gm_buffer_text(&reasons)
                                 : " no stage of this run takes answers");
    else if (status == GM_NO_MEMORY)
        gm_fail(error, status, "%s: out of memory", file->path);
    gm_buffer_free(&reasons);
    return status;
}

void start_from(const Stages *stages, const char *path, NamesStage *names_stage, bool is_strict)
{
    InputFiles files;
    GmError error;
    const char **answer_files = allocate(stages->count + 1, sizeof *answer_files);
    for (size_t i = 0, count = 0; i < stages->count; i++)
        if (stages->items[i]->kind->one)
            answer_files[count++] = stages->items[i]->kind->one->files[0];
    GmStatus status = input_files_gather(path, answer_files, &files, &error);
    free(answer_files);
    if (status == GM_OK && files.count == 0)
        status = gm_fail(&error, GM_BAD_INPUT, "%s: holds no answer to start from", path);
    if (status != GM_OK && (is_strict || status != GM_BAD_INPUT))
        batch_fail(stages->batch, &error);

    // The folder's own answers may be started from, and must still be replaced by better ones.
    const char *outputs = stages->count > 0 ? stages->items[0]->site->options->outputs : NULL;
    for (const InputFile *file = files.files;
         file < files.files + files.count && !batch_is_interrupted(stages->batch); file++) {
        const char *on_disk = file->archive ? path : file->path;
        if (outputs && !file_is_within(on_disk, outputs))
            file_protect(on_disk);
        if (strcmp(file->path, path) != 0 && is_for_another_stage(stages, file, names_stage))
            continue;
        status = offer(stages, file, &error);
        if (status != GM_OK && (is_strict || status != GM_BAD_INPUT))
            batch_fail(stages->batch, &error);
    }
    input_files_free(&files);
}
