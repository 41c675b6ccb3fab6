#include "azul/bound/window.h"

#include "sat/cardinality.h"

#include <string.h>

bool gm_window_init(GmWindow *window, const GmGraph *graph, GmLedger *ledger, const GmSides *arrows,
                    GmArena *arena)
{
    *window = (GmWindow){
        .graph = graph,
        .ledger = ledger,
        .meter = ledger->meter,
        .arrows = arrows,
        .formula.meter = ledger->meter,
        .inside = gm_arena_array(arena, graph->cell_count, sizeof *window->inside),
        .stays = gm_arena_array(arena, graph->cell_count, GM_AXES * sizeof *window->stays),
    };
    return gm_meter_allocated(window->meter, arena);
}

void gm_window_free(GmWindow *window)
{
    gm_list_free(&window->formula.words);
    gm_list_free(&window->cells);
    gm_list_free(&window->edges);
    gm_list_free(&window->terms);
    gm_list_free(&window->literal_of);
    gm_list_free(&window->cycles);
    gm_list_free(&window->rim);
    gm_list_free(&window->rim_cells);
    gm_list_free(&window->inputs);
    gm_list_free(&window->scratch);
}

static void clear_formula(GmWindow *window)
{
    window->formula.words.count = 0;
    window->formula.last_variable = 0;
    window->rim.count = window->rim_cells.count = 0;
    while (window->edges.count > 0)
        window->stays[gm_list_pop(&window->edges)] = 0;
    while (window->terms.count > 0)
        window->literal_of.items[gm_list_pop(&window->terms)] = 0;
}

void gm_window_clear(GmWindow *window)
{
    clear_formula(window);
    window->cycles.count = 0;
    while (window->cells.count > 0)
        window->inside[gm_list_pop(&window->cells)] = false;
}

void gm_window_add(GmWindow *window, uint32_t cell)
{
    if (!window->inside[cell])
        gm_list_push(&window->cells, cell, window->meter);
    window->inside[cell] = true;
}

void gm_window_add_cycles(GmWindow *window, const GmList *cycles)
{
    for (uint32_t at = 0; at < cycles->count; at += 1 + cycles->items[at]) {
        const uint32_t *cells = cycles->items + at + 1;
        uint32_t inside = 0;
        while (inside < cycles->items[at] && window->inside[cells[inside]])
            inside++;
        if (inside == cycles->items[at])
            gm_cycles_append(&window->cycles, cells, inside, window->meter);
    }
}

static void add_to_rim(GmWindow *window, GmLiteral literal, uint32_t cell)
{
    gm_list_push(&window->rim, literal, window->meter);
    gm_list_push(&window->rim_cells, cell, window->meter);
}

GmLiteral gm_window_earlier(GmWindow *window, uint32_t cell, unsigned side)
{
    if (!gm_sides_have(window->graph->links[cell], side))
        return GM_FALSE;
    const uint32_t tail = side % 2 == 0 ? window->graph->neighbour[cell][side] : cell;
    const uint32_t edge = tail * GM_AXES + side / 2;
    if (!window->stays[edge]) {
        window->stays[edge] = gm_formula_literal(&window->formula, true);
        gm_list_push(&window->edges, edge, window->meter);
        if (!window->inside[window->graph->neighbour[cell][side]])
            add_to_rim(window, window->stays[edge], window->graph->neighbour[cell][side]);
    }
    return window->stays[edge] ^ !gm_sides_have(window->arrows[cell], side);
}

static void name_term(GmWindow *window, uint32_t term, GmLiteral literal)
{
    window->literal_of.items[term] = literal;
    gm_list_push(&window->terms, term, window->meter);
}

// The core within which a term may share its literal, or GM_NONE.
static uint32_t sharing_core(const GmWindow *window, uint32_t term, uint32_t fact)
{
    return window->is_coarse && fact % GM_FACTS != GM_FACT_START
               ? gm_ledger_spender(window->ledger, term)
               : GM_NONE;
}

