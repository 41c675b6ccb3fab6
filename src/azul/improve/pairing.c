#include "azul/improve/pairing.h"

#include <string.h>

static void add_single(GmPairing *pairing, uint32_t run)
{
    pairing->partner[run] = GM_NONE;
    pairing->single_index[run] = pairing->single_count;
    pairing->singles[pairing->single_count++] = run;
}

static void drop_single(GmPairing *pairing, uint32_t run, uint32_t partner)
{
    const uint32_t last = pairing->singles[--pairing->single_count];
    pairing->singles[pairing->single_index[run]] = last;
    pairing->single_index[last] = pairing->single_index[run];
    pairing->partner[run] = partner;
}

static void survey_run(GmPairing *pairing, const GmGraph *graph, const bool *pinned, uint32_t run)
{
    const GmRuns *runs = pairing->runs;
    const GmCell first = graph->cells[runs->cell_at[runs->first_slot[run]]];
    const bool is_row = run < runs->row_count;
    pairing->extents[run] = (GmExtent){
        .line = is_row ? first.row : first.column,
        .start = is_row ? first.column : first.row,
        .length = gm_runs_length(runs, run),
        .first_slot = runs->first_slot[run],
    };
    for (uint32_t slot = runs->first_slot[run]; slot < runs->first_slot[run + 1]; slot++)
        pairing->across[slot] = gm_runs_across(runs, slot);
    const uint32_t seed = pairing->seeds[run];
    const uint32_t other = pairing->across[seed];
    if (pinned && pinned[run])
        pairing->partner[run] = GM_PINNED;
    else if (pairing->seeds[other] != runs->crossing[seed] || (pinned && pinned[other]))
        add_single(pairing, run);
    else
        pairing->partner[run] = other;
}

bool gm_pairing_init(GmPairing *pairing, const GmGraph *graph, const GmRuns *runs,
                     const uint32_t *seeds, const bool *pinned, GmArena *arena, GmMeter *meter)
{
    *pairing = (GmPairing){
        .runs = runs,
        .extents = gm_arena_array(arena, runs->count, sizeof *pairing->extents),
        .across = gm_arena_array(arena, graph->cell_count, GM_AXES * sizeof *pairing->across),
        .seeds = gm_arena_array(arena, runs->count, sizeof *pairing->seeds),
        .partner = gm_arena_array(arena, runs->count, sizeof *pairing->partner),
        .singles = gm_arena_array(arena, runs->count, sizeof *pairing->singles),
        .single_index = gm_arena_array(arena, runs->count, sizeof *pairing->single_index),
    };
    if (!gm_meter_allocated(meter, arena))
        return false;
    memcpy(pairing->seeds, seeds, runs->count * sizeof *seeds);
    for (uint32_t run = 0; run < runs->count && gm_meter_tick(meter, gm_runs_length(runs, run));
         run++)
        survey_run(pairing, graph, pinned, run);
    return gm_penalties_init(&pairing->penalties, graph, runs, pairing->seeds, arena, meter);
}

void gm_pairing_move(GmPairing *pairing, uint32_t slot)
{
    const GmRuns *runs = pairing->runs;
    const uint32_t run = runs->run_at[slot];
    if (pairing->seeds[run] == slot)
        return;
    if (pairing->partner[run] != GM_NONE) {
        add_single(pairing, pairing->partner[run]);
        add_single(pairing, run);
    }
    gm_penalties_move(&pairing->penalties, slot);
    const uint32_t other = pairing->across[slot];
    if (pairing->seeds[other] == runs->crossing[slot] && pairing->partner[other] != GM_PINNED) {
        drop_single(pairing, run, other);
        drop_single(pairing, other, run);
    }
}
