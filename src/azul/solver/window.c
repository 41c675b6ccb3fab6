#include "azul/solver/window.h"

#include <stdlib.h>

enum {
    // Counting a core's true terms stops here. Leaving terms out can only weaken the bound, and no
    // optimum has been seen to need more.
    MAX_COUNT = 6,
    // Shrinking keeps a term if the core is not refuted without it this soon.
    SHRINK_CONFLICTS = 50,
};

// Literals for "at least 1", "at least 2", ... of some terms are true.
typedef struct {
    uint32_t size;
    int at_least[MAX_COUNT + 1]; // at_least[0] is 0, which a clause skips
} Counter;

bool gm_window_init(GmWindow *window, const GmGraph *graph, GmLedger *ledger, const GmSides *arrows,
                    GmArena *arena)
{
    *window = (GmWindow){
        .graph = graph,
        .ledger = ledger,
        .meter = ledger->meter,
        .arrows = arrows,
        .inside = gm_arena_array(arena, graph->cell_count, sizeof *window->inside),
        .onward = gm_arena_array(arena, graph->cell_count, GM_AXES * sizeof *window->onward),
    };
    return gm_meter_allocated(window->meter, arena) &&
           gm_list_extend(&window->variable_of, ledger->spent.count, window->meter);
}

void gm_window_free(GmWindow *window)
{
    gm_list_free(&window->cells);
    gm_list_free(&window->edges);
    gm_list_free(&window->terms);
    gm_list_free(&window->variable_of);
    gm_list_free(&window->core);
    gm_list_free(&window->cluster);
}

void gm_window_open(GmWindow *window, uint64_t deadline)
{
    gm_sat_open(&window->sat, window->meter, deadline);
}

void gm_window_close(GmWindow *window)
{
    gm_sat_close(&window->sat);
    while (window->cells.count > 0)
        window->inside[window->cells.items[--window->cells.count]] = false;
    while (window->edges.count > 0)
        window->onward[window->edges.items[--window->edges.count]] = 0;
    while (window->terms.count > 0)
        window->variable_of.items[window->terms.items[--window->terms.count]] = 0;
}

static bool points_onward(const GmWindow *window, uint32_t edge)
{
    return !gm_sides_have(window->arrows[edge / GM_AXES], 2 * (edge % GM_AXES) + 1);
}

// The literal "the neighbour on this side is earlier", or 0 if there is no neighbour.
static int earlier_literal(GmWindow *window, uint32_t cell, unsigned side)
{
    if (!gm_sides_have(window->graph->links[cell], side))
        return 0;
    const bool behind = side % 2 == 0;
    const uint32_t tail = behind ? window->graph->neighbour[cell][side] : cell;
    const uint32_t edge = tail * GM_AXES + side / 2;
    if (!window->onward[edge]) {
        const int variable = gm_sat_variable(&window->sat);
        window->onward[edge] = points_onward(window, edge) ? variable : -variable;
        gm_list_push(&window->edges, edge, window->meter);
    }
    return behind ? window->onward[edge] : -window->onward[edge];
}

static int false_literal(const GmWindow *window, uint32_t term)
{
    return (int)window->variable_of.items[term];
}

static void name_term(GmWindow *window, uint32_t term, int variable)
{
    window->variable_of.items[term] = (uint32_t)variable;
    gm_list_push(&window->terms, term, window->meter);
}

// The literal "the term is true". Clauses only ever force it: nothing is gained by a needless one.
static int true_literal(GmWindow *window, uint32_t term)
{
    if (!false_literal(window, term))
        name_term(window, term, gm_sat_variable(&window->sat));
    return -false_literal(window, term);
}

