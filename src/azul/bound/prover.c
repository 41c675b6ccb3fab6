// The prover asks the clause learner for an order in which all unspent terms are false. A
// refutation is a core, and a model is an optimal order. The formula's home is the best order,
// which violates only a clause for each point of the gap, so the search starts where the cores are.
#include "azul/bound/prover.h"

#include "azul/bound/census.h"
#include "azul/bound/window.h"
#include "azul/model/cycles.h"
#include "sat/cdcl.h"

#include <string.h>

enum {
    // Shrinking a core may take a multiple of what finding it took, plus a little; one attempt
    // within it may take a share of that, plus a little. Cores often come out ten times smaller.
    SHRINK_MULTIPLE = 3,
    SHRINK_TICKS_PER_CELL = 1500,
    ATTEMPT_SHARE = 10,
    ATTEMPT_TICKS = 100000,
};

typedef struct {
    GmSolver *solver;
    GmMeter *meter;
    GmLedger *ledger;
    GmWindow window;
    GmCdcl cdcl;
    GmCycleFinder finder;
    uint64_t deadline;
    GmSides *home;
    GmSides *model;
    GmList core;        // the terms that are assumed false, then those of them that are to blame
    GmList assumptions; // literals
} Prover;

static void encode(Prover *prover)
{
    const GmSolver *solver = prover->solver;
    gm_window_clear(&prover->window);
    memcpy(prover->home, solver->best, solver->graph.cell_count);
    for (uint32_t cell = 0; cell < solver->graph.cell_count; cell++)
        gm_window_add(&prover->window, cell);
    const uint32_t *words = solver->cycles.items;
    for (uint32_t at = 0; at < solver->cycles.count && gm_meter_ok(prover->meter);
         at += 1 + words[at])
        gm_window_forbid(&prover->window, words + at + 1, words[at]);
}

// Assumes the terms of `core` false, but for those from `first` to before `end`.
static GmAnswer solve_without(Prover *prover, uint32_t first, uint32_t end, uint64_t deadline)
{
    prover->assumptions.count = 0;
    for (uint32_t i = 0; i < prover->core.count; i++) {
        const GmLiteral term = gm_window_term(&prover->window, prover->core.items[i]);
        if (i < first || i >= end)
            gm_list_push(&prover->assumptions, gm_not(term), prover->meter);
    }
    return gm_cdcl_solve(&prover->cdcl, &prover->assumptions, gm_least(deadline, prover->deadline));
}

// A term that is not to blame is never assumed again.
static bool blames_or_grants(void *cdcl, GmLiteral assumption)
{
    const bool blamed = gm_cdcl_blames(cdcl, assumption);
    if (!blamed)
        gm_cdcl_grant(cdcl, gm_not(assumption));
    return blamed;
}

static uint32_t keep_blamed(Prover *prover, uint32_t tried)
{
    return gm_window_keep_blamed(&prover->window, &prover->core, tried, blames_or_grants,
                                 &prover->cdcl);
}

// Moves the terms that speak of the same run as the first one up to it, and returns their end.
static uint32_t gather_run(Prover *prover, uint32_t first)
{
    uint32_t *terms = prover->core.items;
    const uint32_t run = gm_ledger_run_of(prover->ledger, terms[first]);
    uint32_t end = first + 1;
    for (uint32_t i = end; i < prover->core.count && run != GM_NONE; i++) {
        const uint32_t term = terms[i];
        if (gm_ledger_run_of(prover->ledger, term) == run) {
            terms[i] = terms[end];
            terms[end++] = term;
        }
    }
    gm_meter_tick(prover->meter, prover->core.count - first);
    return end;
}

// Tries to do without whole runs, then without single terms. Finding the core took `cost` ticks.
static void shrink_core(Prover *prover, uint64_t cost)
{
    GmMeter *meter = prover->meter;
    const uint64_t cell_count = prover->solver->graph.cell_count;
    const uint64_t allowed = cost * SHRINK_MULTIPLE + SHRINK_TICKS_PER_CELL * cell_count;
    const uint64_t deadline = gm_least(prover->deadline, meter->ticks + allowed);
    gm_list_shuffle(&prover->core, &prover->solver->random);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t first = 0; first < prover->core.count && gm_meter_before(meter, deadline);) {
            const uint32_t end = pass == 0 ? gather_run(prover, first) : first + 1;
            const uint64_t soon = meter->ticks + ATTEMPT_TICKS + cost / ATTEMPT_SHARE;
            const GmAnswer answer = solve_without(prover, first, end, soon);
            first = answer == GM_REFUTED ? keep_blamed(prover, first) : end;
        }
    }
}

