#include "cli/overview.h"

#include "cli/catalog.h"
#include "os/console.h"
#include "report/report.h"
#include "run/summary.h"
#include "store/layout.h"

#include <gridmill/version.h>

#include <string.h>

// `mark` stands in every such file that any release has written.
static GmStatus spare_unless_marked(const char *outputs, const char *path, const char *mark,
                                    GmError *error)
{
    GmBuffer text = {0};
    GmStatus status = file_exists(path) ? file_read(path, &text, error) : GM_OK;
    if (status == GM_OK && text.size > 0 && !strstr(text.data, mark)) {
        const Path copy = path_unused(path_of("%s/retired/%s", outputs, path_name(path)).text);
        status = file_copy(path, copy.text, error);
        if (status == GM_OK)
            console_note("copied %s to %s: gridmill did not write it, and will replace it", path,
                         copy.text);
    }
    gm_buffer_free(&text);
    return status;
}

GmStatus overview_spare_foreign(const Site *site, GmError *error)
{
    const char *outputs = site->options->outputs;
    const GmStatus status =
        spare_unless_marked(outputs, layout_summary(outputs).text, "\"left\": [", error);
    return status == GM_OK ? spare_unless_marked(outputs, layout_report(outputs).text,
                                                 "<title>gridmill report", error)
                           : status;
}

json_t *overview_summary(const Site *site, const Stage *stages, size_t count)
{
    json_t *summary = site->summary ? json_copy((json_t *)site->summary) : json_object();
    json_object_set_new(summary, "version", json_string(GM_VERSION));
    json_object_set_new(summary, "running", json_false());
    for (size_t i = 0; i < count; i++)
        summary_update(summary, &stages[i]);
    return summary;
}

typedef struct {
    const char *outputs;
    bool lacked_memory;
} Folder;

static bool read_output(void *context, const char *name, GmBuffer *content)
{
    Folder *folder = context;
    GmError ignored;
    const GmStatus status =
        file_read(path_of("%s/%s", folder->outputs, name).text, content, &ignored);
    folder->lacked_memory |= status == GM_NO_MEMORY;
    return status == GM_OK;
}

GmStatus overview_write(const char *outputs, const json_t *summary, GmError *error)
{
    GmStatus status = json_save(layout_summary(outputs).text, summary, FILE_DURABLE, error);
    if (status != GM_OK)
        return status;
    const View *storage[MOST_PUZZLES];
    Folder folder = {.outputs = outputs};
    GmBuffer html = {0};
    status = report_html(summary, catalog_views(storage), &(ReportFiles){read_output, &folder},
                         &html, error);
    html.failed |= folder.lacked_memory;
    status = json_status(status, error);
    if (status == GM_OK)
        status = file_replace(layout_report(outputs).text, &html, FILE_DURABLE, error);
    gm_buffer_free(&html);
    return status;
}
