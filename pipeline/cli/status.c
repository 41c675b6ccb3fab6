#include "cli/catalog.h"
#include "cli/commands.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/display.h"
#include "os/json.h"
#include "os/lock.h"
#include "report/fields.h"
#include "report/progress.h"
#include "report/report.h"
#include "store/layout.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // A live run rewrites its status every second. Where locks cannot tell, this much silence does.
    SILENT_SECONDS = 30,
    LOOK_NANOSECONDS = 500 * 1000 * 1000, // between two looks of --watch
    LOG_SECONDS = 10,                     // between two entries that it writes to a pipe
};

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

// What is known of an output folder.
typedef struct {
    const char *outputs;
    json_t *status;
    json_t *summary;
    struct stat summary_file; // it may be megabytes, so it is read again only when it is new
} Sight;

static bool is_running(const json_t *status)
{
    return strcmp(field_text(status, "state"), "running") == 0;
}

// A killed run cannot correct its status, so the lock has the last word where it can be trusted.
static bool is_alive(const json_t *status, const char *path, LockState lock)
{
    if (lock == LOCK_HELD)
        return true;
    if (!is_running(status))
        return false;
    if (lock == LOCK_UNKNOWN &&
        (double)time(NULL) - field_number(status, "updated") < SILENT_SECONDS)
        return true;
    char who[GM_ERROR_SIZE];
    return lock_is_held_elsewhere(path, who, sizeof who);
}

static void correct_state(json_t *status, bool alive)
{
    const char *stage;
    json_t *progress;
    json_object_foreach(alive ? NULL : json_object_get(status, "stages"), stage, progress)
    {
        json_object_del(progress, "seconds_left");
    }
    if (alive != is_running(status))
        json_object_set_new(status, "state", json_string(alive ? "running" : "killed"));
}

static void look_at_summary(Sight *sight)
{
    const Path path = layout_summary(sight->outputs);
    const struct stat before = sight->summary_file;
    if (sight->summary && stat(path.text, &sight->summary_file) == 0 &&
        sight->summary_file.st_ino == before.st_ino &&
        sight->summary_file.st_mtim.tv_sec == before.st_mtim.tv_sec &&
        sight->summary_file.st_mtim.tv_nsec == before.st_mtim.tv_nsec)
        return;
    json_decref(sight->summary);
    sight->summary = json_restore(path.text);
}

static GmStatus look(Sight *sight, GmError *error)
{
    // The lock is looked at before and after: a run that ends meanwhile is not taken for killed,
    // and neither is one that starts.
    const Path lock_path = layout_lock(sight->outputs);
    const Path path = layout_status(sight->outputs);
    const LockState lock_before = lock_state(lock_path.text);
    json_decref(sight->status);
    sight->status = json_restore(path.text);
    const LockState lock = lock_before == LOCK_FREE ? lock_state(lock_path.text) : lock_before;
    if (json_check(error) != GM_OK)
        return GM_NO_MEMORY;
    if (!sight->status && !file_exists(lock_path.text))
        return gm_fail(error, GM_BAD_INPUT, "%s: no run has left its status there", sight->outputs);
    if (!sight->status)
        sight->status =
            json_pack("{s:s, s:I, s:{}}", "state", "running", "updated", (json_int_t)0, "stages");

    correct_state(sight->status, is_alive(sight->status, path.text, lock));
    look_at_summary(sight);
    if (sight->summary)
        json_object_set(sight->status, "summary", sight->summary);
    return json_check(error);
}

static void describe_state(const json_t *status, GmBuffer *text)
{
    const char *state = field_text(status, "state");
    for (size_t i = 0; i < sizeof MEANINGS / sizeof *MEANINGS; i++)
        if (strcmp(state, MEANINGS[i].state) == 0)
            gm_buffer_printf(text, "%s: %s", state, MEANINGS[i].meaning);
    if (is_running(status) && field_number(status, "pid") > 0) {
        gm_buffer_printf(text, " (process %.0f on ", field_number(status, "pid"));
        display_text(text, field_text(status, "host"));
        gm_buffer_puts(text, ")");
    }
    gm_buffer_puts(text, "\n");
}

