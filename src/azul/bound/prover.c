// The prover asks the clause learner for an order in which all unspent terms are false. A
// refutation is a core, and a model is an optimal order. The formula's home is the best order,
// which violates only a clause for each point of the gap, so the search starts where the cores are.
#include "azul/bound/prover.h"

#include "azul/bound/cores.h"
#include "azul/bound/lookout.h"

#include <string.h>

enum {
    // Shrinking a core may take this share of what finding it took; one try, a share of that.
    SHRINK_PERCENT = 50,
    TRY_SHARE = 10,
    TRY_TICKS = 10000,
};

typedef struct {
    GmSolver *solver;
    GmMeter *meter;
    GmLedger *ledger;
    GmWindow window;
    GmCoreFinder cores;
    GmCycleFinder finder;
    GmLookout lookout;
    uint64_t try_ticks;
    uint64_t deadline;
    GmSides *home;
    GmSides *model;
    GmList reversed;
} Prover;

static void encode(Prover *prover)
{
    memcpy(prover->home, prover->solver->best, prover->solver->graph.cell_count);
    gm_window_encode(&prover->window);
}

// Later tries of the job forbid the finder's cycle from the start.
static void forbid_cycle(Prover *prover)
{
    const GmCycleFinder *finder = &prover->finder;
    gm_cycles_append(&prover->solver->cycles, finder->cells, finder->length, prover->meter);
    gm_window_forbid(&prover->window, finder->cells, finder->length);
}

static bool objects_to_cycle(void *context, const GmTrail *trail)
{
    Prover *prover = context;
    const bool found = gm_lookout_find(&prover->lookout, trail);
    if (found)
        forbid_cycle(prover);
    return found;
}

// Starts a new clause learner. Most of what the last one learnt rests on terms that are now spent.
static bool start_learner(Prover *prover)
{
    GmWindow *window = &prover->window;
    if (!gm_cores_start(&prover->cores) || !gm_lookout_reset(&prover->lookout, &window->formula))
        return false;
    for (uint32_t i = 0; i < window->edges.count; i++) {
        const uint32_t cell = gm_edge_cell(window->edges.items[i]);
        const unsigned side = gm_edge_side(window->edges.items[i]);
        if (window->inside[cell] && window->inside[window->graph->neighbour[cell][side]])
            gm_lookout_add(&prover->lookout, cell, side, gm_window_earlier(window, cell, side));
    }
    prover->cores.cdcl.theory = (GmTheory){objects_to_cycle, prover};
    return true;
}

// Offers the solver the model. If that has cycles, forbids them and returns false.
static bool try_model(Prover *prover)
{
    GmSolver *solver = prover->solver;
    GmWindow *window = &prover->window;
    if (window->cells.count < solver->graph.cell_count)
        return true; // it need not fit the rest of the shape
    memcpy(prover->model, prover->home, solver->graph.cell_count);
    gm_cores_list_reversed(&prover->cores, &prover->reversed);
    gm_edges_reverse(&solver->graph, &prover->reversed, prover->model);
    GmCycleFinder *finder = &prover->finder;
    if (!gm_cycles_survey(finder, prover->model)) {
        gm_solver_offer_arrows(solver, prover->model);
        return true;
    }
    while (gm_cycles_next(finder, prover->model))
        forbid_cycle(prover);
    gm_cdcl_update(&prover->cores.cdcl);
    return false;
}

// Looks for an order without a cycle, and offers it to the solver.
static GmAnswer solve(Prover *prover, bool no_peaks)
{
    const uint64_t deadline = gm_least(prover->meter->ticks + prover->try_ticks, prover->deadline);
    GmAnswer answer = GM_UNDECIDED;
    gm_window_list_assumed(&prover->window, no_peaks, &prover->cores.terms);
    gm_list_shuffle(&prover->cores.terms, &prover->solver->random);
    do
        answer = gm_cores_solve(&prover->cores, false, deadline);
    while (answer == GM_SATISFIED && !try_model(prover));
    return answer;
}

// A random defect of the best order that the window sees, as a cell. GM_NONE if there is none.
static uint32_t pick_defect(Prover *prover)
{
    const GmWindow *window = &prover->window;
    uint32_t defect = GM_NONE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        if (gm_holds_at_home(gm_window_term(window, term)) && !prover->ledger->spent.items[term] &&
            gm_random_below(&prover->solver->random, ++count) == 0)
            defect = term;
    }
    return defect == GM_NONE ? GM_NONE : gm_ledger_witness(prover->ledger, prover->home, defect);
}

