#include "azul/certify/refute.h"

#include "azul/certify/trim.h"
#include "azul/model/cycles.h"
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
    gm_cdcl_update(&refuter->cdcl, &axioms->formula);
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
    const bool refuted = gm_cycles_init(&refuter.finder, &axioms->graph, &arena, refuter.meter) &&
                         gm_cdcl_init_traced(&refuter.cdcl, &axioms->formula, &refuter.trace) &&
                         search(&refuter) == GM_REFUTED && gm_meter_ok(refuter.meter);
    gm_cdcl_free(&refuter.cdcl);
    const bool written = refuted && gm_trim_and_write(axioms, &refuter.trace, claim, text);
    gm_trace_free(&refuter.trace);
    gm_arena_free(&arena);
    return written;
}
