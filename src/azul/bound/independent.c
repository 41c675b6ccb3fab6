// A largest independent set holds every run that a maximum matching leaves single, and one run of
// each pair. So admitting a run shuts out all that cross it, which admits their partners in turn.
#include "azul/bound/independent.h"

#include "azul/model/matching.h"
#include "base/list.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const GmRuns *runs;
    GmMeter *meter;
    const uint32_t *seeds;
    bool *independent;
    bool *shut_out;
    GmList pending;
} Chooser;

typedef struct {
    uint32_t heat;
    uint32_t run;
} Candidate;

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *first = left;
    const Candidate *second = right;
    if (first->heat != second->heat)
        return first->heat > second->heat ? -1 : 1;
    return (first->run > second->run) - (first->run < second->run);
}

static void admit(Chooser *chooser, uint32_t first)
{
    const GmRuns *runs = chooser->runs;
    if (chooser->shut_out[first] || chooser->independent[first] || !gm_meter_ok(chooser->meter))
        return;
    gm_list_push(&chooser->pending, first, chooser->meter);
    while (chooser->pending.count > 0 && gm_meter_ok(chooser->meter)) {
        const uint32_t run = gm_list_pop(&chooser->pending);
        if (chooser->shut_out[run])
            continue;
        chooser->independent[run] = true;
        for (uint32_t slot = runs->first_slot[run]; slot < runs->first_slot[run + 1]; slot++) {
            const uint32_t other = gm_runs_across(runs, slot);
            if (!chooser->shut_out[other] && chooser->seeds[other] != GM_NONE)
                gm_list_push(&chooser->pending, gm_runs_across(runs, chooser->seeds[other]),
                             chooser->meter);
            chooser->shut_out[other] = true;
        }
        gm_meter_tick(chooser->meter, gm_runs_length(runs, run));
    }
}

void gm_independent_from_matching(const GmRuns *runs, const uint32_t *matching,
                                  const uint32_t *heat, bool *independent, GmMeter *meter)
{
    GmArena arena = {0};
    Candidate *candidates = gm_arena_array(&arena, runs->count, sizeof *candidates);
    Chooser chooser = {
        .runs = runs,
        .meter = meter,
        .seeds = matching,
        .independent = independent,
        .shut_out = gm_arena_array(&arena, runs->count, sizeof *chooser.shut_out),
    };
    memset(independent, 0, runs->count * sizeof *independent);
    if (gm_meter_allocated(meter, &arena)) {
        for (uint32_t run = 0; run < runs->count; run++) {
            candidates[run] = (Candidate){heat ? heat[run] : 0, run};
            if (chooser.seeds[run] == GM_NONE)
                admit(&chooser, run);
        }
        if (heat)
            qsort(candidates, runs->count, sizeof *candidates, compare_candidates);
        for (uint32_t i = 0; i < runs->count; i++)
            admit(&chooser, candidates[i].run);
    }
    gm_list_free(&chooser.pending);
    gm_arena_free(&arena);
}

void gm_independent_choose(const GmRuns *runs, const uint32_t *heat, bool *independent,
                           GmMeter *meter)
{
    GmArena arena = {0};
    uint32_t *matching = gm_arena_array(&arena, runs->count, sizeof *matching);
    if (gm_meter_allocated(meter, &arena))
        gm_match(runs, matching, meter);
    if (gm_meter_ok(meter))
        gm_independent_from_matching(runs, matching, heat, independent, meter);
    gm_arena_free(&arena);
}