static void focus(Prover *prover)
{
    const GmWindow *window = &prover->window;
    const GmLines *lines = prover->ledger->lines;
    const GmCell *places = window->graph->cells;
    const uint32_t centre = pick_defect(prover);
    for (uint32_t i = 0; centre != GM_NONE && i < window->edges.count; i++) {
        const uint32_t edge = window->edges.items[i];
        const uint32_t cell = gm_edge_cell(edge);
        const uint32_t length =
            gm_lines_length(lines, gm_lines_through(lines, cell, edge % GM_AXES));
        gm_cdcl_prefer(&prover->cores.cdcl, window->stays[edge],
                       gm_arrow_urgency(places[cell], length, &places[centre]));
    }
    gm_meter_tick(prover->meter, window->edges.count);
}

static bool refute(Prover *prover)
{
    const GmAnswer answer = solve(prover, false);
    if (answer == GM_SATISFIED && gm_solver_open(prover->solver) && prover->window.rim.count == 0)
        solve(prover, true); // the model has a peak that costs more than its terms say
    return answer == GM_REFUTED;
}

static bool may_go_on(const Prover *prover)
{
    return gm_solver_open(prover->solver) && prover->meter->ticks < prover->deadline;
}

// A core that has several defects earns one point, and hides the others in a count, which is far
// harder to refute. So shrinking should try the counts and the defects first.
static void put_suspects_first(Prover *prover)
{
    GmList *terms = &prover->cores.terms;
    uint32_t suspects = 0;
    for (uint32_t i = 0; i < terms->count; i++) {
        const uint32_t term = terms->items[i];
        if (term >= prover->ledger->first_count_term ||
            gm_holds_at_home(gm_window_term(&prover->window, term))) {
            terms->items[i] = terms->items[suspects];
            terms->items[suspects++] = term;
        }
    }
}

static bool enter_core(Prover *prover)
{
    return gm_meter_ok(prover->meter) && gm_ledger_enter(prover->ledger, &prover->cores.terms);
}

static bool find_core(Prover *prover)
{
    const GmMeter *meter = prover->meter;
    encode(prover);
    const uint64_t start = meter->ticks;
    if (!start_learner(prover))
        return false;
    focus(prover);
    if (!refute(prover))
        return false;
    const uint64_t cost = meter->ticks - start;
    gm_cores_blame(&prover->cores);
    put_suspects_first(prover);
    gm_cores_shrink(&prover->cores, TRY_TICKS + cost / TRY_SHARE,
                    gm_least(meter->ticks + cost * SHRINK_PERCENT / 100, prover->deadline));
    return true;
}

static void find_cores(Prover *prover)
{
    while (may_go_on(prover) && find_core(prover) && enter_core(prover))
        gm_solver_prove_loss(prover->solver, gm_ledger_loss(prover->ledger));
}

void gm_prove(GmSolver *solver, GmLedger *ledger, GmProve prove)
{
    const GmGraph *graph = &solver->graph;
    GmArena arena = {0};
    Prover prover = {
        .solver = solver,
        .meter = &solver->meter,
        .ledger = ledger,
        .cores.window = &prover.window,
        .try_ticks = prove.try_ticks,
        .deadline = solver->meter.ticks + prove.ticks,
        .home = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
        .model = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
    };
    gm_solver_prove_loss(solver, gm_ledger_loss(ledger));
    if (gm_cycles_init(&prover.finder, graph, &arena, &solver->meter) &&
        gm_lookout_init(&prover.lookout, &prover.finder, &arena) &&
        gm_window_init(&prover.window, graph, ledger, prover.home, &arena)) {
        prover.window.is_coarse = true;
        for (uint32_t i = 0; i < (prove.cells ? prove.cells->count : graph->cell_count); i++)
            gm_window_add(&prover.window, prove.cells ? prove.cells->items[i] : i);
        gm_meter_tick(&solver->meter, graph->cell_count);
        gm_window_add_cycles(&prover.window, &solver->cycles);
        find_cores(&prover);
    }
    gm_list_free(&prover.reversed);
    gm_lookout_free(&prover.lookout);
    gm_cores_free(&prover.cores);
    gm_window_free(&prover.window);
    gm_arena_free(&arena);
}
