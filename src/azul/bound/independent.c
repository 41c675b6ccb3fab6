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
