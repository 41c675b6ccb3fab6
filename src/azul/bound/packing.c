#include "azul/bound/packing.h"

#include "azul/bound/prover.h"

enum {
    MOST_DROPPED = 2, // and those that rest on them; dropping more gains nothing
    // A try for a core may take this share of the time so far, plus a little.
    TRY_PERCENT = 60,
    HALVES_TRY_PERCENT = 25, // a ledger in half points needs twice the cores
    TRY_TICKS_PER_CELL = 100,
};

void gm_pack_cores(GmSolver *solver, GmLedger *ledger, uint64_t ticks)
{
    GmMeter *meter = &solver->meter;
    const uint64_t start = meter->ticks;
    const uint64_t deadline = start + ticks;
    const uint64_t percent = ledger->sets.count == 1 ? TRY_PERCENT : HALVES_TRY_PERCENT;
    while (gm_solver_open(solver) && meter->ticks < deadline) {
        const uint64_t try_ticks = (meter->ticks - start) * percent / 100 +
                                   (uint64_t)TRY_TICKS_PER_CELL * solver->graph.cell_count;
        const uint32_t dropped = gm_random_below(&solver->random, MOST_DROPPED + 1);
        GmLedger trial;
        if (gm_ledger_init(&trial, ledger->lines, ledger->sets, meter) &&
            gm_ledger_copy_pruned(&trial, ledger, dropped, &solver->random))
            gm_prove(solver, &trial, (GmProve){NULL, deadline - meter->ticks, try_ticks});
        if (gm_meter_ok(meter) && gm_ledger_is_no_worse(&trial, ledger)) {
            const GmLedger loser = *ledger;
            *ledger = trial;
            trial = loser;
        }
        gm_ledger_free(&trial);
    }
}
