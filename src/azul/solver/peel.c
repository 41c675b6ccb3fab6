// Takes the finished shape apart, one corner at a time: a corner is a cell that ends what is left
// of both its runs, and there always is one. A run's last cell is its seed. Corners that seed two
// runs are kept as long as possible; when only they are left, one gives up its pair.
#include "azul/solver/peel.h"

#include "azul/solver/list.h"

typedef struct {
    const GmRuns *runs;
    GmMeter *meter;
    uint32_t *seeds;     // GM_NONE for a run that is free to end anywhere
    uint32_t (*ends)[2]; // by run: the first and the last slot left
    bool *gone;          // by cell
    GmList fresh;        // cells that may have become corners
    GmList kept;         // corners that were passed over for their pair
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
    uint32_t *row_seed = &peeler->seeds[runs->run_at[cell]];
    uint32_t *column_seed = &peeler->seeds[runs->run_at[slot]];
    if (*row_seed == GM_NONE && *column_seed == GM_NONE) {
        *row_seed = cell;
        *column_seed = slot;
    }
    if (*row_seed == cell && !(is_last(peeler, cell) && is_last(peeler, slot)))
        gm_list_push(&peeler->kept, cell, peeler->meter);
    else
        remove_cell(peeler, cell);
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
    while (peeler->fresh.count + peeler->kept.count > 0 && gm_meter_tick(peeler->meter, 2)) {
        if (peeler->fresh.count > 0) {
            visit(peeler, peeler->fresh.items[--peeler->fresh.count]);
            continue;
        }
        const uint32_t cell = peeler->kept.items[--peeler->kept.count];
        if (!peeler->gone[cell])
            remove_cell(peeler, cell);
    }
}

void gm_peel(const GmRuns *runs, uint32_t *seeds, GmMeter *meter)
{
    GmArena arena = {0};
    Peeler peeler = {
        .runs = runs,
        .meter = meter,
        .seeds = seeds,
        .ends = gm_arena_array(&arena, runs->count, sizeof *peeler.ends),
        .gone = gm_arena_array(&arena, runs->first_slot[runs->row_count], sizeof(bool)),
    };
    if (gm_meter_allocated(meter, &arena)) {
        free_unpaired_runs(runs, seeds);
        take_apart(&peeler);
    }
    gm_list_free(&peeler.fresh);
    gm_list_free(&peeler.kept);
    gm_arena_free(&arena);
}
