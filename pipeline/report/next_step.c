// The last lines of a run: what to run for more, and which file to upload.
#include "report/report.h"

#include "os/display.h"
#include "os/files.h"
#include "report/entries.h"
#include "report/fields.h"
#include "report/flow.h"

#include <inttypes.h>
#include <string.h>

// Right after any run, since a time limit starts anew and adds rounds to those there are.
static const char MORE_TIME[] = "--time-limit 10m";

static bool can_gain(const json_t *summary, const View *view)
{
    const Entries entries = entries_of(summary, view);
    for (size_t i = 0; i < entries.count; i++) {
        const json_t *entry = stage_entry(entries.stage, i);
        if (entry_is_open(view, entry) && !entry_has_full_points(view, entry))
            return true;
    }
    return false;
}

static void put_option(Flow *flow, const char *option, const char *value, const char *usual)
{
    if (!*value || strcmp(value, usual) == 0)
        return;
    flow_place(flow);
    gm_buffer_printf(&flow->piece, "%s ", option);
    display_word(&flow->piece, value);
}

static void put_command(const json_t *summary, Views views, const char *outputs, GmBuffer *text)
{
    Flow flow = {text, " ", " \\", .line_start = "    "};
    gm_buffer_puts(&flow.piece, "  gridmill run");
    for (size_t i = 0; i < views.count; i++)
        if (can_gain(summary, views.items[i]))
            gm_buffer_printf(&flow.piece, " %s", views.items[i]->key);

    char seed[sizeof "18446744073709551615"] = "";
    const json_t *given = json_object_get(summary, "seed");
    if (json_is_integer(given))
        snprintf(seed, sizeof seed, "%" PRIu64, (uint64_t)json_integer_value(given));
    put_option(&flow, "--outputs", outputs, "outputs");
    put_option(&flow, "--seed", seed, "1");
    flow_place(&flow);
    gm_buffer_puts(&flow.piece, MORE_TIME);
    flow_end(&flow);
}

static void put_more(const json_t *summary, Views views, const char *outputs, GmBuffer *text)
{
    bool any = false;
    for (size_t i = 0; i < views.count; i++)
        any = any || can_gain(summary, views.items[i]);
    if (any) {
        gm_buffer_puts(text, "To search for more:\n");
        put_command(summary, views, outputs, text);
    }
}

static void put_upload(const json_t *summary, const View *view, const char *outputs, GmBuffer *text)
{
    const Entries entries = entries_of(summary, view);
    if (!view->upload || entries.count == 0)
        return;
    const Path path = path_of("%s/%s", outputs, view->upload);
    if (!file_exists(path.text))
        return;
    Flow flow = {text, " ", "", .line_start = "  "};
    gm_buffer_printf(&flow.piece, "Upload for %s:", view->title);
    flow_place(&flow);
    display_word(&flow.piece, path.text);
    const size_t missing = stage_missing(summary, view->key);
    if (missing > 0 && json_is_array(entries.stage)) {
        flow_place(&flow);
        gm_buffer_puts(&flow.piece, "(it lacks ");
        show_amount(&flow.piece, (double)missing, "answer");
        gm_buffer_puts(&flow.piece, ")");
    }
    flow_end(&flow);
}

void report_next_step(const json_t *summary, Views views, const char *outputs, GmBuffer *text)
{
    GmBuffer lines = {0};
    put_more(summary, views, outputs, &lines);
    for (size_t i = 0; i < views.count; i++)
        put_upload(summary, views.items[i], outputs, &lines);
    if (lines.size > 0)
        gm_buffer_printf(text, "\n%s", lines.data);
    text->failed |= lines.failed;
    gm_buffer_free(&lines);
}
