#include "azul/bound/oll.h"

#include <assert.h>
#include <string.h>

bool gm_ledger_init(GmLedger *ledger, const GmLines *lines, const bool *independent, GmMeter *meter)
{
    const uint32_t cell_count = lines->first_slot[lines->row_count];
    *ledger = (GmLedger){
        .lines = lines,
        .independent = independent,
        .meter = meter,
        .first_count_term = cell_count * GM_CELL_TERMS,
    };
    if (!gm_meter_ok(meter) || !gm_list_extend(&ledger->spent, ledger->first_count_term, meter))
        return false;
    for (uint32_t line = 0; line < lines->count; line++)
        ledger->independent_count += independent[line];
    return true;
}

void gm_ledger_free(GmLedger *ledger)
{
    gm_list_free(&ledger->entries);
    gm_list_free(&ledger->core_at);
    gm_list_free(&ledger->core_ends);
    gm_list_free(&ledger->spent);
}

unsigned gm_ledger_independent_axis(const GmLedger *ledger, uint32_t cell)
{
    unsigned axis = 0;
    while (axis < GM_AXES && !ledger->independent[gm_lines_through(ledger->lines, cell, axis)])
        axis++;
    return axis;
}

uint32_t gm_ledger_line_of(const GmLedger *ledger, uint32_t term)
{
    if (term >= ledger->first_count_term)
        return GM_NONE;
    const uint32_t cell = term / GM_CELL_TERMS;
    const unsigned kind = term % GM_CELL_TERMS;
    const bool independent_row = ledger->independent[ledger->lines->line_at[cell]];
    const bool along_row = kind == GM_TERM_ROW_PEAK ||
                           kind == (independent_row ? GM_TERM_SECOND_START : GM_TERM_LONE_START);
    return gm_lines_through(ledger->lines, cell, along_row ? GM_AXIS_ROW : GM_AXIS_COLUMN);
}

unsigned gm_ledger_true_terms(const GmLedger *ledger, uint32_t cell, GmSides earlier)
{
    const unsigned in_row = gm_sides_along(earlier, GM_AXIS_ROW);
    const unsigned in_column = gm_sides_along(earlier, GM_AXIS_COLUMN);
    const unsigned axis = gm_ledger_independent_axis(ledger, cell);
    const unsigned in_independent = axis < GM_AXES ? gm_sides_along(earlier, axis) : 1;
    const bool lone_start = (in_row == 0 || in_column == 0) && in_independent > 0;
    return (unsigned)(in_row == 2) << GM_TERM_ROW_PEAK |
           (unsigned)(in_column == 2) << GM_TERM_COLUMN_PEAK |
           (unsigned)(in_independent == 2) << GM_TERM_SECOND_START |
           (unsigned)lone_start << GM_TERM_LONE_START;
}

// Cores nest only a few deep.
// NOLINTNEXTLINE(misc-no-recursion)
uint32_t gm_ledger_witness(const GmLedger *ledger, const GmSides *arrows, uint32_t term)
{
    if (term < ledger->first_count_term) {
        const uint32_t cell = term / GM_CELL_TERMS;
        return gm_ledger_true_terms(ledger, cell, arrows[cell]) >> term % GM_CELL_TERMS & 1U
                   ? cell
                   : GM_NONE;
    }
    const uint32_t entry = term - ledger->first_count_term;
    const uint32_t core = ledger->core_at.items[entry];
    const uint32_t start = gm_ledger_core_start(ledger, core);
    uint32_t missing = entry - start + 1;
    for (uint32_t i = start; i < ledger->core_ends.items[core] && gm_meter_tick(ledger->meter, 1);
         i++) {
        const uint32_t cell = gm_ledger_witness(ledger, arrows, ledger->entries.items[i]);
        if (cell != GM_NONE && --missing == 0)
            return cell;
    }
    return GM_NONE;
}

void gm_ledger_list_defects(const GmLedger *ledger, const GmSides *arrows, GmList *terms)
{
    GmMeter *meter = ledger->meter;
    GmArena arena = {0};
    bool *holds = gm_arena_array(&arena, ledger->spent.count, sizeof *holds);
    if (!gm_meter_allocated(meter, &arena)) {
        gm_arena_free(&arena);
        return;
    }
    for (uint32_t cell = 0;
         cell < ledger->first_count_term / GM_CELL_TERMS && gm_meter_tick(meter, 1); cell++)
        for (unsigned kinds = gm_ledger_true_terms(ledger, cell, arrows[cell]); kinds;
             kinds &= kinds - 1)
            holds[cell * GM_CELL_TERMS + (unsigned)__builtin_ctz(kinds)] = true;
    for (uint32_t core = 0; core < gm_ledger_core_count(ledger); core++) {
        const uint32_t start = gm_ledger_core_start(ledger, core);
        uint32_t next_count = ledger->first_count_term + start;
        for (uint32_t i = start; i < ledger->core_ends.items[core]; i++)
            if (holds[ledger->entries.items[i]])
                holds[next_count++] = true;
    }
    for (uint32_t term = 0; term < ledger->spent.count; term++)
        if (holds[term] && !ledger->spent.items[term])
            gm_list_push(terms, term, meter);
    gm_arena_free(&arena);
}

bool gm_ledger_enter(GmLedger *ledger, GmList *terms)
{
    assert(terms->count > 0);
    gm_list_sort(terms);
    GmMeter *meter = ledger->meter;
    const uint32_t core = gm_ledger_core_count(ledger);
    if (!gm_list_reserve(&ledger->entries, terms->count, meter) ||
        !gm_list_reserve(&ledger->core_at, terms->count, meter) ||
        !gm_list_reserve(&ledger->core_ends, 1, meter) ||
        !gm_list_extend(&ledger->spent, terms->count, meter))
        return false;

    // "At least one" is the point that the core earns.
    ledger->spent.items[ledger->first_count_term + ledger->entries.count] = core + 1;
    for (uint32_t i = 0; i < terms->count; i++) {
        const uint32_t term = terms->items[i];
        assert(!ledger->spent.items[term]);
        ledger->spent.items[term] = core + 1;
        gm_list_push(&ledger->entries, term, meter);
        gm_list_push(&ledger->core_at, core, meter);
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
        if (term == GM_NONE || ledger->spent.items[term])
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

static bool have_same_core(const GmLedger *ledger, const GmLedger *other, uint32_t core)
{
    const uint32_t start = gm_ledger_core_start(other, core);
    const uint32_t end = other->core_ends.items[core];
    return core < gm_ledger_core_count(ledger) && ledger->core_ends.items[core] == end &&
           memcmp(ledger->entries.items + start, other->entries.items + start,
                  (end - start) * sizeof *other->entries.items) == 0;
}

bool gm_ledger_merge(GmLedger *ledger, const GmLedger *source)
{
    GmList terms = {0};
    GmList names = {0};
    const uint32_t core_count = gm_ledger_core_count(source);
    uint32_t core = 0;
    while (core < core_count && have_same_core(ledger, source, core))
        core++;
    const uint32_t shared_entries = gm_ledger_core_start(source, core);
    if (gm_list_extend(&names, source->entries.count, ledger->meter))
        for (uint32_t i = 0; i < names.count; i++)
            names.items[i] = i < shared_entries ? source->first_count_term + i : GM_NONE;
    for (; core < core_count && gm_meter_ok(ledger->meter); core++)
        copy_core(ledger, source, core, names.items, &terms);
    gm_list_free(&terms);
    gm_list_free(&names);
    return gm_meter_ok(ledger->meter);
}
