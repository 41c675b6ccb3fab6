#include "cli/commands.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/display.h"
#include "report/fields.h"
#include "report/progress.h"
#include "report/report.h"
#include "store/layout.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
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
    json_t *status; // NULL if no run has left one
    json_t *summary;
    struct stat manifest_file; // it may be megabytes, so it is read again only when it is new
} Sight;

// All that the command looks at.
typedef struct {
    Sight *sights;
    size_t count;
    bool is_list; // the folders were operands, and get a line each
} Survey;

// ---- Looking ----

static bool is_running(const json_t *status)
{
    return strcmp(json_text_at(status, "state"), "running") == 0;
}

// A killed run cannot correct its status, so the lock has the last word where it can be trusted.
static void correct_state(json_t *status, LockState lock)
{
    const bool is_alive =
        lock == LOCK_HELD ||
        (lock == LOCK_UNKNOWN ? status_is_fresh : status_is_fresh_elsewhere)(status);
    if (!is_alive || !is_running(status))
        progress_mark_ended(json_object_get(status, "stages"));
    if (is_alive != is_running(status))
        json_object_set_new(status, "state", json_string(is_alive ? "running" : "killed"));
}

// From the manifest, as a run makes it: summary.json could claim anything.
static GmStatus look_at_answers(Sight *sight, GmError *error)
{
    struct stat now = {0};
    stat(layout_path(sight->outputs, MANIFEST_FILE).text, &now);
    if (sight->summary && now.st_ino == sight->manifest_file.st_ino &&
        now.st_size == sight->manifest_file.st_size)
        return GM_OK;
    sight->manifest_file = now;
    Manifest manifest;
    const GmStatus status = folder_recall(&manifest, sight->outputs, PUZZLES, error);
    json_t *state = manifest_get(&manifest, MANIFEST_RUN_NAME, "state");
    json_decref(sight->summary);
    sight->summary = status == GM_OK && state ? summary_make(&manifest, PUZZLES) : NULL;
    json_decref(state);
    manifest_close(&manifest);
    return status;
}

static void look_at_status(Sight *sight)
{
    // The lock is looked at before and after: a run that ends meanwhile is not taken for killed,
    // and neither is one that starts.
    const Path lock_path = layout_path(sight->outputs, LOCK_FILE);
    const LockState lock_before = lock_state(lock_path.text);
    json_decref(sight->status);
    sight->status = json_restore(layout_path(sight->outputs, STATUS_FILE).text);
    const LockState lock = lock_before == LOCK_FREE ? lock_state(lock_path.text) : lock_before;
    if (!sight->status && file_exists(lock_path.text))
        sight->status = json_pack("{s:s, s:i, s:{}}", "state", "running", "updated", 0, "stages");
    if (sight->status)
        correct_state(sight->status, lock);
}

// A certificate may have gone since the run ended.
static void correct_claims(const Sight *sight)
{
    const char *stage;
    json_t *progress;
    json_object_foreach(json_object_get(sight->status, "stages"), stage, progress)
    {
        if (!is_running(sight->status) &&
            stage_count_true(json_object_get(sight->summary, stage), "unchecked") > 0)
            json_object_set_new(progress, "unchecked", json_true());
    }
}

static GmStatus name_unseen(const Survey *survey, GmError *error)
{
    for (const Sight *sight = survey->sights; sight < survey->sights + survey->count; sight++)
        if (!sight->status)
            return gm_fail(error, GM_BAD_INPUT, "%s: no run has left its status there",
                           sight->outputs);
    return GM_OK;
}

static GmStatus look(Survey *survey, GmError *error)
{
    for (size_t i = 0; i < survey->count; i++)
        look_at_status(&survey->sights[i]);
    if (survey->is_list)
        return GM_OK;
    const GmStatus status = survey->sights->status ? look_at_answers(survey->sights, error)
                                                   : name_unseen(survey, error);
    correct_claims(survey->sights);
    return status;
}

// ---- One folder ----

static void describe_state(const json_t *status, GmBuffer *text)
{
    const char *state = json_text_at(status, "state");
    for (size_t i = 0; i < sizeof MEANINGS / sizeof *MEANINGS; i++)
        if (strcmp(state, MEANINGS[i].state) == 0)
            gm_buffer_printf(text, "%s: %s", state, MEANINGS[i].meaning);
    if (is_running(status) && field_number(status, "pid") > 0) {
        gm_buffer_printf(text, " (process %.0f on ", field_number(status, "pid"));
        display_text(text, json_text_at(status, "host"));
        gm_buffer_puts(text, ")");
    }
    gm_buffer_puts(text, "\n");
}