// Gives one literal to the window's terms that the core has of this fact's family.
static void name_family(GmWindow *window, uint32_t fact, uint32_t core)
{
    const GmLedger *ledger = window->ledger;
    const GmLines *lines = ledger->lines;
    const uint32_t line = gm_fact_line(lines, fact);
    const uint32_t first_member = window->terms.count;
    bool any_holds = false;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
        const uint32_t cell = lines->cell_at[slot];
        const uint32_t sibling = cell * GM_FACTS + fact % GM_FACTS;
        const uint32_t end = window->inside[cell] ? gm_ledger_first_term(ledger, cell + 1) : 0;
        for (uint32_t term = gm_ledger_first_term(ledger, cell); term < end; term++) {
            if (gm_ledger_spender(ledger, term) == core &&
                gm_ledger_fact(ledger, term) == sibling) {
                gm_list_push(&window->terms, term, window->meter);
                any_holds |= gm_fact_holds(sibling, window->arrows);
            }
        }
    }
    const GmLiteral any = gm_formula_literal(&window->formula, any_holds);
    for (uint32_t i = first_member; i < window->terms.count; i++)
        window->literal_of.items[window->terms.items[i]] = any;
}

static GmLiteral cell_term(GmWindow *window, uint32_t term, uint32_t fact)
{
    const uint32_t core = sharing_core(window, term, fact);
    if (core == GM_NONE)
        name_term(window, term,
                  gm_formula_literal(&window->formula, gm_fact_holds(fact, window->arrows)));
    else if (!gm_window_term(window, term))
        name_family(window, fact, core);
    return gm_window_term(window, term);
}

static void encode_terms(GmWindow *window, uint32_t cell)
{
    const GmLedger *ledger = window->ledger;
    GmLiteral earlier[GM_SIDES];
    for (unsigned side = 0; side < GM_SIDES; side++)
        earlier[side] = gm_window_earlier(window, cell, side);
    const unsigned possible = gm_facts_possible(window->graph->links[cell]);
    unsigned assumed = 0; // one unspent term is enough to assume a fact false
    for (uint32_t term = gm_ledger_first_term(ledger, cell);
         term < gm_ledger_first_term(ledger, cell + 1); term++) {
        const uint32_t fact = gm_ledger_fact(ledger, term);
        const unsigned bit = fact == GM_NONE ? 0 : possible & 1U << fact % GM_FACTS;
        const bool is_spent = ledger->spent.items[term];
        if (bit == 0 || (!is_spent && (assumed & bit)))
            continue;
        if (!is_spent && window->is_coarse)
            assumed |= bit;
        gm_fact_force(&window->formula, fact % GM_FACTS, earlier, cell_term(window, term, fact));
    }
}

// Forbids the pinwheels of the 2 by 2 square of which this cell is the upper left.
static void encode_square(GmWindow *window, uint32_t corner)
{
    GmLiteral against[GM_SIDES];
    for (unsigned turns = 0; turns < GM_SIDES; turns++) {
        const unsigned side = gm_side_clockwise(turns);
        if (!window->inside[corner] || !gm_sides_have(window->graph->links[corner], side))
            return;
        against[turns] = gm_window_earlier(window, corner, side);
        corner = window->graph->neighbour[corner][side];
    }
    for (unsigned mirror = 0; mirror < 2; mirror++)
        GM_CLAUSE(&window->formula, against[0] ^ mirror, against[1] ^ mirror, against[2] ^ mirror,
                  against[3] ^ mirror);
}

static void encode_cycle(GmWindow *window, const uint32_t *cells, uint32_t length)
{
    GmList *clause = &window->scratch;
    for (unsigned mirror = 0; mirror < 2 && length > GM_SIDES; mirror++) {
        clause->count = 0;
        for (uint32_t i = 0; i < length; i++) {
            const unsigned side = gm_graph_side(window->graph, cells[i], cells[(i + 1) % length]);
            gm_list_push(clause, gm_window_earlier(window, cells[i], side) ^ mirror, window->meter);
        }
        gm_formula_add(&window->formula, clause->items, clause->count);
    }
}

// The prover needs a core's counts up to the first that it may assume false. The repair must also
// know those that are true at home, and no optimum has been seen to need more than these.
static uint32_t counts_needed(const GmWindow *window, uint32_t core)
{
    enum { REPAIR_COUNTS = 5 };
    const GmLedger *ledger = window->ledger;
    const uint32_t start = gm_ledger_core_start(ledger, core);
    const uint32_t *spent = ledger->spent.items + ledger->first_count_term + start;
    uint32_t count =
        (uint32_t)gm_least(ledger->core_ends.items[core] - start, GM_TOTALIZER_MAX_COUNT - 1);
    while (!spent[count - 1])
        count--;
    return window->is_coarse ? count + 1 : REPAIR_COUNTS;
}