// Offers the solver the clause learner's model. If that has cycles, forbids them and returns false.
static bool try_model(Prover *prover)
{
    GmSolver *solver = prover->solver;
    GmWindow *window = &prover->window;
    memcpy(prover->model, prover->home, solver->graph.cell_count);
    for (uint32_t i = 0; i < window->edges.count; i++) {
        const uint32_t edge = window->edges.items[i];
        if (!gm_cdcl_holds(&prover->cdcl, window->stays[edge]))
            gm_arrows_reverse(&solver->graph, prover->model, gm_edge_cell(edge),
                              gm_edge_side(edge));
    }
    GmCycleFinder *finder = &prover->finder;
    if (!gm_cycles_survey(finder, prover->model)) {
        gm_solver_offer_arrows(solver, prover->model);
        return true;
    }
    while (gm_cycles_next(finder, prover->model)) {
        gm_cycles_append(&solver->cycles, finder->cells, finder->length, &solver->meter);
        gm_window_forbid(window, finder->cells, finder->length);
    }
    gm_cdcl_update(&prover->cdcl, &window->formula);
    return false;
}

// Looks for an order without a cycle, and offers it to the solver.
static GmAnswer solve(Prover *prover, bool no_peaks)
{
    GmAnswer answer = GM_UNDECIDED;
    gm_window_list_assumed(&prover->window, no_peaks, &prover->core);
    do
        answer = solve_without(prover, 0, 0, prover->deadline);
    while (answer == GM_SATISFIED && !try_model(prover));
    return answer;
}

static void enter_core(Prover *prover, uint64_t cost)
{
    keep_blamed(prover, 0);
    gm_solver_prove_loss(prover->solver, gm_ledger_loss(prover->ledger) + 1);
    if (gm_solver_open(prover->solver))
        shrink_core(prover, cost);
    gm_window_enter(&prover->window, &prover->core);
}

static bool may_go_on(const Prover *prover)
{
    return gm_solver_open(prover->solver) && prover->meter->ticks < prover->deadline;
}

// Starts a new cdcl, which the caller must free. Most of what the last one learnt rests on
// terms that are now spent.
static bool refute(Prover *prover)
{
    if (!gm_cdcl_init(&prover->cdcl, &prover->window.formula))
        return false;
    const GmAnswer answer = solve(prover, false);
    if (answer == GM_SATISFIED && gm_solver_open(prover->solver))
        solve(prover, true); // the model has a peak that costs more than its terms say
    return answer == GM_REFUTED;
}

static void find_cores(Prover *prover)
{
    encode(prover);
    for (bool refuted = true; refuted && may_go_on(prover);) {
        const uint64_t start = prover->meter->ticks;
        refuted = refute(prover);
        if (refuted)
            enter_core(prover, prover->meter->ticks - start);
        gm_cdcl_free(&prover->cdcl);
    }
}

// An order that loses just what the ledger shows makes no unspent term true. Once that loss is
// ruled out, all those terms together serve as a core, which lets one of them be true.
static void rule_out_losses(Prover *prover)
{
    GmSolver *solver = prover->solver;
    bool refuted = true;
    while (refuted && may_go_on(prover)) {
        const int64_t loss = gm_ledger_loss(prover->ledger);
        encode(prover);
        if (solver->runs.ceiling - loss == solver->bound) {
            if (!gm_census_helps(&solver->runs, loss))
                return;
            gm_census_limit_loss(&prover->window, loss);
            refuted = refute(prover);
            gm_cdcl_free(&prover->cdcl);
        }
        if (refuted) {
            gm_solver_prove_loss(solver, loss + 1);
            gm_window_list_assumed(&prover->window, false, &prover->core);
            if (prover->core.count == 0)
                return;
            gm_window_enter(&prover->window, &prover->core);
        }
    }
}

static void run_prover(void (*method)(Prover *), GmSolver *solver, GmLedger *ledger, uint64_t ticks)
{
    GmArena arena = {0};
    Prover prover = {
        .solver = solver,
        .meter = &solver->meter,
        .ledger = ledger,
        .deadline = solver->meter.ticks + ticks,
        .home = gm_arena_array(&arena, solver->graph.cell_count, sizeof(GmSides)),
        .model = gm_arena_array(&arena, solver->graph.cell_count, sizeof(GmSides)),
    };
    gm_solver_prove_loss(solver, gm_ledger_loss(ledger));
    if (gm_cycles_init(&prover.finder, &solver->graph, &arena, &solver->meter) &&
        gm_window_init(&prover.window, &solver->graph, ledger, prover.home, &arena))
        method(&prover);
    gm_list_free(&prover.core);
    gm_list_free(&prover.assumptions);
    gm_window_free(&prover.window);
    gm_arena_free(&arena);
}

void gm_prove(GmSolver *solver, GmLedger *ledger, uint64_t ticks)
{
    run_prover(find_cores, solver, ledger, ticks);
}

void gm_prove_by_census(GmSolver *solver, GmLedger *ledger, uint64_t ticks)
{
    run_prover(rule_out_losses, solver, ledger, ticks);
}
