#include "cli/commands.h"
#include "engine/progress.h"
#include "os/lock.h"
#include "report/report.h"
#include "store/layout.h"

#include <string.h>

// A live run rewrites its status every second. Where locks cannot tell, this much silence does.
enum { SILENT_SECONDS = 30 };

static const struct {
    const char *state;
    const char *meaning;
} MEANINGS[] = {
    {"running", "a run is at work"},
    {"finished", "the last run ended as planned"},
    {"stopped", "the last run was stopped by a signal; run it again to go on"},
    {"killed", "the last run did not reach its end; run it again to go on"},
    {"failed", "the last run met errors"},
};

static const char *text_of(const json_t *object, const char *field)
{
    const char *text = json_string_value(json_object_get(object, field));
    return text ? text : "";
}

// A killed run cannot correct its status, so the lock has the last word.
static void correct_state(json_t *status, LockState lock)
{
    const json_int_t silence = time(NULL) - json_integer_value(json_object_get(status, "updated"));
    const bool claims_life = strcmp(text_of(status, "state"), "running") == 0;
    if (lock == LOCK_HELD || (lock == LOCK_UNKNOWN && claims_life && silence < SILENT_SECONDS)) {
        json_object_set_new(status, "state", json_string("running"));
        return;
    }
    if (claims_life)
        json_object_set_new(status, "state", json_string("killed"));
    const char *stage;
    json_t *progress;
    json_object_foreach(json_object_get(status, "stages"), stage, progress)
        json_object_del(progress, "seconds_left");
}

static void describe(json_t *status, GmBuffer *text)
{
    const char *state = text_of(status, "state");
    for (size_t i = 0; i < sizeof MEANINGS / sizeof *MEANINGS; i++)
        if (strcmp(state, MEANINGS[i].state) == 0)
            gm_buffer_printf(text, "%s: %s", state, MEANINGS[i].meaning);
    if (strcmp(state, "running") == 0 && json_object_get(status, "pid"))
        gm_buffer_printf(text, " (process %" JSON_INTEGER_FORMAT " on %s)",
                         json_integer_value(json_object_get(status, "pid")),
                         text_of(status, "host"));
    gm_buffer_puts(text, "\n");

    const char *stage;
    json_t *progress;
    json_object_foreach(json_object_get(status, "stages"), stage, progress)
    {
        progress_line(stage, progress, text);
        gm_buffer_puts(text, "\n");
    }
    const json_t *summary = json_object_get(status, "summary");
    if (summary) {
        gm_buffer_puts(text, "\nThe answers, as of the last run that wrote a summary:\n");
        report_table(summary, text);
    }
}

static ExitStatus show_status(const Options *options)
{
    // The lock is looked at before and after: a run that ends meanwhile is not taken for killed,
    // and neither is one that starts.
    const Path lock_path = layout_lock(options->outputs);
    const LockState lock_before = lock_state(lock_path.text);
    json_t *status = json_restore(layout_status(options->outputs).text);
    const LockState lock = lock_before == LOCK_FREE ? lock_state(lock_path.text) : lock_before;
    GmError error;
    if (!status && !file_exists(lock_path.text))
        return command_result(
            gm_fail(&error, GM_BAD_INPUT, "%s: no run has left its status there", options->outputs),
            &error);
    if (!status)
        status =
            json_pack("{s:s, s:I, s:{}}", "state", "running", "updated", (json_int_t)0, "stages");

    correct_state(status, lock);
    json_t *summary = json_restore(layout_summary(options->outputs).text);
    if (summary)
        json_object_set_new(status, "summary", summary);
    GmBuffer text = {0};
    if (options->given & OPTION(JSON)) {
        json_append(status, &text);
        gm_buffer_puts(&text, "\n");
    } else {
        describe(status, &text);
    }
    json_decref(status);
    return command_print(GM_OK, &text, &error);
}

const Command STATUS_COMMAND = {
    .name = "status",
    .operands = "",
    .options = OPTION(OUTPUTS) | OPTION(JSON),
    .summary = "show what is done, open and left",
    .details =
        "Shows how far a live or stopped run has got, without disturbing it. A search is done\n"
        "when nothing better exists, open when it has had its rounds, and else left.",
    .run = show_status,
};
