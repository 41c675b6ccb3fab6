#include "azul/solver/ledger.h"

#include <string.h>

bool gm_ledger_init(GmLedger *ledger, const GmRuns *runs, const bool *independent, GmArena *arena,
                    GmMeter *meter)
{
    const uint32_t cell_count = runs->first_slot[runs->row_count];
    *ledger = (GmLedger){
        .runs = runs,
        .independent = independent,
        .meter = meter,
        .first_count_term = cell_count * GM_CELL_TERMS,
        .core_of = gm_arena_array(arena, cell_count, sizeof *ledger->core_of),
    };
    if (!gm_meter_allocated(meter, arena) ||
        !gm_list_extend(&ledger->spent, ledger->first_count_term, meter))
        return false;
    memset(ledger->core_of, UINT8_MAX, cell_count * sizeof *ledger->core_of);
    return true;
}

void gm_ledger_free(GmLedger *ledger)
{
    gm_list_free(&ledger->entries);
    gm_list_free(&ledger->core_at);
    gm_list_free(&ledger->core_ends);
    gm_list_free(&ledger->next_core);
    gm_list_free(&ledger->spent);
}

unsigned gm_ledger_independent_axis(const GmLedger *ledger, uint32_t cell)
{
    unsigned axis = 0;
    while (axis < GM_AXES && !ledger->independent[gm_runs_through(ledger->runs, cell, axis)])
        axis++;
    return axis;
}

unsigned gm_ledger_true_terms(const GmLedger *ledger, uint32_t cell, GmSides earlier)
{
    const unsigned in_row = gm_sides_along(earlier, GM_AXIS_ROW);
    const unsigned in_column = gm_sides_along(earlier, GM_AXIS_COLUMN);
    const unsigned axis = gm_ledger_independent_axis(ledger, cell);
    const unsigned in_independent = axis < GM_AXES ? gm_sides_along(earlier, axis) : 1;
    const bool lone_seed = (in_row == 0 || in_column == 0) && in_independent > 0;
    return (unsigned)(in_row == 2) << GM_TERM_ROW_PEAK |
           (unsigned)(in_column == 2) << GM_TERM_COLUMN_PEAK |
           (unsigned)(in_independent == 2) << GM_TERM_SECOND_SEED |
           (unsigned)lone_seed << GM_TERM_LONE_SEED;
}

// Swapping the successors of two members joins their rings, provided that those differ.
static void join_clusters(GmLedger *ledger, uint32_t core, uint32_t other)
{
    uint32_t *next = ledger->next_core.items;
    uint32_t member = other;
    do {
        if (member == core)
            return;
        member = next[member];
    } while (member != other);
    const uint32_t successor = next[other];
    next[other] = next[core];
    next[core] = successor;
}

bool gm_ledger_enter(GmLedger *ledger, const GmList *terms)
{
    GmMeter *meter = ledger->meter;
    const uint32_t core = gm_ledger_core_count(ledger);
    if (!gm_list_reserve(&ledger->entries, terms->count, meter) ||
        !gm_list_reserve(&ledger->core_at, terms->count, meter) ||
        !gm_list_reserve(&ledger->core_ends, 1, meter) ||
        !gm_list_reserve(&ledger->next_core, 1, meter) ||
        !gm_list_extend(&ledger->spent, terms->count, meter))
        return false;

    // "At least one" is the point that the core earns.
    ledger->spent.items[ledger->first_count_term + ledger->entries.count] = true;
    gm_list_push(&ledger->next_core, core, meter);
    for (uint32_t i = 0; i < terms->count; i++) {
        const uint32_t term = terms->items[i];
        ledger->spent.items[term] = true;
        gm_list_push(&ledger->entries, term, meter);
        gm_list_push(&ledger->core_at, core, meter);
        if (term >= ledger->first_count_term)
            join_clusters(ledger, core, ledger->core_at.items[term - ledger->first_count_term]);
        else if (ledger->core_of[term / GM_CELL_TERMS] != GM_NONE)
            join_clusters(ledger, core, ledger->core_of[term / GM_CELL_TERMS]);
        else
            ledger->core_of[term / GM_CELL_TERMS] = core;
    }
    gm_list_push(&ledger->core_ends, ledger->entries.count, meter);
    return true;
}
