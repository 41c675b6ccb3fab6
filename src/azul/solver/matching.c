// Hopcroft and Karp's algorithm, except that a phase takes augmenting paths of every length.
#include "azul/solver/matching.h"

typedef struct {
    const GmRuns *runs;
    GmMeter *meter;
    uint32_t *seeds;
    uint32_t *depth;  // by row run: its distance from an unmatched one, or GM_NONE
    uint32_t *cursor; // by row run: the slot that the path search tries next
    uint32_t *rows;   // the queue of the layering, then the path
} Matcher;

static void match_at(const GmRuns *runs, uint32_t *seeds, uint32_t slot)
{
    seeds[runs->run_at[slot]] = slot;
    seeds[gm_runs_across(runs, slot)] = runs->crossing[slot];
}

void gm_matching_greedy(const GmRuns *runs, uint32_t *seeds, GmMeter *meter)
{
    for (uint32_t run = 0; run < runs->count; run++)
        seeds[run] = GM_NONE;
    for (uint32_t row = 0; row < runs->row_count; row++) {
        uint32_t slot = runs->first_slot[row];
        for (; seeds[row] == GM_NONE && slot < runs->first_slot[row + 1]; slot++)
            if (seeds[gm_runs_across(runs, slot)] == GM_NONE)
                match_at(runs, seeds, slot);
        if (!gm_meter_tick(meter, slot - runs->first_slot[row]))
            return;
    }
}

// The row run that is matched to the column run through a row's slot, or GM_NONE.
static uint32_t rival_at(const Matcher *matcher, uint32_t slot)
{
    const uint32_t seed = matcher->seeds[gm_runs_across(matcher->runs, slot)];
    return seed == GM_NONE ? GM_NONE : gm_runs_across(matcher->runs, seed);
}

// Returns whether an augmenting path exists.
static bool layer_rows(Matcher *matcher)
{
    const GmRuns *runs = matcher->runs;
    uint32_t seen = 0;
    for (uint32_t row = 0; row < runs->row_count; row++) {
        matcher->cursor[row] = runs->first_slot[row];
        matcher->depth[row] = matcher->seeds[row] == GM_NONE ? 0 : GM_NONE;
        if (matcher->depth[row] == 0)
            matcher->rows[seen++] = row;
    }
    bool augmentable = false;
    for (uint32_t head = 0; head < seen; head++) {
        const uint32_t row = matcher->rows[head];
        if (!gm_meter_tick(matcher->meter, gm_runs_length(runs, row)))
            return false;
        for (uint32_t slot = runs->first_slot[row]; slot < runs->first_slot[row + 1]; slot++) {
            const uint32_t rival = rival_at(matcher, slot);
            if (rival == GM_NONE) {
                augmentable = true;
            } else if (matcher->depth[rival] == GM_NONE) {
                matcher->depth[rival] = matcher->depth[row] + 1;
                matcher->rows[seen++] = rival;
            }
        }
    }
    return augmentable;
}

static void augment_from(Matcher *matcher, uint32_t root)
{
    uint32_t *path = matcher->rows;
    uint32_t length = 0;
    path[length++] = root;
    while (length > 0 && gm_meter_tick(matcher->meter, 1)) {
        const uint32_t row = path[length - 1];
        if (matcher->cursor[row] == matcher->runs->first_slot[row + 1]) {
            length--;
            continue;
        }
        const uint32_t rival = rival_at(matcher, matcher->cursor[row]++);
        if (rival == GM_NONE) {
            for (uint32_t i = 0; i < length; i++)
                match_at(matcher->runs, matcher->seeds, matcher->cursor[path[i]] - 1);
            return;
        }
        if (matcher->depth[rival] == length)
            path[length++] = rival;
    }
}

// Koenig's theorem: take the rows that the last layering reached, and the columns that cross none.
static uint32_t mark_independent(const Matcher *matcher, bool *independent)
{
    const GmRuns *runs = matcher->runs;
    uint32_t size = 0;
    for (uint32_t run = 0; run < runs->count; run++) {
        const uint32_t seed = matcher->seeds[run];
        if (run < runs->row_count)
            independent[run] = matcher->depth[run] != GM_NONE;
        else
            independent[run] = seed == GM_NONE || !independent[gm_runs_across(runs, seed)];
        size += independent[run];
    }
    return size;
}

uint32_t gm_matching_maximise(const GmRuns *runs, uint32_t *seeds, bool *independent,
                              GmMeter *meter)
{
    GmArena arena = {0};
    Matcher matcher = {
        .runs = runs,
        .meter = meter,
        .depth = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
        .cursor = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
        .rows = gm_arena_array(&arena, runs->row_count, sizeof(uint32_t)),
    };
    matcher.seeds = seeds;
    while (gm_meter_allocated(meter, &arena) && layer_rows(&matcher))
        for (uint32_t row = 0; row < runs->row_count; row++)
            if (seeds[row] == GM_NONE)
                augment_from(&matcher, row);
    const uint32_t size = gm_meter_ok(meter) ? mark_independent(&matcher, independent) : 0;
    gm_arena_free(&arena);
    return size;
}

void gm_matching_seed_rest(const GmRuns *runs, uint32_t *seeds)
{
    for (uint32_t run = 0; run < runs->count; run++)
        if (seeds[run] == GM_NONE)
            seeds[run] = runs->first_slot[run];
}
