// Between repairs, every unspent term of the ledger is false under the arrows. So once no cycle is
// left, they lose exactly what the ledger has proved.
//
// A repair opens a window on one cycle and tries the window's model on the whole shape. Where that
// makes a term outside the window true, or closes a cycle, the window grows and is solved again.
// A model that does neither leaves fewer cycles than there were. Most windows stay tiny, which is
// why the time grows with the shape's size and not with its square.
#include "azul/solver/repair.h"

#include "azul/solver/tune.h"
#include "azul/solver/window.h"
#include <string.h>

enum {
    // A window larger than this is given up. That caps the SAT solver's memory at about 100 MB.
    MAX_WINDOW_CELLS = 20000,
};
#define MIN_GROWTH TUNE(GROW, 8)
#define GROWTH_SHARE TUNE(SHARE, 8)

typedef struct {
    const GmGraph *graph;
    GmMeter *meter;
    GmLedger ledger;
    GmWindow window;
    GmCycleFinder finder;
    GmSides *arrows;  // as the last finished repair left them
    GmSides *trial;   // those, with the window's model applied
    GmSides *tangled; // where the cycles were at the start
    bool *on_cycle;   // by cell: on a cycle that was forbidden for this model
    GmList reversed;  // the edges in which `trial` differs
} Repairer;

static uint32_t tail_of(uint32_t edge)
{
    return edge / GM_AXES;
}

static unsigned side_of(uint32_t edge)
{
    return 2 * (edge % GM_AXES) + 1;
}

static void reverse_edges(const Repairer *repairer, GmSides *arrows)
{
    for (uint32_t i = 0; i < repairer->reversed.count; i++) {
        const uint32_t edge = repairer->reversed.items[i];
        gm_arrows_reverse(repairer->graph, arrows, tail_of(edge), side_of(edge));
    }
}

static void apply_model(Repairer *repairer)
{
    const GmWindow *window = &repairer->window;
    repairer->reversed.count = 0;
    for (uint32_t i = 0; i < window->edges.count; i++)
        if (gm_window_reverses(window, window->edges.items[i]))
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
    const GmLedger *ledger = &repairer->ledger;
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
        found |= add_if_harmed(repairer, tail_of(edge));
        found |= add_if_harmed(repairer, repairer->graph->neighbour[tail_of(edge)][side_of(edge)]);
    }
    return found;
}

static bool forbid_new_cycles(Repairer *repairer)
{
    GmCycleFinder *finder = &repairer->finder;
    bool found = false;
    for (uint32_t i = 0; i < repairer->reversed.count; i++) {
        const uint32_t cell = tail_of(repairer->reversed.items[i]);
        if (repairer->on_cycle[cell] ||
            !gm_cycles_through(finder, repairer->trial, repairer->graph->links, cell, GM_NONE))
            continue;
        found = true;
        gm_window_forbid(&repairer->window, finder);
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
    gm_window_open(window, deadline);
    gm_window_forbid(window, &repairer->finder);
    bool repaired = false;
    for (uint32_t settled = 0; !repaired;) {
        widen(repairer, settled);
        if (window->cells.count > MAX_WINDOW_CELLS || !gm_window_solve(window))
            break;
        settled = window->cells.count;
        apply_model(repairer);
        const bool harmed = add_harmed_cells(repairer);
        repaired = !forbid_new_cycles(repairer) && !harmed;
        reverse_edges(repairer, repaired ? repairer->arrows : repairer->trial);
    }
    if (TUNE(VW, 0))
        printf("W %u %d %lu\n", window->cells.count, repaired, repairer->meter->ticks);
    gm_window_close(window);
    return repaired;
}

static void repair_all(Repairer *repairer, GmRepairBudget budget)
{
    GmMeter *meter = repairer->meter;
    const uint64_t deadline = meter->ticks + budget.ticks;
    memcpy(repairer->trial, repairer->arrows, repairer->graph->cell_count);
    gm_cycles_tangle(&repairer->finder, repairer->arrows, repairer->tangled);
    for (uint32_t cell = 0; cell < repairer->graph->cell_count; cell++) {
        while (gm_cycles_may_start(repairer->arrows[cell], repairer->tangled[cell]) &&
               gm_cycles_through(&repairer->finder, repairer->arrows, repairer->tangled, cell,
                                 GM_NONE)) {
            const uint64_t soon = meter->ticks + budget.window_ticks;
            if (!repair_cycle(repairer, soon < deadline ? soon : deadline))
                break;
        }
        if (!gm_meter_ok(meter) || meter->ticks >= deadline)
            return;
    }
}

void gm_repair(GmTask *task, const bool *independent, GmSides *arrows, GmRepairBudget budget)
{
    const GmGraph *graph = &task->graph;
    GmArena arena = {0};
    Repairer repairer = {
        .graph = graph,
        .meter = &task->meter,
        .arrows = arrows,
        .trial = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
        .tangled = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
        .on_cycle = gm_arena_array(&arena, graph->cell_count, sizeof(bool)),
    };
    if (gm_cycles_init(&repairer.finder, graph, &arena, &task->meter) &&
        gm_ledger_init(&repairer.ledger, &task->runs, independent, &arena, &task->meter) &&
        gm_window_init(&repairer.window, graph, &repairer.ledger, arrows, &arena)) {
        repair_all(&repairer, budget);
        int64_t loss = gm_ledger_core_count(&repairer.ledger);
        for (uint32_t run = 0; run < task->runs.count; run++)
            loss += independent[run];
        gm_task_prove_loss(task, loss);
        gm_task_offer_arrows(task, arrows);
    }
    gm_list_free(&repairer.reversed);
    gm_window_free(&repairer.window);
    gm_ledger_free(&repairer.ledger);
    gm_arena_free(&arena);
}
