#include "azul/search/opening.h"

#include "azul/bound/independent.h"
#include "azul/improve/peel.h"
#include "azul/model/matching.h"

static void peel(GmSolver *solver, uint32_t *starts, uint64_t ticks)
{
    if (gm_meter_ok(&solver->meter))
        gm_peel(&solver->lines, starts, &solver->random, ticks, &solver->meter);
    if (gm_meter_ok(&solver->meter))
        gm_solver_offer_starts(solver, starts);
}

// Offers the largest of four greedy matchings, if it could beat the best order.
static void sweep(GmSolver *solver, bool from_both_sides, uint32_t *starts)
{
    const GmLines *lines = &solver->lines;
    GmSweep best = {0};
    uint32_t most_pairs = 0;
    for (unsigned way = 0; way < 4 && gm_solver_open(solver); way++) {
        const GmSweep tried = {
            .axis = from_both_sides ? way / 2 : GM_AXIS_ROW,
            .last_line_first = !from_both_sides && way / 2,
            .last_cell_first = way % 2,
            .from_both_sides = from_both_sides,
        };
        const uint32_t pairs = gm_match_greedily(lines, tried, starts, &solver->meter);
        if (pairs > most_pairs) {
            most_pairs = pairs;
            best = tried;
        }
    }
    if (lines->ceiling - (lines->count - most_pairs) > solver->score && gm_solver_open(solver)) {
        gm_match_greedily(lines, best, starts, &solver->meter);
        peel(solver, starts, 0);
    }
}

void gm_open(GmSolver *solver, GmLedger *ledger, uint64_t ticks)
{
    const GmLines *lines = &solver->lines;
    GmMeter *meter = &solver->meter;
    uint32_t *starts = gm_arena_array(&solver->arena, lines->count, sizeof *starts);
    bool *independent = gm_arena_array(&solver->arena, lines->count, sizeof *independent);
    if (!gm_meter_allocated(meter, &solver->arena))
        return;
    gm_match(lines, starts, meter);
    if (gm_meter_ok(meter))
        gm_independent_from_matching(lines, starts, NULL, independent, meter);
    if (!gm_ledger_init(ledger, lines, (GmSets){1, {independent}}, meter))
        return;
    gm_solver_prove_loss(solver, gm_ledger_loss(ledger));
    gm_match_start_rest(lines, starts);
    if (gm_solver_offer_starts(solver, starts))
        return;
    peel(solver, starts, ticks);
    sweep(solver, false, starts);
    sweep(solver, true, starts);
}

void gm_open_at_random(GmSolver *solver, uint32_t *starts)
{
    const uint32_t bits = gm_random_below(&solver->random, 16);
    const GmSweep way = {
        .axis = bits & 1U,
        .last_line_first = bits & 2U,
        .last_cell_first = bits & 4U,
        .from_both_sides = bits & 8U,
    };
    gm_match_greedily(&solver->lines, way, starts, &solver->meter);
    peel(solver, starts, 0);
}
