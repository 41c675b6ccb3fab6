// A repair opens a window on a defect, and asks for arrows without it that agree with the rim. A
// refutation that rests on the rim says where the window must grow, and any other is a core. Most
// windows stay tiny, which is why the time grows with the shape's size and not with its square.
#include "azul/improve/repair.h"

#include "azul/bound/cores.h"

#include <assert.h>
#include <string.h>

enum {
    // A window grows by this many cells, and by this share of its size.
    MIN_GROWTH = 16,
    GROWTH_SHARE = 4,
    MAX_WINDOW_CELLS = 8000, // which keeps the clause learner to about 30 MB
    // Small cores spend few terms, and so leave more to later ones.
    SHRINK_TRY_TICKS = 10000,
    SHRINK_TICKS_PER_CELL = 300,
};

typedef struct {
    const GmGraph *graph;
    GmMeter *meter;
    GmLedger *ledger;
    GmSides *arrows;
    const bool *region;
    GmWindow window;
    GmCoreFinder cores;
    GmCycleFinder finder;
    GmList reversed; // the edges in which a model differs
    bool *on_cycle;  // by cell: on a cycle that the model closes
    uint32_t target; // the defect that is being repaired
    uint64_t deadline;
} Repairer;

typedef enum { GO_ON, REPAIRED, GIVEN_UP } Progress;

static bool admit(Repairer *repairer, uint32_t cell)
{
    const bool allowed = !repairer->region || repairer->region[cell];
    if (allowed)
        gm_window_add(&repairer->window, cell);
    return allowed;
}

// False if the cycle leaves the region.
static bool admit_cycle(Repairer *repairer)
{
    const GmCycleFinder *finder = &repairer->finder;
    for (uint32_t i = 0; i < finder->length; i++)
        if (!admit(repairer, finder->cells[i]))
            return false;
    gm_cycles_append(&repairer->window.cycles, finder->cells, finder->length, repairer->meter);
    return true;
}

// Adds the cells round the newest ones, breadth first. Growing by a share of the size keeps the
// number of solves small even for a large window.
static void widen(Repairer *repairer, uint32_t first_new)
{
    const GmList *cells = &repairer->window.cells;
    const uint32_t goal = cells->count + MIN_GROWTH + cells->count / GROWTH_SHARE;
    for (uint32_t i = first_new; i < cells->count && cells->count < goal; i++)
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_sides_have(repairer->graph->links[cells->items[i]], side))
                admit(repairer, repairer->graph->neighbour[cells->items[i]][side]);
}

static void grow_at_blamed_rim(Repairer *repairer)
{
    const GmWindow *window = &repairer->window;
    for (uint32_t i = 0; i < window->rim.count; i++)
        if (gm_cdcl_blames(&repairer->cores.cdcl, window->rim.items[i]))
            admit(repairer, window->rim_cells.items[i]);
}

// Keeps the model, unless it closes cycles: the window then takes them in.
static Progress try_model(Repairer *repairer)
{
    GmCycleFinder *finder = &repairer->finder;
    gm_cores_list_reversed(&repairer->cores, &repairer->reversed);
    gm_edges_reverse(repairer->graph, &repairer->reversed, repairer->arrows);
    Progress progress = REPAIRED;
    for (uint32_t i = 0; i < repairer->reversed.count && progress != GIVEN_UP; i++) {
        const uint32_t cell = gm_edge_cell(repairer->reversed.items[i]);
        if (repairer->on_cycle[cell] ||
            !gm_cycles_through(finder, repairer->arrows, repairer->graph->links, cell))
            continue;
        progress = admit_cycle(repairer) ? GO_ON : GIVEN_UP;
        for (uint32_t j = 0; j < finder->length && progress == GO_ON; j++)
            repairer->on_cycle[finder->cells[j]] = true;
    }
    if (progress == REPAIRED)
        return REPAIRED;
    gm_edges_reverse(repairer->graph, &repairer->reversed, repairer->arrows);
    for (uint32_t i = 0; i < repairer->window.cells.count; i++)
        repairer->on_cycle[repairer->window.cells.items[i]] = false;
    return progress;
}

// Lists the target, and the terms that must not become true. A peak's term stands for one point
// though the peak may cost many, so a model may not have new peaks even where their terms are
// spent.
static void list_assumed(Repairer *repairer, bool no_peaks)
{
    const GmWindow *window = &repairer->window;
    const GmLedger *ledger = repairer->ledger;
    GmList *terms = &repairer->cores.terms;
    terms->count = 0;
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        if ((term == repairer->target || !gm_holds_at_home(gm_window_term(window, term))) &&
            (!ledger->spent.items[term] || (no_peaks && gm_ledger_is_peak(ledger, term))))
            gm_list_push(terms, term, repairer->meter);
    }
}

