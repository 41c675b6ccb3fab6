// The prover asks the refuter for an order in which all unspent terms are false. A refutation is a
// core, and a model is an optimal order. The formula's home is the best order, which violates only
// a clause for each point of the gap, so the search starts where the cores are.
#include "azul/solver/prover.h"

#include "azul/solver/census.h"
#include "azul/solver/cycles.h"
#include "azul/solver/refuter.h"
#include "azul/solver/window.h"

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
    GmTask *task;
    GmMeter *meter;
    GmLedger *ledger;
    GmWindow window;
    GmRefuter refuter;
    GmCycleFinder finder;
    uint64_t deadline;
    GmSides *home;
    GmSides *model;
    GmList core;        // the terms that are assumed false, then those of them that are to blame
    GmList assumptions; // literals
} Prover;

static uint64_t sooner(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

static void encode(Prover *prover)
{
    const GmTask *task = prover->task;
    gm_window_clear(&prover->window);
    memcpy(prover->home, task->best, task->graph.cell_count);
    for (uint32_t cell = 0; cell < task->graph.cell_count; cell++)
        gm_window_add(&prover->window, cell);
    const uint32_t *words = task->cycles.items;
    for (uint32_t at = 0; at < task->cycles.count && gm_meter_ok(prover->meter);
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
    return gm_refuter_solve(&prover->refuter, &prover->assumptions,
                            sooner(deadline, prover->deadline));
}

// Keeps the terms that the last refutation used, and returns how many of the first `tried` stay.
static uint32_t keep_blamed(Prover *prover, uint32_t tried)
{
    GmList *core = &prover->core;
    uint32_t kept = 0;
    uint32_t kept_tried = 0;
    for (uint32_t i = 0; i < core->count; i++) {
        const GmLiteral term = gm_window_term(&prover->window, core->items[i]);
        if (gm_refuter_blames(&prover->refuter, gm_not(term))) {
            core->items[kept++] = core->items[i];
            kept_tried += i < tried;
        } else {
            gm_refuter_grant(&prover->refuter, term);
        }
    }
    core->count = kept;
    return kept_tried;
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
    const uint64_t cell_count = prover->task->graph.cell_count;
    const uint64_t allowed = cost * SHRINK_MULTIPLE + SHRINK_TICKS_PER_CELL * cell_count;
    const uint64_t deadline = sooner(prover->deadline, meter->ticks + allowed);
    gm_list_shuffle(&prover->core, &prover->task->random);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t first = 0; first < prover->core.count && gm_meter_before(meter, deadline);) {
            const uint32_t end = pass == 0 ? gather_run(prover, first) : first + 1;
            const uint64_t soon = meter->ticks + ATTEMPT_TICKS + cost / ATTEMPT_SHARE;
            const GmAnswer answer = solve_without(prover, first, end, soon);
            first = answer == GM_REFUTED ? keep_blamed(prover, first) : end;
        }
    }
}

// Offers the task the refuter's model. If that has cycles, forbids them and returns false.
static bool try_model(Prover *prover)
{
    GmTask *task = prover->task;
    GmWindow *window = &prover->window;
    memcpy(prover->model, prover->home, task->graph.cell_count);
    for (uint32_t i = 0; i < window->edges.count; i++) {
        const uint32_t edge = window->edges.items[i];
        if (!gm_refuter_holds(&prover->refuter, window->stays[edge]))
            gm_arrows_reverse(&task->graph, prover->model, gm_edge_cell(edge), gm_edge_side(edge));
    }
    GmCycleFinder *finder = &prover->finder;
    if (!gm_cycles_survey(finder, prover->model)) {
        gm_task_offer_arrows(task, prover->model);
        return true;
    }
    while (gm_cycles_next(finder, prover->model)) {
        gm_task_note_cycle(task, finder->cells, finder->length);
        gm_window_forbid(window, finder->cells, finder->length);
    }
    gm_refuter_update(&prover->refuter, &window->formula);
    return false;
}

// Looks for an order without a cycle, and offers it to the task.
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
    gm_task_prove_loss(prover->task, gm_ledger_loss(prover->ledger) + 1);
    if (gm_task_open(prover->task))
        shrink_core(prover, cost);
    gm_window_enter(&prover->window, &prover->core);
}

static bool may_go_on(const Prover *prover)
{
    return gm_task_open(prover->task) && prover->meter->ticks < prover->deadline;
}

// Starts a new refuter, which the caller must free. Most of what the last one learnt rests on
// terms that are now spent.
static bool refute(Prover *prover)
{
    if (!gm_refuter_init(&prover->refuter, &prover->window.formula))
        return false;
    const GmAnswer answer = solve(prover, false);
    if (answer == GM_SATISFIED && gm_task_open(prover->task))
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
        gm_refuter_free(&prover->refuter);
    }
}

// An order that loses just what the ledger shows makes no unspent term true. Once that loss is
// ruled out, all those terms together serve as a core, which lets one of them be true.
static void rule_out_losses(Prover *prover)
{
    GmTask *task = prover->task;
    bool refuted = true;
    while (refuted && may_go_on(prover)) {
        const int64_t loss = gm_ledger_loss(prover->ledger);
        encode(prover);
        if (task->runs.ceiling - loss == task->bound) {
            if (!gm_census_helps(&task->runs, loss))
                return;
            gm_census_limit_loss(&prover->window, loss);
            refuted = refute(prover);
            gm_refuter_free(&prover->refuter);
        }
        if (refuted) {
            gm_task_prove_loss(task, loss + 1);
            gm_window_list_assumed(&prover->window, false, &prover->core);
            if (prover->core.count == 0)
                return;
            gm_window_enter(&prover->window, &prover->core);
        }
    }
}

static void run_prover(void (*method)(Prover *), GmTask *task, GmLedger *ledger, uint64_t ticks)
{
    GmArena arena = {0};
    Prover prover = {
        .task = task,
        .meter = &task->meter,
        .ledger = ledger,
        .deadline = task->meter.ticks + ticks,
        .home = gm_arena_array(&arena, task->graph.cell_count, sizeof(GmSides)),
        .model = gm_arena_array(&arena, task->graph.cell_count, sizeof(GmSides)),
    };
    gm_task_prove_loss(task, gm_ledger_loss(ledger));
    if (gm_cycles_init(&prover.finder, &task->graph, &arena, &task->meter) &&
        gm_window_init(&prover.window, &task->graph, ledger, prover.home, &arena))
        method(&prover);
    gm_list_free(&prover.core);
    gm_list_free(&prover.assumptions);
    gm_window_free(&prover.window);
    gm_arena_free(&arena);
}

void gm_prove(GmTask *task, GmLedger *ledger, uint64_t ticks)
{
    run_prover(find_cores, task, ledger, ticks);
}

void gm_prove_by_census(GmTask *task, GmLedger *ledger, uint64_t ticks)
{
    run_prover(rule_out_losses, task, ledger, ticks);
}
