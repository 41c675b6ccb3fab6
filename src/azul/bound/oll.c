#include "azul/bound/oll.h"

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
    for (uint32_t run = 0; run < runs->count; run++)
        ledger->independent_count += independent[run];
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

uint32_t gm_ledger_run_of(const GmLedger *ledger, uint32_t term)
{
    if (term >= ledger->first_count_term)
        return GM_NONE;
    const uint32_t cell = term / GM_CELL_TERMS;
    const unsigned kind = term % GM_CELL_TERMS;
    const bool independent_row = ledger->independent[ledger->runs->run_at[cell]];
    const bool along_row = kind == GM_TERM_ROW_PEAK ||
                           kind == (independent_row ? GM_TERM_SECOND_SEED : GM_TERM_LONE_SEED);
    return gm_runs_through(ledger->runs, cell, along_row ? GM_AXIS_ROW : GM_AXIS_COLUMN);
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

bool gm_ledger_enter(GmLedger *ledger, GmList *terms)
{
    gm_list_sort(terms);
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

// `names` holds, by the source's entry, the number that its count term has in the copy, or GM_NONE.
static void copy_core(GmLedger *ledger, const GmLedger *source, uint32_t core, uint32_t *names,
                      GmList *terms)
{
    const uint32_t start = gm_ledger_core_start(source, core);
    terms->count = 0;
    for (uint32_t i = start; i < source->core_ends.items[core]; i++) {
        uint32_t term = source->entries.items[i];
        if (term >= source->first_count_term)
            term = names[term - source->first_count_term];
        if (term == GM_NONE)
            return;
        gm_list_push(terms, term, ledger->meter);
    }
    for (uint32_t i = 0; i < terms->count; i++)
        names[start + i] = ledger->spent.count + i;
    if (gm_meter_ok(ledger->meter))
        gm_ledger_enter(ledger, terms);
}

bool gm_ledger_copy_pruned(GmLedger *ledger, const GmLedger *source, uint32_t count,
                           GmRandom *random)
{
    GmArena arena = {0};
    GmList terms = {0};
    const uint32_t core_count = gm_ledger_core_count(source);
    uint32_t *names = gm_arena_array(&arena, source->entries.count, sizeof *names);
    bool *dropped = gm_arena_array(&arena, core_count, sizeof *dropped);
    if (gm_meter_allocated(ledger->meter, &arena) && core_count > 0) {
        memset(names, UINT8_MAX, source->entries.count * sizeof *names);
        for (uint32_t i = 0; i < count; i++)
            dropped[source->core_at.items[gm_random_below(random, source->entries.count)]] = true;
        for (uint32_t core = 0; core < core_count && gm_meter_ok(ledger->meter); core++)
            if (!dropped[core])
                copy_core(ledger, source, core, names, &terms);
    }
    gm_list_free(&terms);
    gm_arena_free(&arena);
    return gm_meter_ok(ledger->meter);
}
