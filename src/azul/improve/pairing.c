#include "azul/improve/pairing.h"

#include <string.h>

static void add_single(GmPairing *pairing, uint32_t line)
{
    pairing->partner[line] = GM_NONE;
    pairing->single_index[line] = pairing->single_count;
    pairing->singles[pairing->single_count++] = line;
}

static void drop_single(GmPairing *pairing, uint32_t line, uint32_t partner)
{
    const uint32_t last = pairing->singles[--pairing->single_count];
    pairing->singles[pairing->single_index[line]] = last;
    pairing->single_index[last] = pairing->single_index[line];
    pairing->partner[line] = partner;
}

static void survey_line(GmPairing *pairing, const bool *pinned, uint32_t line)
{
    const GmLines *lines = pairing->lines;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++)
        pairing->across[slot] = gm_lines_across(lines, slot);
    const uint32_t start = pairing->starts[line];
    const uint32_t other = pairing->across[start];
    if (pinned && pinned[line])
        pairing->partner[line] = GM_PINNED;
    else if (pairing->starts[other] != lines->crossing[start] || (pinned && pinned[other]))
        add_single(pairing, line);
    else
        pairing->partner[line] = other;
}

bool gm_pairing_init(GmPairing *pairing, const GmGraph *graph, const GmLines *lines,
                     const uint32_t *starts, const bool *pinned, GmArena *arena, GmMeter *meter)
{
    *pairing = (GmPairing){
        .lines = lines,
        .across = gm_arena_array(arena, graph->cell_count, GM_AXES * sizeof *pairing->across),
        .starts = gm_arena_array(arena, lines->count, sizeof *pairing->starts),
        .partner = gm_arena_array(arena, lines->count, sizeof *pairing->partner),
        .singles = gm_arena_array(arena, lines->count, sizeof *pairing->singles),
        .single_index = gm_arena_array(arena, lines->count, sizeof *pairing->single_index),
    };
    if (!gm_meter_allocated(meter, arena))
        return false;
    memcpy(pairing->starts, starts, lines->count * sizeof *starts);
    for (uint32_t line = 0;
         line < lines->count && gm_meter_tick(meter, gm_lines_length(lines, line)); line++)
        survey_line(pairing, pinned, line);
    return gm_penalties_init(&pairing->penalties, graph, lines, pairing->starts, arena, meter);
}

void gm_pairing_move(GmPairing *pairing, uint32_t slot)
{
    const GmLines *lines = pairing->lines;
    const uint32_t line = lines->line_at[slot];
    if (pairing->starts[line] == slot)
        return;
    if (pairing->partner[line] != GM_NONE) {
        add_single(pairing, pairing->partner[line]);
        add_single(pairing, line);
    }
    gm_penalties_move(&pairing->penalties, slot);
    const uint32_t other = pairing->across[slot];
    if (pairing->starts[other] == lines->crossing[slot] && pairing->partner[other] != GM_PINNED) {
        drop_single(pairing, line, other);
        drop_single(pairing, other, line);
    }
}
