// Takes the finished shape apart, one corner at a time: a corner is a cell that ends what is left
// of both its runs, and there always is one. A run's last cell is its seed. Corners that seed two
// runs are kept as long as possible; when only they are left, one moves its pair elsewhere along an
// augmenting path, and if none can, one gives its pair up.
#include "azul/improve/peel.h"

#include "base/list.h"

#include <string.h>

typedef struct {
    const GmRuns *runs;
    GmMeter *meter;
    uint32_t *seeds;     // GM_NONE for a run that is free to end anywhere
    uint32_t (*ends)[2]; // by run: the first and the last slot left
    bool *gone;          // by cell
    GmList fresh;        // cells that may have become corners
    GmList kept;         // corners that were passed over for their pair
    GmList stuck;        // kept corners whose pair could not be moved
    GmRandom *random;
    uint64_t deadline; // for moving pairs
    uint32_t *entry;   // by run: the slot of a suitor by which a search reached it, or GM_NONE
    GmList reached;    // the suitors of that search
} Peeler;

static bool ends_run(const Peeler *peeler, uint32_t slot)
{
    const uint32_t *ends = peeler->ends[peeler->runs->run_at[slot]];
    return slot == ends[0] || slot == ends[1];
}

static bool is_last(const Peeler *peeler, uint32_t slot)
{
    const uint32_t *ends = peeler->ends[peeler->runs->run_at[slot]];
    return ends[0] == ends[1];
}

static void shorten_run(Peeler *peeler, uint32_t slot)
{
    const GmRuns *runs = peeler->runs;
    const uint32_t run = runs->run_at[slot];
    uint32_t *ends = peeler->ends[run];
    if (is_last(peeler, slot)) {
        peeler->seeds[run] = slot;
        return;
    }
    if (peeler->seeds[run] == slot)
        peeler->seeds[run] = GM_NONE;
    const uint32_t next = slot == ends[0] ? ++ends[0] : --ends[1];
    gm_list_push(&peeler->fresh, runs->cell_at[next], peeler->meter);
}

static void remove_cell(Peeler *peeler, uint32_t cell)
{
    peeler->gone[cell] = true;
    shorten_run(peeler, peeler->runs->crossing[cell]);
    shorten_run(peeler, cell);
}

static void visit(Peeler *peeler, uint32_t cell)
{
    const GmRuns *runs = peeler->runs;
    const uint32_t slot = runs->crossing[cell];
    if (peeler->gone[cell] || !ends_run(peeler, cell) || !ends_run(peeler, slot))
        return;
    const bool paired = peeler->seeds[runs->run_at[cell]] == cell;
    if (paired && !(is_last(peeler, cell) && is_last(peeler, slot)))
        gm_list_push(&peeler->kept, cell, peeler->meter);
    else
        remove_cell(peeler, cell);
}

// Pairs the slot's runs, and so on back along the search's path.
static void augment(Peeler *peeler, uint32_t slot)
{
    const GmRuns *runs = peeler->runs;
    while (slot != GM_NONE) {
        const uint32_t suitor = runs->run_at[slot];
        if (peeler->seeds[suitor] != GM_NONE)
            gm_list_push(&peeler->fresh, runs->cell_at[peeler->seeds[suitor]], peeler->meter);
        peeler->seeds[suitor] = slot;
        peeler->seeds[gm_runs_across(runs, slot)] = runs->crossing[slot];
        slot = peeler->entry[suitor];
    }
}

// Looks for an augmenting path from the run of a corner's slot that avoids the corner.
static bool find_partner(Peeler *peeler, uint32_t corner_slot)
{
    const GmRuns *runs = peeler->runs;
    const uint32_t root = runs->run_at[corner_slot];
    GmList *reached = &peeler->reached;
    gm_list_push(reached, root, peeler->meter);
    bool found = false;
    for (uint32_t head = 0; head < reached->count && !found; head++) {
        const uint32_t *ends = peeler->ends[reached->items[head]];
        const uint32_t length = ends[1] - ends[0] + 1;
        if (!gm_meter_tick(peeler->meter, length))
            break;
        const uint32_t shift = gm_random_below(peeler->random, length);
        for (uint32_t i = 0; i < length && !found; i++) {
            const uint32_t slot = ends[0] + (i + shift) % length;
            if (slot == corner_slot)
                continue;
            const uint32_t held = peeler->seeds[gm_runs_across(runs, slot)];
            found = held == GM_NONE;
            if (found) {
                augment(peeler, slot);
            } else if (peeler->entry[gm_runs_across(runs, held)] == GM_NONE) {
                peeler->entry[gm_runs_across(runs, held)] = slot;
                gm_list_push(reached, gm_runs_across(runs, held), peeler->meter);
            }
        }
    }
    while (reached->count > 0)
        peeler->entry[gm_list_pop(reached)] = GM_NONE;
    return found;
}

