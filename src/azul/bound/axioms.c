#include "azul/bound/axioms.h"

#include "azul/bound/faces.h"

static void add_to_region(GmAxioms *axioms, uint32_t cell)
{
    GmList *region = &axioms->cells;
    const uint32_t place = axioms->place_of[cell];
    if (place < region->count && region->items[place] == cell)
        return;
    axioms->place_of[cell] = region->count;
    gm_list_push(region, cell, axioms->formula.meter);
}

static bool build_region(GmAxioms *axioms, const GmGraph *graph, const GmList *cells)
{
    GmMeter *meter = axioms->formula.meter;
    GmList *region = &axioms->cells;
    for (uint32_t i = 0; i < cells->count; i++)
        add_to_region(axioms, cells->items[i]);
    for (uint32_t i = 0, count = region->count; i < count; i++)
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_sides_have(graph->links[region->items[i]], side))
                add_to_region(axioms, graph->neighbour[region->items[i]][side]);
    gm_list_sort(region);
    GmArena *arena = &axioms->arena;
    GmCell *positions = gm_arena_array(arena, region->count, sizeof *positions);
    axioms->home = gm_arena_array(arena, region->count, sizeof *axioms->home);
    axioms->earlier = gm_arena_array(arena, region->count, sizeof *axioms->earlier);
    if (!gm_meter_allocated(meter, arena))
        return false;
    for (uint32_t place = 0; place < region->count; place++) {
        positions[place] = graph->cells[region->items[place]];
        axioms->place_of[region->items[place]] = place;
    }
    return gm_graph_build(&axioms->graph, (GmAzulShape){region->count, positions}, arena, meter);
}

static GmLiteral new_literal(GmAxioms *axioms, GmMeaning meaning)
{
    gm_buffer_append(&axioms->meanings, &meaning, sizeof meaning);
    if (axioms->meanings.failed)
        axioms->formula.meter->status = GM_NO_MEMORY;
    return gm_formula_literal(&axioms->formula, !meaning.reversed);
}

GmLiteral gm_axioms_count(GmAxioms *axioms, uint32_t first, uint32_t last, uint32_t at_least,
                          bool holds_at_home)
{
    return new_literal(axioms, (GmMeaning){first, last, at_least, !holds_at_home});
}

static void name_arrows(GmAxioms *axioms, uint32_t place, const GmSides *arrows)
{
    const GmGraph *graph = &axioms->graph;
    const uint32_t cell = axioms->cells.items[place];
    axioms->home[place] = arrows[cell] & graph->links[place];
    for (unsigned side = 0; side < GM_SIDES; side++) {
        if (!gm_sides_have(graph->links[place], side)) {
            axioms->earlier[place][side] = GM_FALSE;
        } else if (side == GM_SIDE_RIGHT || side == GM_SIDE_DOWN) {
            const GmMeaning meaning = {.first = GM_AXES * cell + side / 2 + 1,
                                       .reversed = gm_sides_have(arrows[cell], side)};
            const GmLiteral goes_first = new_literal(axioms, meaning);
            axioms->earlier[place][side] = gm_not(goes_first);
            axioms->earlier[graph->neighbour[place][side]][side ^ 1] = goes_first;
        }
    }
}

static void forbid_short_cycles(GmAxioms *axioms)
{
    const GmGraph *graph = &axioms->graph;
    for (uint32_t place = 0; place < graph->cell_count; place++) {
        if (gm_sides_have(graph->links[place], GM_SIDE_RIGHT) &&
            gm_sides_have(graph->links[place], GM_SIDE_DOWN) &&
            gm_sides_have(graph->links[place + 1], GM_SIDE_DOWN)) {
            const uint32_t below = graph->neighbour[place][GM_SIDE_DOWN];
            gm_axioms_forbid(axioms, (const uint32_t[]){place, place + 1, below + 1, below}, 4);
        }
    }
    GmList faces = {0};
    GmMeter *meter = axioms->formula.meter;
    gm_faces_list(graph, &faces, meter);
    for (uint32_t at = 0; at < faces.count && gm_meter_ok(meter); at += 1 + faces.items[at])
        gm_axioms_forbid(axioms, faces.items + at + 1, faces.items[at]);
    gm_list_free(&faces);
}

bool gm_axioms_init(GmAxioms *axioms, const GmAccount *account, const GmSides *arrows,
                    const GmList *cells, uint32_t *place_of, GmMeter *meter)
{
    *axioms = (GmAxioms){.account = account, .formula.meter = meter};
    axioms->place_of = place_of;
    if (!build_region(axioms, account->graph, cells))
        return false;
    for (uint32_t place = 0; place < axioms->cells.count; place++)
        name_arrows(axioms, place, arrows);
    forbid_short_cycles(axioms);
    return gm_meter_ok(meter);
}

void gm_axioms_free(GmAxioms *axioms)
{
    gm_arena_free(&axioms->arena);
    gm_list_free(&axioms->cells);
    gm_list_free(&axioms->formula.words);
    gm_buffer_free(&axioms->meanings);
    gm_list_free(&axioms->rules);
    gm_list_free(&axioms->defects);
    gm_list_free(&axioms->scratch);
}

// Notes the rule of the clauses that the formula has gained since it had so many words.
static void note_rule(GmAxioms *axioms, uint32_t rule, uint32_t words_before)
{
    const GmList *words = &axioms->formula.words;
    for (uint32_t at = words_before; at < words->count; at += 1 + words->items[at])
        gm_list_push(&axioms->rules, rule, axioms->formula.meter);
}

void gm_axioms_add_clause(GmAxioms *axioms, uint32_t rule, const GmLiteral *literals,
                          uint32_t count)
{
    const uint32_t words_before = axioms->formula.words.count;
    gm_formula_add(&axioms->formula, literals, count);
    note_rule(axioms, rule, words_before);
}

// The entry's fact, with its cell numbered as the region numbers it.
static uint32_t local_fact(const GmAxioms *axioms, uint32_t entry)
{
    const uint32_t fact = axioms->account->entries.items[entry];
    return axioms->place_of[fact / GM_FACTS] * GM_FACTS + fact % GM_FACTS;
}

bool gm_axioms_holds_at_home(const GmAxioms *axioms, uint32_t entry)
{
    return gm_fact_holds(local_fact(axioms, entry), axioms->home);
}

void gm_axioms_force(GmAxioms *axioms, uint32_t entry, GmLiteral count)
{
    const uint32_t fact = local_fact(axioms, entry);
    const uint32_t words_before = axioms->formula.words.count;
    gm_fact_force(&axioms->formula, fact % GM_FACTS, axioms->earlier[fact / GM_FACTS], count);
    note_rule(axioms, GM_RULE_TERM + entry, words_before);
    if (gm_fact_holds(fact, axioms->home))
        gm_list_push(&axioms->defects, fact / GM_FACTS, axioms->formula.meter);
}

void gm_axioms_forbid(GmAxioms *axioms, const uint32_t *places, uint32_t length)
{
    GmList *clause = &axioms->scratch;
    if (!gm_list_reserve(clause, length, axioms->formula.meter))
        return;
    for (unsigned backwards = 0; backwards < 2; backwards++) {
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t next = places[(i + 1) % length];
            const unsigned side = gm_graph_side(&axioms->graph, places[i], next);
            const GmLiteral next_is_earlier = axioms->earlier[places[i]][side];
            if (backwards)
                clause->items[length - 1 - i] = next_is_earlier;
            else
                clause->items[i] = gm_not(next_is_earlier);
        }
        gm_axioms_add_clause(axioms, GM_RULE_CYCLE, clause->items, length);
    }
}