static void enter_core(Repairer *repairer)
{
    GmCoreFinder *cores = &repairer->cores;
    gm_cores_blame(cores);
    gm_cores_shrink(cores, SHRINK_TRY_TICKS,
                    repairer->meter->ticks +
                        (uint64_t)SHRINK_TICKS_PER_CELL * repairer->window.cells.count);
    if (gm_meter_ok(repairer->meter))
        gm_ledger_enter(repairer->ledger, &cores->terms);
    // Home makes all the other terms false.
    assert(repairer->ledger->spent.items[repairer->target] || !gm_meter_ok(repairer->meter));
}

static Progress solve_window(Repairer *repairer)
{
    GmCoreFinder *cores = &repairer->cores;
    const uint32_t size = repairer->window.cells.count;
    gm_window_encode(&repairer->window);
    if (size > MAX_WINDOW_CELLS || !gm_cores_start(cores))
        return GIVEN_UP;
    list_assumed(repairer, true);
    const GmAnswer answer = gm_cores_solve(cores, true, repairer->deadline);
    if (answer != GM_REFUTED)
        return answer == GM_SATISFIED ? try_model(repairer) : GIVEN_UP;
    grow_at_blamed_rim(repairer);
    if (repairer->window.cells.count > size)
        return GO_ON;
    list_assumed(repairer, false);
    if (gm_cores_solve(cores, false, repairer->deadline) != GM_REFUTED)
        return GIVEN_UP;
    enter_core(repairer);
    return REPAIRED;
}

// The window holds a cell of the defect.
static void repair_defect(Repairer *repairer, uint32_t target, uint64_t deadline)
{
    repairer->target = target;
    repairer->deadline = deadline;
    Progress progress = GO_ON;
    for (uint32_t settled = 0; progress == GO_ON && gm_meter_before(repairer->meter, deadline);) {
        widen(repairer, settled);
        settled = repairer->window.cells.count;
        progress = solve_window(repairer);
    }
}

static void repair_terms(Repairer *repairer, GmRepair repair, uint64_t deadline, GmRandom *random)
{
    const GmLedger *ledger = repairer->ledger;
    GmMeter *meter = repairer->meter;
    GmList defects = {0};
    gm_ledger_list_defects(ledger, repairer->arrows, &defects);
    gm_list_shuffle(&defects, random);
    for (uint32_t i = 0; i < defects.count && gm_meter_before(meter, deadline); i++) {
        const uint32_t term = defects.items[i];
        const uint32_t cell = gm_ledger_witness(ledger, repairer->arrows, term);
        if (cell != GM_NONE && !ledger->spent.items[term] && admit(repairer, cell))
            repair_defect(repairer, term, gm_least(meter->ticks + repair.defect_ticks, deadline));
        gm_window_clear(&repairer->window);
    }
    gm_list_free(&defects);
}

void gm_repair(GmSolver *solver, GmLedger *ledger, GmRepair repair)
{
    const GmGraph *graph = &solver->graph;
    const uint64_t deadline = solver->meter.ticks + repair.ticks;
    GmArena arena = {0};
    GmSides *arrows = memcpy(solver->spare_arrows, solver->best, graph->cell_count);
    Repairer repairer = {
        .graph = graph,
        .meter = &solver->meter,
        .ledger = ledger,
        .arrows = arrows,
        .region = repair.region,
        .cores.window = &repairer.window,
        .on_cycle = gm_arena_array(&arena, graph->cell_count, sizeof(bool)),
    };
    if (gm_cycles_init(&repairer.finder, graph, &arena, &solver->meter) &&
        gm_window_init(&repairer.window, graph, ledger, arrows, &arena)) {
        repair_terms(&repairer, repair, deadline, &solver->random);
        gm_solver_prove_loss(solver, gm_ledger_loss(ledger));
        const bool acyclic = gm_solver_offer_arrows(solver, arrows);
        assert(acyclic || !gm_meter_ok(&solver->meter));
        (void)acyclic;
    }
    gm_list_free(&repairer.reversed);
    gm_cores_free(&repairer.cores);
    gm_window_free(&repairer.window);
    gm_arena_free(&arena);
}