static void encode_terms(GmWindow *window, uint32_t cell)
{
    GmSat *sat = &window->sat;
    int earlier[GM_AXES][2];
    for (unsigned side = 0; side < GM_SIDES; side++)
        earlier[side / 2][side % 2] = earlier_literal(window, cell, side);

    const uint32_t terms = cell * GM_CELL_TERMS;
    const unsigned independent = gm_ledger_independent_axis(window->ledger, cell);
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        const int *along = earlier[axis];
        if (along[0] && along[1]) {
            const int peak = true_literal(window, terms + GM_TERM_ROW_PEAK + axis);
            gm_sat_clause(sat, -along[0], -along[1], peak, 0);
            if (axis == independent)
                gm_sat_clause(sat, -peak, true_literal(window, terms + GM_TERM_SECOND_SEED), 0, 0);
        }
        const uint32_t lone = terms + GM_TERM_LONE_SEED;
        if (independent == GM_AXES)
            gm_sat_clause(sat, along[0], along[1], true_literal(window, lone), 0);
        for (unsigned end = 0; end < 2 && independent == (axis ^ 1); end++)
            if (earlier[independent][end])
                gm_sat_clause(sat, along[0], along[1], -earlier[independent][end],
                              true_literal(window, lone));
    }
}

// Forbids the pinwheels of each 2 by 2 square that this cell completes.
static void encode_squares(GmWindow *window, uint32_t cell)
{
    static const unsigned CLOCKWISE[] = {GM_SIDE_RIGHT, GM_SIDE_DOWN, GM_SIDE_LEFT, GM_SIDE_UP};
    const GmGraph *graph = window->graph;
    for (unsigned first = 0; first < GM_SIDES; first++) {
        int against[GM_SIDES];
        unsigned walked = 0;
        for (uint32_t corner = cell; walked < GM_SIDES && window->inside[corner]; walked++) {
            const unsigned side = CLOCKWISE[(first + walked) % GM_SIDES];
            against[walked] = earlier_literal(window, corner, side);
            if (!against[walked])
                break;
            corner = graph->neighbour[corner][side];
        }
        if (walked == GM_SIDES) {
            gm_sat_clause(&window->sat, against[0], against[1], against[2], against[3]);
            gm_sat_clause(&window->sat, -against[0], -against[1], -against[2], -against[3]);
        }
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

static Counter add_counters(GmSat *sat, const Counter *left, const Counter *right)
{
    Counter sum = {.size = left->size + right->size};
    if (sum.size > MAX_COUNT)
        sum.size = MAX_COUNT;
    for (uint32_t count = 1; count <= sum.size; count++)
        sum.at_least[count] = -gm_sat_variable(sat);
    for (uint32_t i = 0; i <= left->size; i++)
        for (uint32_t j = i == 0; j <= right->size && i + j <= sum.size; j++)
            gm_sat_clause(sat, -left->at_least[i], -right->at_least[j], sum.at_least[i + j], 0);
    return sum;
}

// A totalizer: a balanced tree of counters, built the way a binary number counts up.
static void encode_core(GmWindow *window, uint32_t core)
{
    const GmLedger *ledger = window->ledger;
    const uint32_t start = gm_ledger_core_start(ledger, core);
    const uint32_t size = ledger->core_ends.items[core] - start;
    Counter stack[32] = {0};
    uint32_t height = 0;
    for (uint32_t taken = 1; taken <= size; taken++) {
        const uint32_t term = ledger->entries.items[start + taken - 1];
        if (term < ledger->first_count_term)
            encode_cell(window, term / GM_CELL_TERMS);
        stack[height++] = (Counter){1, {0, true_literal(window, term)}};
        for (uint32_t carry = taken; height > 1 && (carry % 2 == 0 || taken == size); carry /= 2) {
            height--;
            stack[height - 1] = add_counters(&window->sat, &stack[height - 1], &stack[height]);
        }
    }
    for (uint32_t count = 2; count <= stack[0].size; count++)
        name_term(window, ledger->first_count_term + start + count - 1, -stack[0].at_least[count]);
}

static int compare_cores(const void *left, const void *right)
{
    const uint32_t first = *(const uint32_t *)left;
    const uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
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
    if (!gm_meter_ok(window->meter))
        return;
    // A core may hold terms of older ones.
    qsort(cluster->items, cluster->count, sizeof *cluster->items, compare_cores);
    for (uint32_t i = 0; i < cluster->count && gm_meter_ok(window->meter); i++)
        encode_core(window, cluster->items[i]);
}

void gm_window_forbid(GmWindow *window, const GmCycleFinder *cycle)
{
    for (uint32_t i = 0; i < cycle->length; i++)
        gm_window_add(window, cycle->cells[i]);
    if (cycle->length == GM_SIDES)
        return;
    for (int sense = -1; sense <= 1; sense += 2) {
        for (uint32_t i = 0; i < cycle->length; i++) {
            const uint32_t cell = cycle->cells[i];
            const uint32_t next = cycle->cells[(i + 1) % cycle->length];
            const unsigned side = gm_graph_side(window->graph, cell, next);
            gm_sat_add(&window->sat, sense * earlier_literal(window, cell, side));
        }
        gm_sat_add(&window->sat, 0);
    }
}

// Of a core's unspent counts only the lowest is assumed false, which implies the others.
static bool is_assumed(const GmLedger *ledger, uint32_t term)
{
    const uint32_t *spent = ledger->spent.items;
    return !spent[term] && (term < ledger->first_count_term || spent[term - 1]);
}

// Keeps the terms that the last refutation used, and returns how many of the first `tried` stay.
static uint32_t keep_blamed(GmWindow *window, uint32_t tried)
{
    GmList *core = &window->core;
    uint32_t kept = 0;
    uint32_t kept_tried = 0;
    for (uint32_t i = 0; i < core->count; i++) {
        if (i != tried && gm_sat_blames(&window->sat, false_literal(window, core->items[i]))) {
            core->items[kept++] = core->items[i];
            kept_tried += i < tried;
        }
    }
    core->count = kept;
    return kept_tried;
}

// Small cores spend few terms, and keep the clusters apart.
static void shrink_core(GmWindow *window)
{
    GmList *core = &window->core;
    keep_blamed(window, core->count);
    for (uint32_t tried = 0; tried < core->count && core->count > 1;) {
        if (!gm_meter_ok(window->meter) || window->meter->ticks >= window->sat.deadline)
            return;
        for (uint32_t i = 0; i < core->count; i++)
            if (i != tried)
                gm_sat_assume(&window->sat, false_literal(window, core->items[i]));
        if (gm_sat_solve(&window->sat, SHRINK_CONFLICTS) == GM_SAT_REFUTED)
            tried = keep_blamed(window, tried);
        else
            tried++;
    }
}

static bool is_peak(const GmLedger *ledger, uint32_t term)
{
    return term < ledger->first_count_term && term % GM_CELL_TERMS <= GM_TERM_COLUMN_PEAK;
}

static bool model_has_peak(const GmWindow *window)
{
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        if (is_peak(window->ledger, term) && window->ledger->spent.items[term] &&
            !gm_sat_holds(&window->sat, false_literal(window, term)))
            return true;
    }
    return false;
}

// Lists the assumed terms as the core to be.
static GmSatAnswer solve_assuming(GmWindow *window, bool no_peaks)
{
    window->core.count = 0;
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        if (is_assumed(window->ledger, term) || (no_peaks && is_peak(window->ledger, term))) {
            gm_sat_assume(&window->sat, false_literal(window, term));
            gm_list_push(&window->core, term, window->meter);
        }
    }
    return gm_sat_solve(&window->sat, -1);
}

// A peak's term stands for one point, but the peak may cost many. So among the models that the
// ledger rates alike, one without peaks is the one to have.
static bool avoid_peaks(GmWindow *window)
{
    return !model_has_peak(window) || solve_assuming(window, true) == GM_SAT_SATISFIED ||
           solve_assuming(window, false) == GM_SAT_SATISFIED;
}

bool gm_window_solve(GmWindow *window)
{
    while (gm_meter_ok(window->meter) && window->meter->ticks < window->sat.deadline) {
        const GmSatAnswer answer = solve_assuming(window, false);
        if (answer != GM_SAT_REFUTED)
            return answer == GM_SAT_SATISFIED && avoid_peaks(window);
        shrink_core(window);
        if (gm_meter_ok(window->meter) &&
            gm_list_extend(&window->variable_of, window->core.count, window->meter) &&
            gm_ledger_enter(window->ledger, &window->core))
            encode_core(window, gm_ledger_core_count(window->ledger) - 1);
    }
    return false;
}

bool gm_window_reverses(const GmWindow *window, uint32_t edge)
{
    return gm_sat_holds(&window->sat, window->onward[edge]) != points_onward(window, edge);
}