static void update_entry(json_t *entry, const json_t *standing, const char *score_key)
{
    const int64_t score = json_integer_at(standing, "score");
    const int64_t gap = json_integer_at(standing, "gap");
    json_set_integer(entry, score_key, score);
    json_object_set(entry, "points", json_object_get(standing, "points"));
    if (!json_object_get(entry, "bound"))
        return;
    const bool is_unchecked = json_is_true_at(standing, "unchecked");
    json_object_update_new(entry,
                           json_pack("{s:I, s:I, s:b, s:b}", "bound", (json_int_t)score + gap,
                                     "gap", (json_int_t)gap, "unchecked", is_unchecked, "optimal",
                                     gap == 0 && !is_unchecked));
    if (json_is_true_at(entry, "optimal"))
        json_object_set(entry, "proved", json_object_get(entry, "components"));
}

// The files lag behind a live run, and the table must not show another score than the lines above.
static json_t *current_summary(const Sight *sight)
{
    json_t *summary = json_deep_copy(sight->summary);
    for (const Puzzle *const *puzzle = PUZZLES; *puzzle; puzzle++) {
        const json_t *progress =
            json_object_get(json_object_get(sight->status, "stages"), (*puzzle)->name);
        const json_t *standings = json_object_get(progress, "standings");
        const json_t *entries = json_object_get(summary, (*puzzle)->name);
        const char *score_key = (*puzzle)->view->chart_key;
        for (size_t i = 0; score_key && i < stage_size(entries); i++) {
            json_t *entry = (json_t *)stage_entry(entries, i);
            const json_t *standing = json_object_get(standings, json_text_at(entry, "name"));
            if (standing)
                update_entry(entry, standing, score_key);
        }
    }
    return summary;
}

static void describe_folder(const Sight *sight, GmBuffer *text)
{
    describe_state(sight->status, text);
    const char *stage;
    json_t *progress;
    json_object_foreach(json_object_get(sight->status, "stages"), stage, progress)
    {
        progress_lines(stage, progress, text);
    }
    if (!sight->summary)
        return;
    gm_buffer_puts(text, is_running(sight->status)
                             ? "\nThe answers so far; their files follow within 30 seconds:\n"
                             : "\nThe answers:\n");
    json_t *summary = current_summary(sight);
    report_table(summary, views_of(PUZZLES, (const View *[MOST_PUZZLES]){0}), text);
    json_decref(summary);
}

// ---- Several ----

static void add_counts(json_t *sum, const json_t *counts, const json_t *seconds_left)
{
    static const char *const FIELDS[] = {"total", "done", "open", "left"};
    for (const char *const *field = FIELDS; field < FIELDS + sizeof FIELDS / sizeof *FIELDS;
         field++)
        json_set_integer(sum, *field,
                         json_integer_at(sum, *field) + json_integer_at(counts, *field));
    if (json_number_value(seconds_left) > json_number_value(json_object_get(sum, "seconds_left")))
        json_object_set_new(sum, "seconds_left", json_deep_copy(seconds_left));
}

// A shard counts only the searches that are its own.
static json_t *list_folders(const Survey *survey)
{
    json_t *folders = json_array();
    json_t *total = json_pack("{s:s}", "state", "finished");
    for (const Sight *sight = survey->sights; sight < survey->sights + survey->count; sight++) {
        const char *state = sight->status ? json_text_at(sight->status, "state") : "unknown";
        if (strcmp(state, "finished") != 0 && !is_running(total))
            json_object_set_new(total, "state", json_string(state));
        json_t *stages = json_object_get(sight->status, "stages");
        json_t *folder = json_pack("{s:o, s:s, s:O*}", "outputs", json_text(sight->outputs),
                                   "state", state, "stages", stages);
        const char *stage;
        json_t *progress;
        json_object_foreach(stages, stage, progress)
        {
            const json_t *share = json_object_get(progress, "share");
            add_counts(folder, share ? share : progress, json_object_get(progress, "seconds_left"));
        }
        add_counts(total, folder, json_object_get(folder, "seconds_left"));
        json_array_append_new(folders, folder);
    }
    return json_pack("{s:o, s:o}", "folders", folders, "total", total);
}

static void put_line(const char *name, size_t width, const json_t *folder, GmBuffer *text)
{
    GmBuffer shown = {0};
    display_text(&shown, name);
    gm_buffer_printf(text, "%s%*s  ", small_text(&shown),
                     (int)(width - display_width(small_text(&shown))), "");
    gm_buffer_free(&shown);
    show_name(text, path_of("%-8s", json_text_at(folder, "state")).text, DISPLAY_COLUMNS);
    progress_counts(folder, "  ", text);
    if (field_number(folder, "seconds_left") > 0) {
        gm_buffer_puts(text, "  ");
        display_duration(text, field_number(folder, "seconds_left"));
        gm_buffer_puts(text, " to go");
    }
    gm_buffer_puts(text, "\n");
}

