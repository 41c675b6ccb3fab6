#include "report/progress.h"

#include "os/console.h"
#include "os/display.h"
#include "report/fields.h"
#include "report/flow.h"

#include <math.h>
#include <string.h>

enum {
    STAGE_WIDTH = 8,
    WIDEST_NAME = 16, // leaves an input's figures room in 80 columns
};

static const double LIVE_LINE_SECONDS = 0.25;
// Into a pipe: once soon, to show life, and then too seldom to flood a log.
static const double FIRST_LOG_LINE_SECONDS = 5;
static const double LOG_LINE_SECONDS = 30;

// The share of the work that is done says nothing about a run that the clock will end.
static bool is_timed(const json_t *progress)
{
    const json_t *effort = json_object_get(progress, "effort");
    return json_is_null(effort) || field_number(progress, "time_limit") > 0;
}

static bool is_over(const json_t *progress)
{
    return field_number(progress, "percent") >= 100 &&
           !(field_number(progress, "seconds_left") > 0);
}

// Appends a field between two words, unless it is absent.
static void put_field(GmBuffer *line, const json_t *progress, const char *before, const char *key,
                      void (*show)(GmBuffer *, double), const char *after)
{
    const double value = field_number(progress, key);
    if (isnan(value))
        return;
    gm_buffer_puts(line, before);
    show(line, value);
    gm_buffer_puts(line, after);
}

void progress_counts(const json_t *progress, const char *before, GmBuffer *text)
{
    put_field(text, progress, before, "done", show_count, " done");
    put_field(text, progress, ", ", "open", show_count, " open");
    put_field(text, progress, ", ", "left", show_count, " left");
}

static const char *unchecked(const json_t *figures)
{
    return json_is_true_at(figures, "unchecked") ? " unchecked" : "";
}

static void put_standing(Flow *flow, const json_t *progress)
{
    GmBuffer *piece = &flow->piece;
    put_field(piece, progress, "", "points", show_points, "");
    if (piece->size > 0) {
        put_field(piece, progress, " of ", "most_points", show_count, "");
        gm_buffer_puts(piece, " points");
    }
    flow_place(flow);
    put_field(piece, progress, "score ", "score", show_count, "");
    flow_place(flow);
    put_field(piece, progress, "gap ", "gap", show_count, unchecked(progress));
    flow_place(flow);
}

static void put_stage(const char *stage, const json_t *progress, Flow *flow)
{
    GmBuffer *piece = &flow->piece;
    display_text(piece, stage);
    const int padding = STAGE_WIDTH - (int)display_width(gm_buffer_text(piece));
    gm_buffer_printf(piece, "%*s", padding > 0 ? padding : 0, "");
    if (!is_timed(progress))
        gm_buffer_printf(piece, " %3.0f%%", fmax(field_number(progress, "percent"), 0));
    flow_place(flow);
    put_standing(flow, progress);
    if (field_number(progress, "seconds_left") > 0)
        put_field(piece, progress, "", "seconds_left", display_duration, " to go");
    flow_place(flow);
    // The inputs' own lines tell of their gains.
    if (!is_over(progress) && !json_is_true_at(progress, "ended") &&
        json_array_size(json_object_get(progress, "inputs")) == 0)
        put_field(piece, progress, "no gain for ", "seconds_since_gain", display_duration, "");
    flow_place(flow);
    if (field_number(progress, "rounds") > 0)
        put_field(piece, progress, "round ", "rounds", show_count, "");
    flow_place(flow);

    const char *subjects = json_text_at(progress, "subjects");
    display_text(piece, *subjects ? subjects : "searches");
    progress_counts(progress, ": ", piece);
    put_field(piece, progress, ", certifying ", "certifying", show_count, "");
    flow_end(flow);
}

typedef enum { PART_NAME, PART_SCORE, PART_GAP, PART_POINTS, PART_GAIN, PART_COUNT } Part;

// How the parts of an input's line are labelled. Their values line up.
static const struct {
    const char *before;
    const char *key;
    void (*show)(GmBuffer *, double);
    const char *after;
} PARTS[PART_COUNT] = {
    [PART_NAME] = {"", "name", NULL, ""},
    [PART_SCORE] = {"score ", "score", show_count, ""},
    [PART_GAP] = {"gap ", "gap", show_count, ""},
    [PART_POINTS] = {"", "points", show_points, " points"},
    [PART_GAIN] = {"no gain for ", "seconds_since_gain", display_duration, ""},
};