// Of the terms outside it counts only those that are true at home. Leaving terms out can only
// weaken the bound.
static void encode_core(GmWindow *window, uint32_t core)
{
    const GmLedger *ledger = window->ledger;
    const uint32_t start = gm_ledger_core_start(ledger, core);
    GmList *inputs = &window->inputs;
    inputs->count = 0;
    for (uint32_t i = start; i < ledger->core_ends.items[core]; i++) {
        const uint32_t term = ledger->entries.items[i];
        GmLiteral literal = gm_window_term(window, term);
        const uint32_t witness =
            literal ? GM_NONE : gm_ledger_witness(ledger, window->arrows, term);
        if (witness != GM_NONE) {
            literal = gm_formula_literal(&window->formula, true);
            add_to_rim(window, literal, witness);
        }
        if (literal)
            gm_list_push(inputs, literal, window->meter);
    }
    // The terms' own order keeps neighbours together in the tree, which makes the repair faster.
    if (window->is_coarse)
        gm_list_sort_without_repeats(inputs);
    GmTotalizer totalizer = {.max_count = counts_needed(window, core)};
    for (uint32_t i = 0; i < inputs->count; i++)
        gm_totalizer_add(&totalizer, &window->formula, inputs->items[i]);
    const GmCount sum = gm_totalizer_finish(&totalizer, &window->formula);
    for (uint32_t count = 2; count <= sum.size; count++)
        name_term(window, ledger->first_count_term + start + count - 1, sum.at_least[count]);
}

// Takes note of the cores that have spent the window's terms from this one on, the oldest last.
static void note_spenders(GmWindow *window, uint32_t first_term, GmList *cores)
{
    for (uint32_t i = first_term; i < window->terms.count; i++) {
        const uint32_t core = gm_ledger_spender(window->ledger, window->terms.items[i]);
        if (core == GM_NONE)
            continue;
        uint32_t place = 0;
        while (place < cores->count && cores->items[place] > core)
            place++;
        if ((place < cores->count && cores->items[place] == core) ||
            !gm_list_extend(cores, 1, window->meter))
            continue;
        memmove(cores->items + place + 1, cores->items + place,
                (cores->count - 1 - place) * sizeof *cores->items);
        cores->items[place] = core;
    }
}

void gm_window_encode(GmWindow *window)
{
    clear_formula(window);
    const uint32_t new_terms = window->ledger->spent.count - window->literal_of.count;
    if (!gm_list_extend(&window->literal_of, new_terms, window->meter))
        return;
    for (uint32_t i = 0; i < window->cells.count && gm_meter_ok(window->meter); i++) {
        encode_terms(window, window->cells.items[i]);
        encode_square(window, window->cells.items[i]);
    }
    const uint32_t *words = window->cycles.items;
    for (uint32_t at = 0; at < window->cycles.count && gm_meter_ok(window->meter);
         at += 1 + words[at])
        encode_cycle(window, words + at + 1, words[at]);

    // A core may hold terms of older ones.
    GmList *cores = &window->scratch;
    cores->count = 0;
    note_spenders(window, 0, cores);
    while (cores->count > 0 && gm_meter_ok(window->meter)) {
        const uint32_t first_count = window->terms.count;
        encode_core(window, gm_list_pop(cores));
        note_spenders(window, first_count, cores);
    }
}

void gm_window_forbid(GmWindow *window, const uint32_t *cells, uint32_t length)
{
    gm_cycles_append(&window->cycles, cells, length, window->meter);
    encode_cycle(window, cells, length);
}

void gm_window_list_assumed(const GmWindow *window, bool no_peaks, GmList *terms)
{
    const GmLedger *ledger = window->ledger;
    const uint32_t *spent = ledger->spent.items;
    terms->count = 0;
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        // A core's lowest unspent count keeps the higher ones false.
        const bool leads = term < ledger->first_count_term || spent[term - 1];
        if ((!spent[term] && leads) || (no_peaks && gm_ledger_is_peak(ledger, term)))
            gm_list_push(terms, term, window->meter);
    }
}
