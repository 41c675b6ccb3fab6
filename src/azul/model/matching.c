// Hopcroft and Karp's algorithm, except that a phase takes augmenting paths of every length. The
// rows are the suitors; the search goes from suitor to rival suitor.
#include "azul/model/matching.h"

typedef struct {
    const GmRuns *runs;
    GmMeter *meter;
    uint32_t *seeds;
    uint32_t *depth;   // by suitor: its distance from an unmatched one, or GM_NONE
    uint32_t *cursor;  // by suitor: the slot that the path search tries next
    uint32_t *suitors; // the queue of the layering, then the path
} Matcher;

static bool is_free(const Matcher *matcher, uint32_t run)
{
    return matcher->seeds[run] == GM_NONE;
}

static void match_at(Matcher *matcher, uint32_t slot)
{
    const GmRuns *runs = matcher->runs;
    matcher->seeds[runs->run_at[slot]] = slot;
    matcher->seeds[gm_runs_across(runs, slot)] = runs->crossing[slot];
}

static uint32_t match_greedily(Matcher *matcher, GmSweep sweep)
{
    const GmRuns *runs = matcher->runs;
    for (uint32_t run = 0; run < runs->count; run++)
        matcher->seeds[run] = GM_NONE;
    uint32_t low = sweep.axis == GM_AXIS_ROW ? 0 : runs->row_count;
    uint32_t high = sweep.axis == GM_AXIS_ROW ? runs->row_count : runs->count;
    uint32_t size = 0;
    for (bool far = false; low < high; far = sweep.from_both_sides && !far) {
        const uint32_t run = sweep.last_run_first != far ? --high : low++;
        const uint32_t length = gm_runs_length(runs, run);
        uint32_t tried = 0;
        for (; tried < length && is_free(matcher, run); tried++) {
            const uint32_t slot =
                runs->first_slot[run] + (sweep.last_cell_first != far ? length - 1 - tried : tried);
            if (is_free(matcher, gm_runs_across(runs, slot))) {
                match_at(matcher, slot);
                size++;
            }
        }
        if (!gm_meter_tick(matcher->meter, tried))
            break;
    }
    return size;
}

uint32_t gm_match_greedily(const GmRuns *runs, GmSweep sweep, uint32_t *seeds, GmMeter *meter)
{
    Matcher matcher = {.runs = runs, .meter = meter};
    matcher.seeds = seeds;
    return match_greedily(&matcher, sweep);
}

// The suitor that holds the run across this slot, or GM_NONE if that run is free.
static uint32_t rival_at(const Matcher *matcher, uint32_t slot)
{
    const uint32_t held = matcher->seeds[gm_runs_across(matcher->runs, slot)];
    return held == GM_NONE ? GM_NONE : gm_runs_across(matcher->runs, held);
}

// Returns whether an augmenting path exists.
static bool layer_suitors(Matcher *matcher)
{
    const GmRuns *runs = matcher->runs;
    uint32_t seen = 0;
    for (uint32_t run = 0; run < runs->row_count; run++) {
        matcher->cursor[run] = runs->first_slot[run];
        matcher->depth[run] = is_free(matcher, run) ? 0 : GM_NONE;
        if (matcher->depth[run] == 0)
            matcher->suitors[seen++] = run;
    }
    bool augmentable = false;
    for (uint32_t head = 0; head < seen; head++) {
        const uint32_t run = matcher->suitors[head];
        if (!gm_meter_tick(matcher->meter, gm_runs_length(runs, run)))
            return false;
        for (uint32_t slot = runs->first_slot[run]; slot < runs->first_slot[run + 1]; slot++) {
            const uint32_t rival = rival_at(matcher, slot);
            if (rival == GM_NONE) {
                augmentable = true;
            } else if (matcher->depth[rival] == GM_NONE) {
                matcher->depth[rival] = matcher->depth[run] + 1;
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
        const uint32_t run = path[length - 1];
        if (matcher->cursor[run] == matcher->runs->first_slot[run + 1]) {
            length--;
            continue;
        }
        const uint32_t rival = rival_at(matcher, matcher->cursor[run]++);
        if (rival == GM_NONE) {
            for (uint32_t i = 0; i < length; i++)
                match_at(matcher, matcher->cursor[path[i]] - 1);
            return;
        }
        if (matcher->depth[rival] == length)
            path[length++] = rival;
    }
}

uint32_t gm_match(const GmRuns *runs, uint32_t *seeds, GmMeter *meter)
{
    GmArena arena = {0};
    Matcher matcher = {
        .runs = runs,
        .meter = meter,
        .depth = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
        .cursor = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
        .suitors = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
    };
    matcher.seeds = seeds;
    match_greedily(&matcher, (GmSweep){.axis = GM_AXIS_ROW});
    while (gm_meter_allocated(meter, &arena) && layer_suitors(&matcher))
        for (uint32_t run = 0; run < runs->row_count; run++)
            if (is_free(&matcher, run))
                augment_from(&matcher, run);
    gm_arena_free(&arena);
    uint32_t size = 0;
    for (uint32_t run = 0; run < runs->row_count; run++)
        size += seeds[run] != GM_NONE;
    return size;
}

void gm_match_seed_rest(const GmRuns *runs, uint32_t *seeds)
{
    for (uint32_t run = 0; run < runs->count; run++)
        if (seeds[run] == GM_NONE)
            seeds[run] = runs->first_slot[run];
}