static void describe_list(const Survey *survey, GmBuffer *text)
{
    size_t width = strlen("total");
    for (size_t i = 0; i < survey->count; i++) {
        GmBuffer shown = {0};
        display_text(&shown, survey->sights[i].outputs);
        const size_t own = display_width(small_text(&shown));
        width = own > width ? own : width;
        gm_buffer_free(&shown);
    }
    json_t *list = list_folders(survey);
    for (size_t i = 0; i < survey->count; i++)
        put_line(survey->sights[i].outputs, width,
                 json_array_get(json_object_get(list, "folders"), i), text);
    put_line("total", width, json_object_get(list, "total"), text);
    json_decref(list);
}

// ---- The command ----

static void describe(const Survey *survey, GmBuffer *text)
{
    if (survey->is_list)
        describe_list(survey, text);
    else
        describe_folder(survey->sights, text);
}

static void append_json(const Survey *survey, JsonStyle style, GmBuffer *text)
{
    json_t *value = survey->is_list ? list_folders(survey) : json_copy(survey->sights->status);
    json_object_set(value, "summary", survey->sights->summary);
    json_append(value, style, text);
    json_decref(value);
}

static bool is_any_running(const Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        if (is_running(survey->sights[i].status))
            return true;
    return false;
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

static void append_frame(Watch *watch, const Survey *survey, GmBuffer *text)
{
    if (watch->redraws) {
        GmBuffer whole = {0};
        describe(survey, &whole);
        console_erase(watch->lines_drawn, text);
        watch->lines_drawn = console_fit(STDOUT_FILENO, gm_buffer_text(&whole), text);
        text->failed |= whole.failed;
        gm_buffer_free(&whole);
    } else if (clock_wall() >= watch->next_entry) {
        if (watch->wants_json)
            append_json(survey, JSON_AS_LINE, text);
        else if (survey->is_list)
            describe_list(survey, text);
        else
            append_log_entry(survey->sights->status, text);
        watch->next_entry = text->size > 0 ? clock_wall() + LOG_SECONDS : 0;
    }
}

// Shows the run until it ends, and leaves in `text` what clears the way for the last word.
static GmStatus follow(Survey *survey, bool wants_json, GmBuffer *text, GmError *error)
{
    Watch watch = {wants_json, .redraws = !wants_json && console_can_redraw(STDOUT_FILENO)};
    GmStatus status = GM_OK;
    while (status == GM_OK && is_any_running(survey)) {
        append_frame(&watch, survey, text);
        status = file_write_stdout(text, error);
        gm_buffer_clear(text);
        if (status == GM_OK) {
            nanosleep(&(struct timespec){.tv_nsec = LOOK_NANOSECONDS}, NULL);
            status = look(survey, error);
        }
    }
    console_erase(watch.lines_drawn, text);
    return status;
}

static ExitStatus show_status(const Options *options)
{
    const bool wants_json = options->given & OPTION(JSON);
    const bool watches = options->given & OPTION(WATCH);
    const bool is_list = options->operand_count > 0;
    if (is_list && options->given & OPTION(OUTPUTS))
        return command_misused(STATUS_COMMAND.name, "give either --outputs or a list of folders");
    Survey survey = {.count = is_list ? options->operand_count : 1, .is_list = is_list};
    survey.sights = allocate(survey.count, sizeof(Sight));
    for (size_t i = 0; i < survey.count; i++)
        survey.sights[i].outputs = is_list ? options->operands[i] : options->outputs;

    GmBuffer text = {0};
    GmError error;
    GmStatus status = look(&survey, &error);
    if (status == GM_OK && watches)
        status = follow(&survey, wants_json, &text, &error);
    if (status == GM_OK && wants_json)
        append_json(&survey, watches ? JSON_AS_LINE : JSON_FOR_OUTPUT, &text);
    else if (status == GM_OK)
        describe(&survey, &text);
    ExitStatus result = command_print(status, &text, &error);
    if (result == EXIT_DONE)
        result = command_result(name_unseen(&survey, &error), &error);
    for (size_t i = 0; i < survey.count; i++) {
        json_decref(survey.sights[i].status);
        json_decref(survey.sights[i].summary);
    }
    free(survey.sights);
    return result;
}

const Command STATUS_COMMAND = {
    .name = "status",
    .operands = "[DIR]...",
    .most_operands = SIZE_MAX,
    .syntax.shared = OPTION(OUTPUTS) | OPTION(JSON) | OPTION(WATCH),
    .summary = "show what is done, open and left",
    .details =
        "Shows how far a live or stopped run has got, without disturbing it. A search is done\n"
        "when nothing better exists, open when it has had its rounds, and else left. Folders that\n"
        "are listed, such as the shards of a run, get a line each, and their total.",
    .run = show_status,
};
