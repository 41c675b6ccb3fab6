#include "azul/bound/ledger.h"

#include <assert.h>
#include <string.h>

bool gm_ledger_init(GmLedger *ledger, const GmLines *lines, GmSets sets, GmMeter *meter)
{
    *ledger = (GmLedger){.lines = lines, .sets = sets, .meter = meter};
    ledger->first_count_term = gm_ledger_first_term(ledger, lines->first_slot[lines->row_count]);
    if (!gm_meter_ok(meter) || !gm_list_extend(&ledger->spent, ledger->first_count_term, meter))
        return false;
    for (uint32_t set = 0; set < sets.count; set++)
        for (uint32_t line = 0; line < lines->count; line++)
            ledger->set_sizes += sets.has[set][line];
    return true;
}

void gm_ledger_free(GmLedger *ledger)
{
    gm_list_free(&ledger->entries);
    gm_list_free(&ledger->core_at);
    gm_list_free(&ledger->core_ends);
    gm_list_free(&ledger->spent);
}

uint32_t gm_ledger_fact(const GmLedger *ledger, uint32_t term)
{
    const uint32_t last_set = ledger->sets.count - 1; // as a shift and a mask, to spare a division
    const uint32_t cell = term / GM_SET_TERMS >> last_set;
    const unsigned kind = term % GM_SET_TERMS;
    if (kind <= GM_TERM_COLUMN_PEAK)
        return cell * GM_FACTS + GM_FACT_PEAK + kind;
    const bool *set = ledger->sets.has[term / GM_SET_TERMS & last_set];
    for (unsigned axis = 0; axis < GM_AXES; axis++)
        if (set[gm_lines_through(ledger->lines, cell, axis)])
            return cell * GM_FACTS + (kind == GM_TERM_SECOND_START
                                          ? GM_FACT_PEAK + axis
                                          : GM_FACT_START_ONLY + (axis ^ 1));
    return kind == GM_TERM_SECOND_START ? GM_NONE : cell * GM_FACTS + GM_FACT_START;
}

uint32_t gm_ledger_line_of(const GmLedger *ledger, uint32_t term)
{
    const uint32_t fact = term < ledger->first_count_term ? gm_ledger_fact(ledger, term) : GM_NONE;
    return fact == GM_NONE ? GM_NONE : gm_fact_line(ledger->lines, fact);
}

static uint32_t cell_witness(const GmLedger *ledger, const GmSides *arrows, uint32_t term)
{
    const uint32_t fact = gm_ledger_fact(ledger, term);
    return fact != GM_NONE && gm_fact_holds(fact, arrows) ? fact / GM_FACTS : GM_NONE;
}

// Cores nest only a few deep.
// NOLINTNEXTLINE(misc-no-recursion)
uint32_t gm_ledger_witness(const GmLedger *ledger, const GmSides *arrows, uint32_t term)
{
    if (term < ledger->first_count_term)
        return cell_witness(ledger, arrows, term);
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
    for (uint32_t term = 0; term < ledger->first_count_term; term++) {
        if (term % GM_SET_TERMS == 0 && !gm_meter_tick(meter, 1))
            break;
        holds[term] = cell_witness(ledger, arrows, term) != GM_NONE;
    }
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

bool gm_ledger_is_no_worse(const GmLedger *ledger, const GmLedger *other)
{
    const int64_t lead =
        gm_ledger_total(ledger) * other->sets.count - gm_ledger_total(other) * ledger->sets.count;
    return lead != 0 ? lead > 0 : ledger->entries.count <= other->entries.count;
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
