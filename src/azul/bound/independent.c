// A largest independent set holds every line that a maximum matching leaves single, and one line of
// each pair. So admitting a line shuts out all that cross it, which admits their partners in turn.
#include "azul/bound/independent.h"

#include "azul/model/matching.h"
#include "base/list.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const GmLines *lines;
    GmMeter *meter;
    const uint32_t *starts;
    bool *independent;
    bool *shut_out;
    GmList pending;
} Chooser;

typedef struct {
    uint32_t heat;
    uint32_t line;
} RankedLine;

static int compare_ranks(const void *left, const void *right)
{
    const RankedLine *first = left;
    const RankedLine *second = right;
    if (first->heat != second->heat)
        return first->heat > second->heat ? -1 : 1;
    return (first->line > second->line) - (first->line < second->line);
}

static void admit(Chooser *chooser, uint32_t first)
{
    const GmLines *lines = chooser->lines;
    if (chooser->shut_out[first] || chooser->independent[first] || !gm_meter_ok(chooser->meter))
        return;
    gm_list_push(&chooser->pending, first, chooser->meter);
    while (chooser->pending.count > 0 && gm_meter_ok(chooser->meter)) {
        const uint32_t line = gm_list_pop(&chooser->pending);
        if (chooser->shut_out[line])
            continue;
        chooser->independent[line] = true;
        for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
            const uint32_t other = gm_lines_across(lines, slot);
            if (!chooser->shut_out[other] && chooser->starts[other] != GM_NONE)
                gm_list_push(&chooser->pending, gm_lines_across(lines, chooser->starts[other]),
                             chooser->meter);
            chooser->shut_out[other] = true;
        }
        gm_meter_tick(chooser->meter, gm_lines_length(lines, line));
    }
}

void gm_independent_from_matching(const GmLines *lines, const uint32_t *matching,
                                  const uint32_t *heat, bool *independent, GmMeter *meter)
{
    GmArena arena = {0};
    RankedLine *ranking = gm_arena_array(&arena, lines->count, sizeof *ranking);
    Chooser chooser = {
        .lines = lines,
        .meter = meter,
        .starts = matching,
        .independent = independent,
        .shut_out = gm_arena_array(&arena, lines->count, sizeof *chooser.shut_out),
    };
    memset(independent, 0, lines->count * sizeof *independent);
    if (gm_meter_allocated(meter, &arena)) {
        for (uint32_t line = 0; line < lines->count; line++) {
            ranking[line] = (RankedLine){heat ? heat[line] : 0, line};
            if (chooser.starts[line] == GM_NONE)
                admit(&chooser, line);
        }
        if (heat)
            qsort(ranking, lines->count, sizeof *ranking, compare_ranks);
        for (uint32_t i = 0; i < lines->count; i++)
            admit(&chooser, ranking[i].line);
    }
    gm_list_free(&chooser.pending);
    gm_arena_free(&arena);
}

void gm_independent_choose(const GmLines *lines, const uint32_t *heat, bool *independent,
                           GmMeter *meter)
{
    GmArena arena = {0};
    uint32_t *matching = gm_arena_array(&arena, lines->count, sizeof *matching);
    if (gm_meter_allocated(meter, &arena))
        gm_match(lines, matching, meter);
    if (gm_meter_ok(meter))
        gm_independent_from_matching(lines, matching, heat, independent, meter);
    gm_arena_free(&arena);
}

bool *gm_independent_axis(const GmLines *lines, unsigned axis, GmArena *arena)
{
    bool *independent = gm_arena_array(arena, lines->count, sizeof *independent);
    for (uint32_t line = 0; independent && line < lines->count; line++)
        independent[line] = gm_lines_axis(lines, line) == axis;
    return independent;
}

