// Answers from elsewhere, for the searches to build on.
#include "run/run.h"

#include "store/layout.h"

#include <string.h>

static bool takes_files(const Stage *stage)
{
    return stage->puzzle->start_from && stage->answer_count > 0 &&
           (!stage->puzzle->files || stage->answers->is_loaded);
}

// So that a whole output folder will do.
static bool is_for_another_stage(const Run *run, const InputFile *file)
{
    const Path above = path_folder(file->path);
    const char *folder = path_name(above.text);
    for (const Stage *stage = run->stages; stage < run->stages + run->stage_count; stage++)
        if (takes_files(stage) && strcmp(stage->puzzle->name, folder) == 0)
            return false;
    return run->names_stage(folder);
}

static GmStatus offer(Run *run, const InputFile *file, GmError *error)
{
    GmBuffer reasons = {0};
    GmStatus status = GM_BAD_INPUT;
    for (size_t i = 0; i < run->stage_count && status == GM_BAD_INPUT; i++) {
        Stage *stage = &run->stages[i];
        if (!takes_files(stage))
            continue;
        status = stage->puzzle->start_from(stage, file, error);
        if (status == GM_BAD_INPUT)
            gm_buffer_printf(&reasons, "%s for %s: %s", reasons.size > 0 ? ";" : "",
                             stage->puzzle->name, error->message);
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

// A file that no stage can use is a failure if `is_strict`.
static void offer_all(Run *run, const char *path, bool is_strict)
{
    const char *answer_files[MOST_PUZZLES + 1] = {0};
    for (size_t i = 0, count = 0; i < run->stage_count; i++)
        if (run->stages[i].puzzle->files)
            answer_files[count++] = run->stages[i].puzzle->files[0];
    InputFiles files;
    GmError error;
    GmStatus status = input_files_gather(path, answer_files, &files, &error);
    if (status == GM_OK && files.count == 0)
        status = gm_fail(&error, GM_BAD_INPUT, "%s: holds no answer to start from", path);
    if (status != GM_OK && (is_strict || status != GM_BAD_INPUT))
        engine_fail(&run->engine, &error);

    for (size_t i = 0; i < files.count && !engine_is_interrupted(&run->engine); i++) {
        const InputFile *file = &files.files[i];
        // The folder's own answers may be started from, and must still be replaced by better ones.
        const char *on_disk = file->archive ? path : file->path;
        if (!file_is_within(on_disk, run->options->outputs))
            file_protect(on_disk);
        if (strcmp(file->path, path) != 0 && is_for_another_stage(run, file))
            continue;
        status = offer(run, file, &error);
        if (status != GM_OK && (is_strict || status != GM_BAD_INPUT))
            engine_fail(&run->engine, &error);
    }
    input_files_free(&files);
}

void start_from(Run *run)
{
    const Options *options = run->options;
    for (size_t i = 0; i < options->start_from_count; i++)
        offer_all(run, options->start_from[i], true);
    for (size_t i = 0; options->given & OPTION(POOL) && i < options->operand_count; i++)
        if (file_is_folder(layout_path(options->operands[i], "state").text))
            offer_all(run, options->operands[i], false);
}
