// Between repairs, every unspent term of the ledger is false under the arrows. So once no cycle is
// left, they lose exactly what the ledger has proved.
//
// A repair opens a window on one cycle and tries the window's model on the whole shape. Where that
// makes a term outside the window true, or closes a cycle, the window grows and is solved again.
// A model that does neither leaves fewer cycles than there were. Most windows stay tiny, which is
// why the time grows with the shape's size and not with its square.
#include "azul/improve/repair.h"

#include "azul/bound/cores.h"
#include "azul/model/cycles.h"

#include <string.h>

enum {
    // A window larger than this is given up. That caps the SAT solver's memory at about 100 MB.
    MAX_WINDOW_CELLS = 20000,
    // So is one that takes longer than this. The prover does better on those.
    WINDOW_TICKS = 50000000,
    // A window grows by this many cells, and by this share of its size.
    MIN_GROWTH = 8,
    GROWTH_SHARE = 8,
};

typedef struct {
    const GmGraph *graph;
    GmMeter *meter;
    GmLedger *ledger;
    GmWindow window;
    GmCadical sat;
    GmCycleFinder finder;
    GmSides *arrows; // as the last finished repair left them
    GmSides *trial;  // those, with the window's model applied
    bool *on_cycle;  // by cell: on a cycle that was forbidden for this model
    GmList reversed; // the edges in which `trial` differs
} Repairer;

static void reverse_edges(const Repairer *repairer, GmSides *arrows)
{
    for (uint32_t i = 0; i < repairer->reversed.count; i++) {
        const uint32_t edge = repairer->reversed.items[i];
        gm_arrows_reverse(repairer->graph, arrows, gm_edge_cell(edge), gm_edge_side(edge));
    }
}

static void apply_model(Repairer *repairer)
{
    const GmWindow *window = &repairer->window;
    repairer->reversed.count = 0;
    for (uint32_t i = 0; i < window->edges.count; i++)
        if (!gm_cadical_holds(&repairer->sat, window->stays[window->edges.items[i]]))
            gm_list_push(&repairer->reversed, window->edges.items[i], repairer->meter);
    reverse_edges(repairer, repairer->trial);
}

// Adds the cells round the newest ones, breadth first. Growing by a share of the size keeps the
// number of solves small even for a large window.
static void widen(Repairer *repairer, uint32_t first_new)
{
    GmWindow *window = &repairer->window;
    const uint32_t goal = window->cells.count + MIN_GROWTH + window->cells.count / GROWTH_SHARE;
    for (uint32_t i = first_new; i < window->cells.count && window->cells.count < goal; i++) {
        const uint32_t cell = window->cells.items[i];
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_sides_have(repairer->graph->links[cell], side))
                gm_window_add(window, repairer->graph->neighbour[cell][side]);
    }
}

static bool add_if_harmed(Repairer *repairer, uint32_t cell)
{
    const GmLedger *ledger = repairer->ledger;
    if (repairer->window.inside[cell] ||
        !(gm_ledger_true_terms(ledger, cell, repairer->trial[cell]) &
          ~gm_ledger_true_terms(ledger, cell, repairer->arrows[cell])))
        return false;
    gm_window_add(&repairer->window, cell);
    return true;
}

static bool add_harmed_cells(Repairer *repairer)
{
    bool found = false;
    for (uint32_t i = 0; i < repairer->reversed.count; i++) {
        const uint32_t edge = repairer->reversed.items[i];
        found |= add_if_harmed(repairer, gm_edge_cell(edge));
        found |= add_if_harmed(repairer,
                               repairer->graph->neighbour[gm_edge_cell(edge)][gm_edge_side(edge)]);
    }
    return found;
}

static bool forbid_new_cycles(Repairer *repairer)
{
    GmCycleFinder *finder = &repairer->finder;
    bool found = false;
    for (uint32_t i = 0; i < repairer->reversed.count; i++) {
        const uint32_t cell = gm_edge_cell(repairer->reversed.items[i]);
        if (repairer->on_cycle[cell] ||
            !gm_cycles_through(finder, repairer->trial, repairer->graph->links, cell))
            continue;
        found = true;
        gm_window_forbid(&repairer->window, finder->cells, finder->length);
        for (uint32_t j = 0; j < finder->length; j++)
            repairer->on_cycle[finder->cells[j]] = true;
    }
    for (uint32_t i = 0; found && i < repairer->window.cells.count; i++)
        repairer->on_cycle[repairer->window.cells.items[i]] = false;
    return found;
}

// Removes the cycle that the finder holds. False if it gave up, and left the arrows as they were.
static bool repair_cycle(Repairer *repairer, uint64_t deadline)
{
    GmWindow *window = &repairer->window;
    gm_cadical_open(&repairer->sat, repairer->meter, deadline);
    gm_window_forbid(window, repairer->finder.cells, repairer->finder.length);
    bool repaired = false;
    for (uint32_t settled = 0; !repaired;) {
        widen(repairer, settled);
        if (window->cells.count > MAX_WINDOW_CELLS || !gm_cores_exhaust(window, &repairer->sat))
            break;
        settled = window->cells.count;
        apply_model(repairer);
        const bool harmed = add_harmed_cells(repairer);
        repaired = !forbid_new_cycles(repairer) && !harmed;
        reverse_edges(repairer, repaired ? repairer->arrows : repairer->trial);
    }
    gm_window_clear(window);
    gm_cadical_close(&repairer->sat);
    return repaired;
}

static void repair_all(Repairer *repairer, uint64_t ticks)
{
    GmMeter *meter = repairer->meter;
    const uint64_t deadline = meter->ticks + ticks;
    memcpy(repairer->trial, repairer->arrows, repairer->graph->cell_count);
    gm_cycles_survey(&repairer->finder, repairer->arrows);
    const GmSides *tangled = repairer->finder.tangled;
    for (uint32_t cell = 0; cell < repairer->graph->cell_count; cell++) {
        while (gm_cycles_may_start(repairer->arrows[cell], tangled[cell]) &&
               gm_cycles_through(&repairer->finder, repairer->arrows, tangled, cell)) {
            const uint64_t soon = meter->ticks + WINDOW_TICKS;
            if (!repair_cycle(repairer, gm_least(soon, deadline)))
                break;
        }
        if (!gm_meter_ok(meter) || meter->ticks >= deadline)
            return;
    }
}

void gm_repair(GmSolver *solver, GmLedger *ledger, GmSides *arrows, uint64_t ticks)
{
    const GmGraph *graph = &solver->graph;
    GmArena arena = {0};
    Repairer repairer = {
        .graph = graph,
        .meter = &solver->meter,
        .ledger = ledger,
        .arrows = arrows,
        .trial = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
        .on_cycle = gm_arena_array(&arena, graph->cell_count, sizeof(bool)),
    };
    if (gm_cycles_init(&repairer.finder, graph, &arena, &solver->meter) &&
        gm_window_init(&repairer.window, graph, ledger, arrows, &arena)) {
        repair_all(&repairer, ticks);
        gm_solver_prove_loss(solver, gm_ledger_loss(ledger));
        gm_solver_offer_arrows(solver, arrows);
    }
    gm_list_free(&repairer.reversed);
    gm_window_free(&repairer.window);
    gm_arena_free(&arena);
}
