#include "azul/model/solver.h"

#include <string.h>

bool gm_solver_init(GmSolver *solver, GmAzulShape shape, uint64_t seed, const GmStop *stop)
{
    *solver = (GmSolver){.meter.stop = stop, .random = {seed}, .score = GM_NO_SCORE};
    solver->best = gm_arena_array(&solver->arena, shape.count, sizeof *solver->best);
    solver->spare_arrows =
        gm_arena_array(&solver->arena, shape.count, sizeof *solver->spare_arrows);
    solver->spare_order = gm_arena_array(&solver->arena, shape.count, sizeof *solver->spare_order);
    if (!gm_meter_tick(&solver->meter, 0) ||
        !gm_graph_build(&solver->graph, shape, &solver->arena, &solver->meter) ||
        !gm_lines_build(&solver->lines, &solver->graph, &solver->arena, &solver->meter))
        return false;
    solver->bound = solver->lines.ceiling;
    return true;
}

void gm_solver_free(GmSolver *solver)
{
    gm_list_free(&solver->cycles);
    gm_arena_free(&solver->arena);
}

bool gm_solver_offer_arrows(GmSolver *solver, const GmSides *arrows)
{
    const int64_t score =
        gm_arrows_score(&solver->graph, arrows, solver->spare_order, &solver->meter);
    if (score == GM_NO_SCORE)
        return false;
    if (score >= solver->score) {
        solver->score = score;
        memcpy(solver->best, arrows, solver->graph.cell_count);
    }
    return true;
}

bool gm_solver_offer_starts(GmSolver *solver, const uint32_t *starts)
{
    gm_arrows_from_starts(&solver->graph, &solver->lines, starts, solver->spare_arrows,
                          &solver->meter);
    return gm_solver_offer_arrows(solver, solver->spare_arrows);
}

void gm_solver_prove_loss(GmSolver *solver, int64_t loss)
{
    if (solver->lines.ceiling - loss < solver->bound)
        solver->bound = solver->lines.ceiling - loss;
}
