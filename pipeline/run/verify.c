#include "run/verify.h"

#include "os/console.h"
#include "os/display.h"
#include "run/answer_names.h"
#include "run/answers.h"
#include "run/publish.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Real numbers come back from the summary with twelve digits.
static const double TOLERANCE = 1e-9;

typedef struct {
    const StageKind *kind;
    const Site *site;
    Findings *findings;
    Path folder;
    InputFiles inputs;
    json_t *entries; // by name
    Archive *archive;
    char **archive_names;
    double points;
    double most_points;
} Audit;

static void fail(Findings *findings, const GmError *error)
{
    console_error("%s", error->message);
    findings->failed++;
}

static bool agrees(const json_t *fact, const json_t *claim)
{
    if (json_is_real(fact) && json_is_number(claim))
        return fabs(json_real_value(fact) - json_number_value(claim)) < TOLERANCE;
    return json_equal(fact, claim);
}

// Passes an answer, unless the summary's entry for it disagrees with the facts. A fact that the
// entry lacks is only shown, since an older release wrote fewer.
static GmStatus conclude(Audit *audit, const char *path, json_t *facts, const json_t *entry,
                         GmError *error)
{
    GmBuffer line = {0};
    Path shown = path_of("%s", path);
    console_defuse(shown.text);
    gm_buffer_printf(&line, "ok  %s", shown.text);
    GmStatus status = GM_OK;
    const char *field;
    json_t *value;
    json_object_foreach(facts, field, value)
    {
        if (strcmp(field, "most_points") == 0)
            continue;
        const size_t start = line.size + 2;
        gm_buffer_printf(&line, "  %s ", field);
        if (json_is_real(value))
            display_points(&line, json_real_value(value));
        else
            json_append(value, &line);
        const json_t *claim = json_object_get(entry, field);
        if (claim && status == GM_OK && !line.failed && !agrees(value, claim))
            status =
                gm_fail(error, GM_BAD_INPUT, "%s: valid, with %s, but summary.json says otherwise",
                        path, line.data + start);
    }
    if (status == GM_OK)
        status = json_status(gm_buffer_status(&line, error), error);
    if (status == GM_OK) {
        gm_buffer_printf(&audit->findings->lines, "%s\n", gm_buffer_text(&line));
        audit->findings->passed++;
        audit->points += json_number_value(json_object_get(facts, "points"));
    }
    audit->most_points += json_number_value(json_object_get(facts, "most_points"));
    gm_buffer_free(&line);
    return status;
}

static GmStatus check_archived(const Audit *audit, size_t index, const char *path, GmError *error)
{
    GmBuffer text = {0};
    GmStatus status = file_read(path, &text, error);
    if (status == GM_OK)
        status = archive_check(audit->archive, audit->archive_names[index], &text, error);
    gm_buffer_free(&text);
    return status;
}

static GmStatus verify_answer(Audit *audit, size_t index, GmError *error)
{
    const StageKind *kind = audit->kind;
    const InputFile *file = &audit->inputs.files[index];
    const Path path = path_of("%s/%s", audit->folder.text, answer_file_name(file).text);
    const json_t *entry = stage_find_entry(audit->entries, file->name);
    json_t *facts = json_object();
    void *work = calloc(1, kind->work_size);
    GmStatus status = work ? stage_read(kind, file, work, error) : gm_fail_memory(error);
    if (status == GM_OK)
        status = answer_check(kind, work, path.text, facts, error);
    if (status == GM_OK && audit->archive)
        status = check_archived(audit, index, path.text, error);
    if (status == GM_OK && kind->each->audit)
        status = kind->each->audit(audit->site, file, work, entry, facts, error);
    if (status == GM_OK)
        status = conclude(audit, path.text, facts, entry, error);
    if (work && kind->free_work)
        kind->free_work(work);
    free(work);
    json_decref(facts);
    return status;
}

