#include "azul/search/tiles.h"

#include "azul/bound/faces.h"
#include "azul/bound/proof.h"
#include "azul/bound/prover.h"
#include "azul/improve/repair.h"
#include "azul/improve/tile_walk.h"
#include "azul/search/patch.h"

#include <string.h>

static void repair_tiles(GmSolver *solver, GmLedger *ledger, GmTileJob job, const GmTiling *tiling,
                         const GmList *tiles)
{
    GmList cells = {0};
    bool *region = gm_arena_array(&solver->arena, solver->graph.cell_count, sizeof *region);
    for (uint32_t i = 0; i < tiles->count; i++)
        gm_tiling_list(tiling, tiles->items[i], &cells, &solver->meter);
    if (gm_meter_allocated(&solver->meter, &solver->arena)) {
        for (uint32_t i = 0; i < cells.count; i++)
            region[cells.items[i]] = true;
        gm_repair(solver, ledger, (GmRepair){region, job.ticks, job.try_ticks});
    }
    gm_list_free(&cells);
}

static void take_tiles_in_turn(GmSolver *solver, GmLedger *ledger, GmTileJob job,
                               const GmTiling *tiling, const GmList *tiles)
{
    GmMeter *meter = &solver->meter;
    const uint64_t deadline = meter->ticks + job.ticks;
    GmList cells = {0};
    if (job.method == GM_PROVE_TILES)
        gm_faces_list(&solver->graph, &solver->cycles, meter);
    for (uint32_t i = 0; i < tiles->count && gm_solver_open(solver) && meter->ticks < deadline;
         i++) {
        cells.count = 0;
        gm_tiling_list(tiling, tiles->items[i], &cells, meter);
        if (job.method == GM_PROVE_TILES)
            gm_prove(solver, ledger, (GmProve){&cells, job.ticks / 2, job.try_ticks});
        else
            gm_walk_tile(solver, tiling, &cells, job.try_ticks * cells.count / job.side / job.side);
    }
    gm_list_free(&cells);
}

void gm_work_on_tiles(GmSolver *solver, GmTileJob job, uint64_t step_seed, const char *saved,
                      GmBuffer *record)
{
    GmMeter *meter = &solver->meter;
    GmSides *before = gm_arena_array(&solver->arena, solver->graph.cell_count, sizeof *before);
    GmRandom shared = {step_seed};
    GmList tiles = {0};
    GmProof proof;
    GmLedgers ledgers = {0};
    GmLedger *ledger = &ledgers.seats[0];
    const GmTiling tiling = gm_tiling_lay(&solver->graph, job.side, &shared);
    gm_tiling_deal(&tiling, job.hands, job.hand, &shared, &tiles, meter);
    if (gm_meter_allocated(meter, &solver->arena) &&
        gm_proof_read(saved, &solver->graph, &solver->lines, &proof, &ledgers, meter)) {
        const uint32_t first_core = gm_ledger_core_count(ledger);
        memcpy(before, solver->best, solver->graph.cell_count);
        (job.method == GM_REPAIR_TILES ? repair_tiles : take_tiles_in_turn)(solver, ledger, job,
                                                                            &tiling, &tiles);
        if (gm_meter_ok(meter))
            gm_patch_write_arrows(record, &solver->graph, before, solver->best);
        // An order above the bound refutes the saved cores, and those that rest on them.
        if (gm_meter_ok(meter) && solver->score <= solver->bound)
            gm_patch_write_cores(record, saved, ledger, first_core);
    }
    gm_ledgers_free(&ledgers);
    gm_list_free(&tiles);
}