// Tries to take the pair off a kept corner without losing one.
static bool move_pair(Peeler *peeler, uint32_t cell)
{
    const GmRuns *runs = peeler->runs;
    const uint32_t slot = runs->crossing[cell];
    if (peeler->seeds[runs->run_at[cell]] != cell)
        return true; // another corner's path has moved it
    peeler->seeds[runs->run_at[cell]] = peeler->seeds[runs->run_at[slot]] = GM_NONE;
    if (find_partner(peeler, cell) || find_partner(peeler, slot))
        return true;
    peeler->seeds[runs->run_at[cell]] = cell;
    peeler->seeds[runs->run_at[slot]] = slot;
    return false;
}

static void clear_corner(Peeler *peeler)
{
    const bool last_resort = peeler->kept.count == 0;
    const uint32_t cell = gm_list_pop(last_resort ? &peeler->stuck : &peeler->kept);
    if (peeler->gone[cell])
        return;
    if (last_resort || peeler->meter->ticks >= peeler->deadline || move_pair(peeler, cell))
        remove_cell(peeler, cell);
    else
        gm_list_push(&peeler->stuck, cell, peeler->meter);
}

static void free_unpaired_runs(const GmRuns *runs, uint32_t *seeds)
{
    for (uint32_t run = 0; run < runs->count; run++) {
        const uint32_t slot = seeds[run];
        if (slot != GM_NONE && seeds[gm_runs_across(runs, slot)] != runs->crossing[slot])
            seeds[run] = GM_NONE;
    }
}

static void take_apart(Peeler *peeler)
{
    const GmRuns *runs = peeler->runs;
    for (uint32_t run = 0; run < runs->count; run++) {
        peeler->ends[run][0] = runs->first_slot[run];
        peeler->ends[run][1] = runs->first_slot[run + 1] - 1;
    }
    for (uint32_t row = 0; row < runs->row_count; row++) {
        gm_list_push(&peeler->fresh, peeler->ends[row][0], peeler->meter);
        gm_list_push(&peeler->fresh, peeler->ends[row][1], peeler->meter);
    }
    while (peeler->fresh.count + peeler->kept.count + peeler->stuck.count > 0 &&
           gm_meter_tick(peeler->meter, 2)) {
        if (peeler->fresh.count > 0)
            visit(peeler, gm_list_pop(&peeler->fresh));
        else
            clear_corner(peeler);
    }
}

void gm_peel(const GmRuns *runs, uint32_t *seeds, GmRandom *random, uint64_t ticks, GmMeter *meter)
{
    GmArena arena = {0};
    Peeler peeler = {
        .runs = runs,
        .meter = meter,
        .seeds = seeds,
        .random = random,
        .deadline = meter->ticks + ticks,
        .entry = gm_arena_array(&arena, runs->count, sizeof *peeler.entry),
        .ends = gm_arena_array(&arena, runs->count, sizeof *peeler.ends),
        .gone = gm_arena_array(&arena, runs->first_slot[runs->row_count], sizeof(bool)),
    };
    if (gm_meter_allocated(meter, &arena)) {
        memset(peeler.entry, UINT8_MAX, runs->count * sizeof *peeler.entry);
        free_unpaired_runs(runs, seeds);
        take_apart(&peeler);
    }
    gm_list_free(&peeler.fresh);
    gm_list_free(&peeler.kept);
    gm_list_free(&peeler.stuck);
    gm_list_free(&peeler.reached);
    gm_arena_free(&arena);
}
