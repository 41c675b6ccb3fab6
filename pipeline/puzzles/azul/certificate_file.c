#include "puzzles/azul/certificate_file.h"

#include "os/console.h"
#include "puzzles/azul/board.h"
#include "puzzles/azul/certificate_check.h"
#include "run/publish.h"

#include <inttypes.h>
#include <string.h>

#define SUFFIX ".cert.gz"

static Path name_in_stage(const InputFile *file)
{
    return path_of(CERTIFICATE_FOLDER "/%s" SUFFIX, file->name);
}

static Path name_in_outputs(const InputFile *file)
{
    return path_of("azul/%s", name_in_stage(file).text);
}

static bool is_interrupted(void *batch)
{
    return batch_is_interrupted(batch);
}

GmStop certificate_stop(const Stage *stage)
{
    return (GmStop){is_interrupted, stage_batch(stage)};
}

static Key key_of_verdict(const Input *input, int64_t bound)
{
    return key_join(input->content, key_of(&bound, sizeof bound));
}

static void note_bound(Input *input, int64_t bound)
{
    AzulWork *work = input->work;
    work->is_certified = true;
    work->certified_bound = bound;
}

static GmStatus note_source(Input *input, Key source, GmError *error)
{
    Key bytes;
    const GmStatus status =
        key_of_file(stage_path(input->stage, name_in_stage(input->file).text).text, &bytes, error);
    return status == GM_OK
               ? stamps_note_source(&input->stage->stamps, name_in_outputs(input->file).text, bytes,
                                    source, error)
               : status;
}

GmStatus certificate_survey(Input *input, GmError *error)
{
    Stage *stage = input->stage;
    const Path name = name_in_stage(input->file);
    const Path path = stage_path(stage, name.text);
    if (!file_exists(path.text))
        return GM_OK;
    int64_t bound = json_integer_value(
        json_object_get(stage_find_entry(stage->earlier, input->file->name), "certified_bound"));
    if (publish_is_current(stage, name.text, key_of_verdict(input, bound))) {
        note_bound(input, bound);
        return GM_OK;
    }

    const GmStop stop = certificate_stop(stage);
    GmError cause;
    const GmStatus verdict =
        certificate_check_file(&((AzulWork *)input->work)->board, path.text, &stop, &bound, &cause);
    if (verdict == GM_BAD_INPUT)
        return publish_retire(stage, name.text, strrchr(cause.message, ':') + 2, error);
    if (verdict == GM_OK) {
        note_bound(input, bound);
        return note_source(input, key_of_verdict(input, bound), error);
    }
    // Nothing vouches for it, but the answer need not suffer.
    if (verdict != GM_STOPPED)
        console_warning("%s; %s does not count until it is checked", cause.message, path.text);
    return GM_OK;
}

GmStatus certificates_retire_orphans(Stage *stage, GmError *error)
{
    Listing listing;
    GmStatus status = folder_list(stage_path(stage, CERTIFICATE_FOLDER).text, &listing, error);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++) {
        const char *name = listing_name(&listing, i);
        const int stem = (int)strlen(name) - (int)strlen(SUFFIX);
        if (stem > 0 && strcmp(name + stem, SUFFIX) == 0 &&
            !input_files_named(&stage->files, path_of("%.*s", stem, name).text))
            status = publish_retire(stage, path_of(CERTIFICATE_FOLDER "/%s", name).text,
                                    "its input is gone", error);
    }
    listing_free(&listing);
    return status;
}

bool certificate_is_made_from(const Input *input, Key source)
{
    return ((const AzulWork *)input->work)->is_certified &&
           publish_is_current(input->stage, name_in_stage(input->file).text, source);
}

GmStatus certificate_publish(Input *input, const GmBuffer *certificate, Key source, GmError *error)
{
    const AzulWork *work = input->work;
    const Path name = name_in_stage(input->file);
    const Path label = path_of("a fault in gridmill: its new %s", name.text);
    const GmStop stop = certificate_stop(input->stage);
    int64_t bound = 0;
    GmStatus status =
        certificate_check(&work->board, certificate, label.text, &stop, &bound, error);
    if (status == GM_OK && (!work->is_certified || bound < work->certified_bound)) {
        status = publish_derived(input->stage, name.text, key_of_verdict(input, bound), certificate,
                                 error);
        if (status == GM_OK)
            note_bound(input, bound);
    }
    return status == GM_OK ? note_source(input, source, error) : status;
}

void certificate_describe(const Input *input, json_t *facts)
{
    const AzulWork *work = input->work;
    if (!work->is_certified)
        return;
    json_object_set_new(facts, "certified_bound", json_integer(work->certified_bound));
    json_object_set_new(facts, "certificate", json_text(name_in_outputs(input->file).text));
}

GmStatus certificate_audit(const Site *site, const InputFile *file, const GmAzulBoard *board,
                           const json_t *entry, json_t *facts, GmError *error)
{
    const Path path = path_of("%s/%s", site->options->outputs, name_in_outputs(file).text);
    const bool must_reach_bound = site->options->given & OPTION(BOUNDS);
    if (!file_exists(path.text))
        return must_reach_bound || json_object_get(entry, "certified_bound")
                   ? gm_fail(error, GM_BAD_INPUT,
                             "%s: this certificate is missing; 'gridmill certify' makes it",
                             path.text)
                   : GM_OK;
    int64_t bound = 0;
    const GmStatus status = certificate_check_file(board, path.text, NULL, &bound, error);
    if (status != GM_OK)
        return status;
    json_object_set_new(facts, "certified_bound", json_integer(bound));
    const json_t *stated = json_object_get(entry, "bound");
    if (must_reach_bound && stated && json_integer_value(stated) < bound)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: proves a bound of %" PRId64 ", but summary.json states %" PRId64
                       "; 'gridmill certify' brings it up to date",
                       path.text, bound, (int64_t)json_integer_value(stated));
    return GM_OK;
}
