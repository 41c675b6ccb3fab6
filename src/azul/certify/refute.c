#include "azul/certify/refute.h"

#include "azul/bound/lookout.h"
#include "azul/certify/trim.h"
#include "sat/cdcl.h"

enum {
    // Together about ten times what the search gives its longest job, since a second refutation
    // may be far less lucky than the first.
    SLICES = 100,
    SLICE_TICKS = 30000000,
    // Looked at between slices. It keeps a job's memory under a gigabyte.
    MAX_TRACE_WORDS = 1 << 26,
};

typedef struct {
    GmAxioms *axioms;
    GmMeter *meter;
    GmCdcl cdcl;
    GmTrace trace;
    GmCycleFinder finder;
    GmLookout lookout;
    GmSides *model;
} Refuter;

// False if the model has none.
static bool forbid_cycles(Refuter *refuter)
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

static bool objects_to_cycle(void *context, const GmTrail *trail)
{
    Refuter *refuter = context;
    const bool found = gm_lookout_find(&refuter->lookout, trail);
    if (found)
        gm_axioms_forbid(refuter->axioms, refuter->finder.cells, refuter->finder.length);
    return found;
}

static bool start_learner(Refuter *refuter, GmArena *arena)
{
    const GmAxioms *axioms = refuter->axioms;
    const GmGraph *graph = &axioms->graph;
    if (!gm_cycles_init(&refuter->finder, graph, arena, refuter->meter) ||
        !gm_lookout_init(&refuter->lookout, &refuter->finder, arena) ||
        !gm_lookout_reset(&refuter->lookout, &axioms->formula) ||
        !gm_cdcl_init_traced(&refuter->cdcl, &axioms->formula, &refuter->trace))
        return false;
    for (uint32_t place = 0; place < graph->cell_count; place++)
        for (unsigned side = GM_SIDE_RIGHT; side < GM_SIDES; side += 2)
            if (gm_sides_have(graph->links[place], side))
                gm_lookout_add(&refuter->lookout, place, side, axioms->earlier[place][side]);
    refuter->cdcl.theory = (GmTheory){objects_to_cycle, refuter};
    return true;
}

static GmAnswer search(Refuter *refuter)
{
    const GmList no_assumptions = {0};
    GmAnswer answer = GM_UNDECIDED;
    for (unsigned slice = 0; slice < SLICES && answer == GM_UNDECIDED; slice++) {
        if (!gm_meter_ok(refuter->meter) || refuter->trace.words.count > MAX_TRACE_WORDS)
            break;
        const uint64_t deadline = refuter->meter->ticks + SLICE_TICKS;
        do
            answer = gm_cdcl_solve(&refuter->cdcl, &no_assumptions, deadline);
        while (answer == GM_SATISFIED && forbid_cycles(refuter));
    }
    return answer;
}

bool gm_refute(GmAxioms *axioms, const char *claim, GmBuffer *text)
{
    GmArena arena = {0};
    Refuter refuter = {
        .axioms = axioms,
        .meter = axioms->formula.meter,
        .model = gm_arena_array(&arena, axioms->graph.cell_count, sizeof *refuter.model),
    };
    const bool refuted = start_learner(&refuter, &arena) && search(&refuter) == GM_REFUTED &&
                         gm_meter_ok(refuter.meter);
    gm_cdcl_free(&refuter.cdcl);
    gm_lookout_free(&refuter.lookout);
    const bool written = refuted && gm_trim_and_write(axioms, &refuter.trace, claim, text);
    gm_trace_free(&refuter.trace);
    gm_arena_free(&arena);
    return written;
}
