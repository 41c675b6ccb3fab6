// Hopcroft and Karp's algorithm, except that a phase takes augmenting paths of every length. The
// rows are the suitors; the search goes from suitor to rival suitor.
#include "azul/model/matching.h"

typedef struct {
    const GmLines *lines;
    GmMeter *meter;
    uint32_t *starts;
    uint32_t *depth;   // by suitor: its distance from an unmatched one, or GM_NONE
    uint32_t *cursor;  // by suitor: the slot that the path search tries next
    uint32_t *suitors; // the queue of the layering, then the path
} Matcher;

static bool is_free(const Matcher *matcher, uint32_t line)
{
    return matcher->starts[line] == GM_NONE;
}

static void match_at(Matcher *matcher, uint32_t slot)
{
    const GmLines *lines = matcher->lines;
    matcher->starts[lines->line_at[slot]] = slot;
    matcher->starts[gm_lines_across(lines, slot)] = lines->crossing[slot];
}

static uint32_t match_greedily(Matcher *matcher, GmSweep sweep)
{
    const GmLines *lines = matcher->lines;
    for (uint32_t line = 0; line < lines->count; line++)
        matcher->starts[line] = GM_NONE;
    uint32_t low = sweep.axis == GM_AXIS_ROW ? 0 : lines->row_count;
    uint32_t high = sweep.axis == GM_AXIS_ROW ? lines->row_count : lines->count;
    uint32_t size = 0;
    for (bool far = false; low < high; far = sweep.from_both_sides && !far) {
        const uint32_t line = sweep.last_line_first != far ? --high : low++;
        const uint32_t length = gm_lines_length(lines, line);
        uint32_t tried = 0;
        for (; tried < length && is_free(matcher, line); tried++) {
            const uint32_t slot = lines->first_slot[line] +
                                  (sweep.last_cell_first != far ? length - 1 - tried : tried);
            if (is_free(matcher, gm_lines_across(lines, slot))) {
                match_at(matcher, slot);
                size++;
            }
        }
        if (!gm_meter_tick(matcher->meter, tried))
            break;
    }
    return size;
}

uint32_t gm_match_greedily(const GmLines *lines, GmSweep sweep, uint32_t *starts, GmMeter *meter)
{
    Matcher matcher = {.lines = lines, .meter = meter};
    matcher.starts = starts;
    return match_greedily(&matcher, sweep);
}

// The suitor that holds the line across this slot, or GM_NONE if that line is free.
static uint32_t rival_at(const Matcher *matcher, uint32_t slot)
{
    const uint32_t held = matcher->starts[gm_lines_across(matcher->lines, slot)];
    return held == GM_NONE ? GM_NONE : gm_lines_across(matcher->lines, held);
}

// Returns whether an augmenting path exists.
static bool layer_suitors(Matcher *matcher)
{
    const GmLines *lines = matcher->lines;
    uint32_t seen = 0;
    for (uint32_t line = 0; line < lines->row_count; line++) {
        matcher->cursor[line] = lines->first_slot[line];
        matcher->depth[line] = is_free(matcher, line) ? 0 : GM_NONE;
        if (matcher->depth[line] == 0)
            matcher->suitors[seen++] = line;
    }
    bool augmentable = false;
    for (uint32_t head = 0; head < seen; head++) {
        const uint32_t line = matcher->suitors[head];
        if (!gm_meter_tick(matcher->meter, gm_lines_length(lines, line)))
            return false;
        for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
            const uint32_t rival = rival_at(matcher, slot);
            if (rival == GM_NONE) {
                augmentable = true;
            } else if (matcher->depth[rival] == GM_NONE) {
                matcher->depth[rival] = matcher->depth[line] + 1;
                matcher->suitors[seen++] = rival;
            }
        }
    }
    return augmentable;
}

static void augment_from(Matcher *matcher, uint32_t root)
{
    uint32_t *path = matcher->suitors;
    uint32_t length = 0;
    path[length++] = root;
    while (length > 0 && gm_meter_tick(matcher->meter, 1)) {
        const uint32_t line = path[length - 1];
        if (matcher->cursor[line] == matcher->lines->first_slot[line + 1]) {
            length--;
            continue;
        }
        const uint32_t rival = rival_at(matcher, matcher->cursor[line]++);
        if (rival == GM_NONE) {
            for (uint32_t i = 0; i < length; i++)
                match_at(matcher, matcher->cursor[path[i]] - 1);
            return;
        }
        if (matcher->depth[rival] == length)
            path[length++] = rival;
    }
}

uint32_t gm_match(const GmLines *lines, uint32_t *starts, GmMeter *meter)
{
    GmArena arena = {0};
    Matcher matcher = {
        .lines = lines,
        .meter = meter,
        .depth = gm_arena_array(&arena, lines->row_count, sizeof(uint32_t)),
        .cursor = gm_arena_array(&arena, lines->row_count, sizeof(uint32_t)),
        .suitors = gm_arena_array(&arena, lines->row_count, sizeof(uint32_t)),
    };
    matcher.starts = starts;
    match_greedily(&matcher, (GmSweep){.axis = GM_AXIS_ROW});
    while (gm_meter_allocated(meter, &arena) && layer_suitors(&matcher))
        for (uint32_t line = 0; line < lines->row_count; line++)
            if (is_free(&matcher, line))
                augment_from(&matcher, line);
    gm_arena_free(&arena);
    uint32_t size = 0;
    for (uint32_t line = 0; line < lines->row_count; line++)
        size += starts[line] != GM_NONE;
    return size;
}

void gm_match_start_rest(const GmLines *lines, uint32_t *starts)
{
    for (uint32_t line = 0; line < lines->count; line++)
        if (starts[line] == GM_NONE)
            starts[line] = lines->first_slot[line];
}
