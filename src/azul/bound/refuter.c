#include "azul/bound/refuter.h"

static bool objects_to_cycle(void *context, const GmTrail *trail)
{
    GmRefuter *refuter = context;
    const bool found = gm_lookout_find(&refuter->lookout, trail);
    if (found)
        gm_axioms_forbid(refuter->axioms, refuter->finder.cells, refuter->finder.length);
    return found;
}

// Tells the lookout of each arrow, and the clause learner how soon to decide it.
static void rate_arrows(GmRefuter *refuter, uint32_t seed)
{
    const GmAxioms *axioms = refuter->axioms;
    const GmGraph *graph = &axioms->graph;
    const GmLines *lines = axioms->account->lines;
    const GmList *defects = &axioms->defects;
    GmRandom random = {seed};
    const GmCell *centre =
        seed % 2 == 1 && defects->count > 0
            ? &graph->cells[defects->items[gm_random_below(&random, defects->count)]]
            : NULL;
    for (uint32_t place = 0; place < graph->cell_count; place++) {
        for (unsigned side = GM_SIDE_RIGHT; side < GM_SIDES; side += 2) {
            if (!gm_sides_have(graph->links[place], side))
                continue;
            const uint32_t line = gm_lines_through(lines, axioms->cells.items[place], side / 2);
            const double urgency =
                gm_arrow_urgency(graph->cells[place], gm_lines_length(lines, line), centre);
            gm_lookout_add(&refuter->lookout, place, side, axioms->earlier[place][side]);
            // Chance settles the many ties, so that no two seeds search alike.
            gm_cdcl_prefer(&refuter->cdcl, axioms->earlier[place][side],
                           urgency * (1 + gm_random_unit(&random) / 100));
        }
    }
}

bool gm_refuter_init(GmRefuter *refuter, GmAxioms *axioms, uint32_t seed, GmTrace *trace)
{
    *refuter = (GmRefuter){.axioms = axioms};
    GmArena *arena = &refuter->arena;
    refuter->model = gm_arena_array(arena, axioms->graph.cell_count, sizeof *refuter->model);
    if (!gm_cycles_init(&refuter->finder, &axioms->graph, arena, axioms->formula.meter) ||
        !gm_lookout_init(&refuter->lookout, &refuter->finder, arena) ||
        !gm_lookout_reset(&refuter->lookout, &axioms->formula) ||
        !gm_cdcl_init_traced(&refuter->cdcl, &axioms->formula, trace))
        return false;
    rate_arrows(refuter, seed);
    refuter->cdcl.theory = (GmTheory){objects_to_cycle, refuter};
    return true;
}

void gm_refuter_free(GmRefuter *refuter)
{
    gm_cdcl_free(&refuter->cdcl);
    gm_lookout_free(&refuter->lookout);
    gm_arena_free(&refuter->arena);
}

// False if the model has none.
static bool forbid_cycles(GmRefuter *refuter)
{
    GmAxioms *axioms = refuter->axioms;
    for (uint32_t place = 0; place < axioms->graph.cell_count; place++) {
        refuter->model[place] = 0;
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_cdcl_holds(&refuter->cdcl, axioms->earlier[place][side]))
                refuter->model[place] |= (GmSides)(1U << side);
    }
    if (!gm_cycles_survey(&refuter->finder, refuter->model))
        return false;
    while (gm_cycles_next(&refuter->finder, refuter->model))
        gm_axioms_forbid(axioms, refuter->finder.cells, refuter->finder.length);
    gm_cdcl_update(&refuter->cdcl);
    return true;
}

GmAnswer gm_refuter_solve(GmRefuter *refuter, uint64_t deadline, uint64_t max_proof_words)
{
    refuter->cdcl.max_proof_words = max_proof_words;
    const GmList no_assumptions = {0};
    GmAnswer answer = GM_UNDECIDED;
    do
        answer = gm_cdcl_solve(&refuter->cdcl, &no_assumptions, deadline);
    while (answer == GM_SATISFIED && forbid_cycles(refuter));
    return gm_meter_ok(refuter->axioms->formula.meter) ? answer : GM_UNDECIDED;
}

void gm_refuter_forbid_peaks(GmRefuter *refuter)
{
    GmAxioms *axioms = refuter->axioms;
    for (uint32_t place = 0; place < axioms->graph.cell_count; place++)
        for (unsigned axis = 0; axis < GM_AXES; axis++)
            gm_fact_force(&axioms->formula, GM_FACT_PEAK + axis, axioms->earlier[place], GM_FALSE);
    gm_cdcl_update(&refuter->cdcl);
}