// The crowds are the set A of lines across that maximises reach * (|A| - |N(A)|) - |A|, where N(A)
// is the lines that cross A. That is a minimum cut. Each line across has reach - 1 units to send,
// each line along can take `reach`, and A is all that a line with units left over can still get to.
typedef struct {
    const GmLines *lines;
    GmMeter *meter;
    uint32_t *left;   // by line: what it has yet to send, or can still take
    uint32_t *flow;   // by cell
    uint32_t *way_in; // by line: 1 + its slot by which the search came, or 0; it stays in a crowd
    GmList reached;
} Flow;

// Searches breadth first, in turns forward over any cell and back over one with flow. Returns a
// line that can take more, or GM_NONE.
static uint32_t find_taker(Flow *flow, uint32_t sender)
{
    const GmLines *lines = flow->lines;
    flow->reached.count = 0;
    flow->way_in[sender] = GM_NONE;
    gm_list_push(&flow->reached, sender, flow->meter);
    for (uint32_t i = 0; i < flow->reached.count; i++) {
        const uint32_t line = flow->reached.items[i];
        const bool sends = (line < lines->row_count) == (sender < lines->row_count);
        if (!gm_meter_tick(flow->meter, gm_lines_length(lines, line) / 2))
            break;
        for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
            const uint32_t other = gm_lines_across(lines, slot);
            if (flow->way_in[other] || (!sends && flow->flow[lines->cell_at[slot]] == 0))
                continue;
            flow->way_in[other] = 1 + lines->crossing[slot];
            gm_list_push(&flow->reached, other, flow->meter);
            if (sends && flow->left[other] > 0)
                return other;
        }
    }
    return GM_NONE;
}

static void send(Flow *flow, uint32_t sender, uint32_t taker)
{
    const GmLines *lines = flow->lines;
    uint64_t units = gm_least(flow->left[sender], flow->left[taker]);
    bool forward = true;
    for (uint32_t line = taker; line != sender; forward = !forward) {
        const uint32_t slot = flow->way_in[line] - 1;
        if (!forward)
            units = gm_least(units, flow->flow[lines->cell_at[slot]]);
        line = gm_lines_across(lines, slot);
    }
    forward = true;
    for (uint32_t line = taker; line != sender; forward = !forward) {
        const uint32_t slot = flow->way_in[line] - 1;
        flow->flow[lines->cell_at[slot]] += (uint32_t)(forward ? units : -units);
        line = gm_lines_across(lines, slot);
    }
    flow->left[sender] -= (uint32_t)units;
    flow->left[taker] -= (uint32_t)units;
    while (flow->reached.count > 0)
        flow->way_in[gm_list_pop(&flow->reached)] = 0;
}

static void mark_crowds(Flow *flow, unsigned axis, uint32_t reach)
{
    const GmLines *lines = flow->lines;
    for (uint32_t line = 0; line < lines->count; line++)
        flow->left[line] = reach - (gm_lines_axis(lines, line) != axis);
    for (uint32_t line = 0; line < lines->count; line++) {
        while (gm_lines_axis(lines, line) != axis && flow->left[line] > 0 && !flow->way_in[line]) {
            const uint32_t taker = find_taker(flow, line);
            if (taker != GM_NONE)
                send(flow, line, taker);
        }
    }
}

void gm_independent_lean(const GmLines *lines, unsigned axis, uint32_t reach, bool *independent,
                         GmMeter *meter)
{
    GmArena arena = {0};
    Flow flow = {
        .lines = lines,
        .meter = meter,
        .left = gm_arena_array(&arena, lines->count, sizeof *flow.left),
        .flow = gm_arena_array(&arena, lines->first_slot[lines->row_count], sizeof *flow.flow),
        .way_in = gm_arena_array(&arena, lines->count, sizeof *flow.way_in),
    };
    if (gm_meter_allocated(meter, &arena)) {
        mark_crowds(&flow, axis, reach);
        for (uint32_t line = 0; line < lines->count; line++)
            independent[line] = (gm_lines_axis(lines, line) == axis) == !flow.way_in[line];
    }
    gm_list_free(&flow.reached);
    gm_arena_free(&arena);
}