static GmStatus open_archive(Audit *audit, GmError *error)
{
    const char *name = audit->kind->each->archive;
    const Path path = path_of("%s/%s", audit->folder.text, name ? name : "");
    if (!name)
        return GM_OK;
    if (!file_exists(path.text)) {
        console_warning("%s is missing; 'gridmill run' makes it again", path.text);
        return GM_OK;
    }
    GmStatus status =
        answer_names_make(audit->site->answer_name, &audit->inputs, &audit->archive_names, error);
    if (status == GM_OK)
        status = archive_open(path.text, &audit->archive, error);
    if (status == GM_OK && archive_count(audit->archive) > audit->inputs.count)
        status =
            gm_fail(error, GM_BAD_INPUT, "%s: holds more files than there are inputs", path.text);
    return status;
}

static GmStatus find_orphans(const Audit *audit, GmError *error)
{
    Listing outputs;
    const GmStatus status = folder_list(audit->folder.text, &outputs, error);
    for (size_t i = 0; i < outputs.count; i++) {
        Path name;
        if (!answer_name_parse(listing_name(&outputs, i), &name) ||
            input_files_named(&audit->inputs, name.text))
            continue;
        gm_fail(error, GM_BAD_INPUT, "%s/%s: %s has no input to check it against",
                audit->folder.text, listing_name(&outputs, i), audit->inputs.place.text);
        fail(audit->findings, error);
    }
    listing_free(&outputs);
    return status;
}

static GmStatus verify_answers(Audit *audit, GmError *error)
{
    const Options *options = audit->site->options;
    const char *stage = audit->kind->solver.name;
    const InputQuery query = {options->inputs,
                              options->outputs,
                              stage,
                              .alone = audit->site->has_one_reader,
                              .begins_like_input = audit->kind->begins_like_input,
                              .names_stage = audit->site->names_stage};
    GmStatus status = input_files_find(&query, &audit->inputs, error);
    if (status != GM_OK)
        return status;
    audit->entries = stage_index_entries(audit->site->summary, stage);
    if (open_archive(audit, error) != GM_OK)
        fail(audit->findings, error);
    for (size_t i = 0; i < audit->inputs.count; i++)
        if (verify_answer(audit, i, error) != GM_OK)
            fail(audit->findings, error);
    status = find_orphans(audit, error);

    if (audit->archive)
        archive_close(audit->archive);
    answer_names_free(audit->archive_names);
    json_decref(audit->entries);
    input_files_free(&audit->inputs);
    return status;
}

static GmStatus verify_one_answer(Audit *audit, GmError *error)
{
    json_t *facts = json_object();
    GmStatus status = audit->kind->one->check(audit->folder.text, facts, error);
    if (status == GM_OK)
        status = conclude(audit, audit->folder.text, facts,
                          json_object_get(audit->site->summary, audit->kind->solver.name), error);
    json_decref(facts);
    return status;
}

static Path folder_of(const StageKind *kind, const Site *site)
{
    return path_of("%s/%s", site->options->outputs, kind->solver.name);
}

static bool is_output_name(const StageKind *kind, const char *file_name)
{
    Path name;
    if (kind->each)
        return answer_name_parse(file_name, &name) ||
               (kind->each->archive && strcmp(file_name, kind->each->archive) == 0);
    const char *const *file = kind->one->files;
    while (*file && strcmp(*file, file_name) != 0)
        file++;
    return *file != NULL;
}

bool verify_has_outputs(const StageKind *kind, const Site *site)
{
    const json_t *claims = json_object_get(site->summary, kind->solver.name);
    Listing outputs;
    GmError ignored;
    bool has_some = folder_list(folder_of(kind, site).text, &outputs, &ignored) != GM_OK ||
                    json_array_size(claims) + json_object_size(claims) > 0;
    for (size_t i = 0; i < outputs.count && !has_some; i++)
        has_some = is_output_name(kind, listing_name(&outputs, i));
    listing_free(&outputs);
    return has_some;
}

void verify_stage(const StageKind *kind, const Site *site, Findings *findings)
{
    Audit audit = {kind, site, findings, .folder = folder_of(kind, site)};
    GmError error;
    if ((kind->each ? verify_answers : verify_one_answer)(&audit, &error) != GM_OK)
        fail(findings, &error);
    if (audit.most_points > 0) {
        gm_buffer_printf(&findings->lines, "%s: ", kind->solver.name);
        display_points(&findings->lines, audit.points);
        gm_buffer_printf(&findings->lines, " of %.0f points\n", audit.most_points);
    }
}
