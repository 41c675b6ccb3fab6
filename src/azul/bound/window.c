#include "azul/bound/window.h"

#include "sat/cardinality.h"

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
    return gm_meter_allocated(window->meter, arena) &&
           gm_list_extend(&window->literal_of, ledger->spent.count, window->meter);
}

void gm_window_free(GmWindow *window)
{
    gm_list_free(&window->formula.words);
    gm_list_free(&window->cells);
    gm_list_free(&window->edges);
    gm_list_free(&window->terms);
    gm_list_free(&window->literal_of);
    gm_list_free(&window->cluster);
    gm_list_free(&window->scratch);
}

void gm_window_clear(GmWindow *window)
{
    window->formula.words.count = 0;
    window->formula.last_variable = 0;
    while (window->cells.count > 0)
        window->inside[gm_list_pop(&window->cells)] = false;
    while (window->edges.count > 0)
        window->stays[gm_list_pop(&window->edges)] = 0;
    while (window->terms.count > 0)
        window->literal_of.items[gm_list_pop(&window->terms)] = 0;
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
    }
    return window->stays[edge] ^ !gm_sides_have(window->arrows[cell], side);
}

static void name_term(GmWindow *window, uint32_t term, GmLiteral literal)
{
    window->literal_of.items[term] = literal;
    gm_list_push(&window->terms, term, window->meter);
}

static GmLiteral cell_term(GmWindow *window, uint32_t cell, unsigned kind)
{
    const uint32_t term = cell * GM_CELL_TERMS + kind;
    if (!gm_window_term(window, term)) {
        const unsigned at_home = gm_ledger_true_terms(window->ledger, cell, window->arrows[cell]);
        name_term(window, term, gm_formula_literal(&window->formula, at_home >> kind & 1U));
    }
    return gm_window_term(window, term);
}

static void encode_terms(GmWindow *window, uint32_t cell)
{
    GmFormula *formula = &window->formula;
    GmLiteral earlier[GM_AXES][2];
    for (unsigned side = 0; side < GM_SIDES; side++)
        earlier[side / 2][side % 2] = gm_window_earlier(window, cell, side);

    const unsigned independent = gm_ledger_independent_axis(window->ledger, cell);
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        const GmLiteral *along = earlier[axis];
        if (along[0] != GM_FALSE && along[1] != GM_FALSE) {
            const GmLiteral peak = cell_term(window, cell, GM_TERM_ROW_PEAK + axis);
            GM_CLAUSE(formula, gm_not(along[0]), gm_not(along[1]), peak);
            if (axis == independent) {
                const GmLiteral second = cell_term(window, cell, GM_TERM_SECOND_SEED);
                GM_CLAUSE(formula, gm_not(along[0]), gm_not(along[1]), second);
            }
        }
        if (independent == GM_AXES)
            GM_CLAUSE(formula, along[0], along[1], cell_term(window, cell, GM_TERM_LONE_SEED));
        for (unsigned end = 0; end < 2 && independent == (axis ^ 1); end++) {
            if (earlier[independent][end] == GM_FALSE)
                continue;
            const GmLiteral lone = cell_term(window, cell, GM_TERM_LONE_SEED);
            GM_CLAUSE(formula, along[0], along[1], gm_not(earlier[independent][end]), lone);
        }
    }
}

// Forbids the pinwheels of each 2 by 2 square that this cell completes.
static void encode_squares(GmWindow *window, uint32_t cell)
{
    const GmGraph *graph = window->graph;
    for (unsigned first = 0; first < GM_SIDES; first++) {
        GmLiteral against[GM_SIDES];
        unsigned walked = 0;
        for (uint32_t corner = cell; walked < GM_SIDES && window->inside[corner]; walked++) {
            const unsigned side = gm_side_clockwise(first + walked);
            against[walked] = gm_window_earlier(window, corner, side);
            if (against[walked] == GM_FALSE)
                break;
            corner = graph->neighbour[corner][side];
        }
        for (unsigned mirror = 0; mirror < 2 && walked == GM_SIDES; mirror++)
            GM_CLAUSE(&window->formula, against[0] ^ mirror, against[1] ^ mirror,
                      against[2] ^ mirror, against[3] ^ mirror);
    }
}