static void describe(const Sight *sight, GmBuffer *text)
{
    const bool running = is_running(sight->status);
    describe_state(sight->status, text);
    const char *stage;
    json_t *progress;
    json_object_foreach(json_object_get(sight->status, "stages"), stage, progress)
    {
        if (!running) { // they tell of a moment that is past
            json_object_del(progress, "inputs");
            json_object_del(progress, "seconds_since_gain");
        }
        progress_lines(stage, progress, text);
    }
    if (!sight->summary)
        return;
    if (running && !field_is_true(sight->summary, "running"))
        gm_buffer_puts(text, "\nThe answers of the run before; this one has published none yet:\n");
    else
        gm_buffer_puts(text, running ? "\nThe answers so far:\n" : "\nThe answers:\n");
    report_table(sight->summary, catalog_views((const View *[MOST_PUZZLES]){0}), text);
}

static int append_piece(const char *piece, size_t size, void *text)
{
    gm_buffer_append(text, piece, size);
    return 0;
}

// One object in one line, so that a reader can take each as it comes.
static void append_json_line(const json_t *status, GmBuffer *text)
{
    text->failed |= json_dump_callback(status, append_piece, text, JSON_REAL_PRECISION(12)) != 0;
    gm_buffer_puts(text, "\n");
}

static void append_log_entry(const json_t *status, GmBuffer *text)
{
    char stamp[sizeof "23:59:59"] = "";
    struct tm now;
    if (localtime_r(&(time_t){time(NULL)}, &now))
        strftime(stamp, sizeof stamp, "%T", &now);
    progress_log(json_object_get(status, "stages"), stamp, text);
}

typedef struct {
    bool wants_json;
    bool redraws;
    size_t lines_drawn;
    double next_entry;
} Watch;

static void append_frame(Watch *watch, const Sight *sight, GmBuffer *text)
{
    if (watch->redraws) {
        GmBuffer whole = {0};
        describe(sight, &whole);
        console_erase(watch->lines_drawn, text);
        watch->lines_drawn = console_fit(STDOUT_FILENO, gm_buffer_text(&whole), text);
        text->failed |= whole.failed;
        gm_buffer_free(&whole);
    } else if (clock_wall() >= watch->next_entry) {
        if (watch->wants_json)
            append_json_line(sight->status, text);
        else
            append_log_entry(sight->status, text);
        watch->next_entry = text->size > 0 ? clock_wall() + LOG_SECONDS : 0;
    }
}

// Shows the run until it ends, and leaves in `text` what clears the way for the last word.
static GmStatus follow(Sight *sight, bool wants_json, GmBuffer *text, GmError *error)
{
    Watch watch = {wants_json, .redraws = !wants_json && console_can_redraw(STDOUT_FILENO)};
    GmStatus status = GM_OK;
    while (status == GM_OK && is_running(sight->status)) {
        append_frame(&watch, sight, text);
        status = file_write_stdout(text, error);
        gm_buffer_clear(text);
        if (status == GM_OK) {
            nanosleep(&(struct timespec){.tv_nsec = LOOK_NANOSECONDS}, NULL);
            status = look(sight, error);
        }
    }
    console_erase(watch.lines_drawn, text);
    return status;
}

static ExitStatus show_status(const Options *options)
{
    const bool wants_json = options->given & OPTION(JSON);
    const bool watches = options->given & OPTION(WATCH);
    Sight sight = {.outputs = options->outputs};
    GmBuffer text = {0};
    GmError error;
    GmStatus status = look(&sight, &error);
    if (status == GM_OK && watches)
        status = follow(&sight, wants_json, &text, &error);

    if (status == GM_OK && !wants_json) {
        describe(&sight, &text);
    } else if (status == GM_OK && watches) {
        append_json_line(sight.status, &text);
    } else if (status == GM_OK) {
        json_append(sight.status, &text);
        gm_buffer_puts(&text, "\n");
    }
    json_decref(sight.status);
    json_decref(sight.summary);
    return command_print(status, &text, &error);
}

const Command STATUS_COMMAND = {
    .name = "status",
    .operands = "",
    .options = OPTION(OUTPUTS) | OPTION(JSON) | OPTION(WATCH),
    .summary = "show what is done, open and left",
    .details =
        "Shows how far a live or stopped run has got, without disturbing it. A search is done\n"
        "when nothing better exists, open when it has had its rounds, and else left.",
    .run = show_status,
};