// Replaces the content of `value`, and returns its width.
static int value_of(const json_t *input, Part part, GmBuffer *value)
{
    gm_buffer_clear(value);
    if (part == PART_NAME)
        show_name(value, json_text_at(input, PARTS[part].key), WIDEST_NAME);
    else
        put_field(value, input, "", PARTS[part].key, PARTS[part].show, "");
    return (int)display_width(gm_buffer_text(value));
}

static void put_input(const json_t *input, const int *widths, GmBuffer *value, GmBuffer *lines)
{
    for (Part part = 0; part < PART_COUNT; part++) {
        const int padding = widths[part] - value_of(input, part, value);
        const int before = part == PART_NAME ? 0 : padding;
        if (value->size > 0)
            gm_buffer_printf(lines, "  %s%*s%s%*s%s", PARTS[part].before, before, "", value->data,
                             padding - before, "",
                             part == PART_GAP ? unchecked(input) : PARTS[part].after);
        lines->failed |= value->failed;
    }
    gm_buffer_puts(lines, "\n");
}

static void put_inputs(const json_t *progress, GmBuffer *lines)
{
    const json_t *inputs = json_object_get(progress, "inputs");
    GmBuffer value = {0};
    int widths[PART_COUNT] = {0};
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        for (Part part = 0; part < PART_COUNT; part++) {
            const int width = value_of(json_array_get(inputs, i), part, &value);
            widths[part] = width > widths[part] ? width : widths[part];
        }
    }
    for (size_t i = 0; i < json_array_size(inputs); i++)
        put_input(json_array_get(inputs, i), widths, &value, lines);
    gm_buffer_free(&value);

    const double others = field_number(progress, "inputs_open") - (double)json_array_size(inputs);
    if (inputs && others > 0) {
        gm_buffer_puts(lines, "  and ");
        show_count(lines, others);
        gm_buffer_puts(lines, " more\n");
    }
}

// A NULL `line_start` keeps the stage's own figures in one line.
static void put_lines(const char *stage, const json_t *progress, const char *line_start,
                      GmBuffer *lines)
{
    put_stage(stage, progress, &(Flow){lines, "  ", "", .line_start = line_start});
    if (!json_is_true_at(progress, "ended"))
        put_inputs(progress, lines);
}

void progress_lines(const char *stage, const json_t *progress, GmBuffer *lines)
{
    put_lines(stage, progress, "          ", lines);
}

void progress_log(const json_t *stages, const char *stamp, GmBuffer *lines)
{
    GmBuffer bare = {0};
    const char *stage;
    const json_t *progress;
    json_object_foreach((json_t *)stages, stage, progress)
    {
        if (!is_over(progress))
            put_lines(stage, progress, NULL, &bare);
    }
    const char *line = gm_buffer_text(&bare);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        gm_buffer_printf(lines, "[%s] %.*s\n", stamp, (int)(end - line), line);
    lines->failed |= bare.failed;
    gm_buffer_free(&bare);
}

static void show_live(const json_t *stages, GmBuffer *lines)
{
    const char *stage;
    const json_t *progress;
    json_object_foreach((json_t *)stages, stage, progress)
    {
        progress_lines(stage, progress, lines);
    }
    if (!lines->failed)
        console_show_live(gm_buffer_text(lines));
}

static void show_log(const json_t *stages, double elapsed_seconds, GmBuffer *lines)
{
    const unsigned seconds = (unsigned)elapsed_seconds;
    char stamp[sizeof "1193046:00:00"];
    snprintf(stamp, sizeof stamp, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60, seconds % 60);
    progress_log(stages, stamp, lines);
    const char *line = gm_buffer_text(lines);
    for (const char *end; !lines->failed && (end = strchr(line, '\n')); line = end + 1)
        console_note("%.*s", (int)(end - line), line);
}

void progress_mark_ended(json_t *stages)
{
    const char *stage;
    json_t *progress;
    json_object_foreach(stages, stage, progress)
    {
        json_object_del(progress, "certifying");
        json_object_del(progress, "standings");
        json_object_update_new(progress,
                               json_pack("{s:b, s:f}", "ended", true, "seconds_left", 0.0));
    }
}

bool progress_is_due(double elapsed_seconds, double *next)
{
    const bool is_live = console_is_live();
    if (elapsed_seconds < fmax(*next, is_live ? 0 : FIRST_LOG_LINE_SECONDS))
        return false;
    *next = elapsed_seconds + (is_live ? LIVE_LINE_SECONDS : LOG_LINE_SECONDS);
    return true;
}

// Lines for which there is no memory are skipped: the next ones will do.
void progress_show(const json_t *stages, double elapsed_seconds)
{
    GmBuffer lines = {0};
    if (console_is_live())
        show_live(stages, &lines);
    else
        show_log(stages, elapsed_seconds, &lines);
    gm_buffer_free(&lines);
}