static void encode_cell(GmWindow *window, uint32_t cell)
{
    if (window->inside[cell])
        return;
    window->inside[cell] = true;
    gm_list_push(&window->cells, cell, window->meter);
    encode_terms(window, cell);
    encode_squares(window, cell);
}

// The totalizer counts only so far. Leaving terms out can only weaken the bound, and no optimum has
// been seen to need more.
static void encode_core(GmWindow *window, uint32_t core)
{
    const GmLedger *ledger = window->ledger;
    const uint32_t start = gm_ledger_core_start(ledger, core);
    const uint32_t size = ledger->core_ends.items[core] - start;
    GmTotalizer totalizer = {0};
    for (uint32_t taken = 1; taken <= size; taken++) {
        const uint32_t term = ledger->entries.items[start + taken - 1];
        if (term < ledger->first_count_term)
            encode_cell(window, term / GM_CELL_TERMS);
        // A term that no order makes true has no literal.
        const GmLiteral literal =
            gm_window_term(window, term) ? gm_window_term(window, term) : GM_FALSE;
        gm_totalizer_add(&totalizer, &window->formula, literal);
    }
    const GmCount sum = gm_totalizer_finish(&totalizer, &window->formula);
    for (uint32_t count = 2; count <= sum.size; count++)
        name_term(window, ledger->first_count_term + start + count - 1, sum.at_least[count]);
}

void gm_window_add(GmWindow *window, uint32_t cell)
{
    if (window->inside[cell] || !gm_meter_ok(window->meter))
        return;
    encode_cell(window, cell);
    const uint32_t first = window->ledger->core_of[cell];
    if (first == GM_NONE)
        return;

    GmList *cluster = &window->cluster;
    cluster->count = 0;
    uint32_t core = first;
    do {
        gm_list_push(cluster, core, window->meter);
        core = window->ledger->next_core.items[core];
    } while (core != first);
    gm_list_sort(cluster); // a core may hold terms of older ones
    for (uint32_t i = 0; i < cluster->count && gm_meter_ok(window->meter); i++)
        encode_core(window, cluster->items[i]);
}

void gm_window_forbid(GmWindow *window, const uint32_t *cells, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        gm_window_add(window, cells[i]);
    for (unsigned mirror = 0; mirror < 2 && length > GM_SIDES; mirror++) {
        GmList *clause = &window->scratch;
        clause->count = 0;
        for (uint32_t i = 0; i < length; i++) {
            const unsigned side = gm_graph_side(window->graph, cells[i], cells[(i + 1) % length]);
            gm_list_push(clause, gm_window_earlier(window, cells[i], side) ^ mirror, window->meter);
        }
        gm_formula_add(&window->formula, clause->items, clause->count);
    }
}

void gm_window_enter(GmWindow *window, GmList *core)
{
    if (gm_meter_ok(window->meter) &&
        gm_list_extend(&window->literal_of, core->count, window->meter) &&
        gm_ledger_enter(window->ledger, core))
        encode_core(window, gm_ledger_core_count(window->ledger) - 1);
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

uint32_t gm_window_keep_blamed(const GmWindow *window, GmList *core, uint32_t tried,
                               bool (*blames)(void *context, GmLiteral assumption), void *context)
{
    uint32_t kept = 0;
    uint32_t kept_tried = 0;
    for (uint32_t i = 0; i < core->count; i++) {
        if (blames(context, gm_not(gm_window_term(window, core->items[i])))) {
            core->items[kept++] = core->items[i];
            kept_tried += i < tried;
        }
    }
    core->count = kept;
    return kept_tried;
}
