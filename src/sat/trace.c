#include "sat/trace.h"

#include <assert.h>

bool gm_trace_init(GmTrace *trace, const GmTrail *trail)
{
    return gm_list_extend(&trace->unit_step, 2 * trail->variable_count, trail->meter) &&
           gm_list_extend(&trace->visited_for, trail->variable_count, trail->meter) &&
           gm_list_reserve(&trace->path, 2 * (trail->variable_count + 1), trail->meter);
}

void gm_trace_free(GmTrace *trace)
{
    gm_list_free(&trace->words);
    gm_list_free(&trace->ends);
    gm_list_free(&trace->step_at);
    gm_list_free(&trace->unit_step);
    gm_list_free(&trace->visited_for);
    gm_list_free(&trace->hints);
    gm_list_free(&trace->path);
}

static uint32_t append_step(GmTrace *trace, GmStep step, GmMeter *meter)
{
    GmList *words = &trace->words;
    if (trace->refutation != 0 || !gm_list_reserve(words, 1 + step.size + step.hint_count, meter))
        return 0;
    words->items[words->count++] = step.size;
    for (uint32_t i = 0; i < step.size; i++)
        words->items[words->count++] = step.literals[i];
    for (uint32_t i = 0; i < step.hint_count; i++)
        words->items[words->count++] = step.hints[i];
    gm_list_push(&trace->ends, words->count, meter);
    if (step.size == 0)
        trace->refutation = trace->ends.count;
    return trace->ends.count;
}

// The search may forget a unit and later learn its opposite. The proof ends there, so a checker
// that keeps all units for good never holds two that clash.
static uint32_t add_step(GmTrace *trace, GmStep step, GmMeter *meter)
{
    const uint32_t number = append_step(trace, step, meter);
    if (step.size == 1) {
        trace->unit_step.items[step.literals[0]] = number;
        const uint32_t clash[] = {trace->unit_step.items[gm_not(step.literals[0])], number};
        if (clash[0] != 0)
            append_step(trace, (GmStep){.hints = clash, .hint_count = 2}, meter);
    }
    return number;
}

static void name_clause(GmTrace *trace, uint32_t clause, uint32_t number, GmMeter *meter)
{
    GmList *step_at = &trace->step_at;
    if (clause < step_at->count || gm_list_extend(step_at, clause + 1 - step_at->count, meter))
        step_at->items[clause] = number;
}

void gm_trace_given(GmTrace *trace, const GmTrail *trail, uint32_t clause,
                    const GmLiteral *literals)
{
    const GmStep step = {.literals = literals, .size = gm_trail_clause(trail, clause)->size};
    name_clause(trace, clause, add_step(trace, step, trail->meter), trail->meter);
}

// Gives each literal of level 0 a step of its own, which saves deriving it anew for every lemma.
static void derive_units(GmTrace *trace, const GmTrail *trail)
{
    const uint32_t count = trail->level > 0 ? trail->level_ends[0] : trail->size;
    GmList hints = {0};
    for (uint32_t i = 0; i < count && gm_meter_ok(trail->meter); i++) {
        const GmLiteral unit = trail->literals[i];
        if (trace->unit_step.items[unit] != 0)
            continue;
        const uint32_t reason = trail->assignments[unit / 2].reason;
        assert(reason != GM_ASSUMED);
        const GmClause *clause = gm_trail_clause(trail, reason);
        hints.count = 0;
        for (uint32_t j = 0; j < clause->size; j++)
            if (clause->words[j] != unit)
                gm_list_push(&hints, trace->unit_step.items[gm_not(clause->words[j])],
                             trail->meter);
        gm_list_push(&hints, trace->step_at.items[reason], trail->meter);
        add_step(trace, (GmStep){&unit, 1, hints.items, hints.count}, trail->meter);
    }
    gm_list_free(&hints);
}

// Searches depth first from the conflict back to the lemma's literals, and lists each reason after
// those that it needs. `path` holds, for each clause on the way, the clause and a place in it.
static void collect_hints(GmTrace *trace, const GmTrail *trail, uint32_t conflict)
{
    GmList *path = &trace->path;
    path->items[path->count++] = conflict;
    path->items[path->count++] = 0;
    while (path->count > 0) {
        uint32_t *top = path->items + path->count - 2;
        const GmClause *clause = gm_trail_clause(trail, top[0]);
        if (top[1] == clause->size) {
            gm_list_push(&trace->hints, trace->step_at.items[top[0]], trail->meter);
            path->count -= 2;
            continue;
        }
        const GmLiteral literal = clause->words[top[1]++];
        if (trace->visited_for.items[literal / 2] == trace->lemma_count)
            continue;
        trace->visited_for.items[literal / 2] = trace->lemma_count;
        if (trail->assignments[literal / 2].level > 0) {
            assert(trail->assignments[literal / 2].reason != GM_DECIDED); // or the lemma is unsound
            path->items[path->count++] = trail->assignments[literal / 2].reason;
            path->items[path->count++] = 0;
            continue;
        }
        if (trace->unit_step.items[gm_not(literal)] == 0)
            derive_units(trace, trail);
        gm_list_push(&trace->hints, trace->unit_step.items[gm_not(literal)], trail->meter);
    }
}

void gm_trace_lemma(GmTrace *trace, const GmTrail *trail, const GmList *literals, uint32_t conflict)
{
    if (trace->refutation != 0 || !gm_meter_ok(trail->meter))
        return;
    trace->lemma_count++;
    for (uint32_t i = 0; i < literals->count; i++)
        trace->visited_for.items[literals->items[i] / 2] = trace->lemma_count;
    trace->hints.count = 0;
    collect_hints(trace, trail, conflict);
    const GmStep step = {literals->items, literals->count, trace->hints.items, trace->hints.count};
    name_clause(trace, trail->pool.count, add_step(trace, step, trail->meter), trail->meter);
}
