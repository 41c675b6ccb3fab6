#include "azul/bound/cores.h"

bool gm_cores_start(GmCoreFinder *finder)
{
    gm_cdcl_free(&finder->cdcl);
    return gm_cdcl_init(&finder->cdcl, &finder->window->formula);
}

void gm_cores_free(GmCoreFinder *finder)
{
    gm_cdcl_free(&finder->cdcl);
    gm_list_free(&finder->terms);
    gm_list_free(&finder->assumptions);
}

// Assumes the terms false, but for those from `first` to before `end`.
static void assume_without(GmCoreFinder *finder, uint32_t first, uint32_t end)
{
    const GmWindow *window = finder->window;
    finder->assumptions.count = 0;
    for (uint32_t i = 0; i < finder->terms.count; i++)
        if (i < first || i >= end)
            gm_list_push(&finder->assumptions,
                         gm_not(gm_window_term(window, finder->terms.items[i])), window->meter);
}

GmAnswer gm_cores_solve(GmCoreFinder *finder, bool keep_rim, uint64_t deadline)
{
    const GmWindow *window = finder->window;
    if (!gm_meter_ok(window->meter))
        return GM_UNDECIDED;
    assume_without(finder, 0, 0);
    for (uint32_t i = 0; keep_rim && i < window->rim.count; i++)
        gm_list_push(&finder->assumptions, window->rim.items[i], window->meter);
    return gm_cdcl_solve(&finder->cdcl, &finder->assumptions, deadline);
}

void gm_cores_list_reversed(const GmCoreFinder *finder, GmList *edges)
{
    const GmWindow *window = finder->window;
    edges->count = 0;
    for (uint32_t i = 0; i < window->edges.count; i++)
        if (!gm_cdcl_holds(&finder->cdcl, window->stays[window->edges.items[i]]))
            gm_list_push(edges, window->edges.items[i], window->meter);
}

// Returns how many of the first `tried` terms stay.
static uint32_t keep_blamed(GmCoreFinder *finder, uint32_t tried)
{
    GmList *terms = &finder->terms;
    uint32_t kept = 0;
    uint32_t kept_tried = 0;
    for (uint32_t i = 0; i < terms->count; i++) {
        const GmLiteral literal = gm_window_term(finder->window, terms->items[i]);
        if (gm_cdcl_blames(&finder->cdcl, gm_not(literal))) {
            terms->items[kept++] = terms->items[i];
            kept_tried += i < tried;
        } else {
            gm_cdcl_grant(&finder->cdcl, literal);
        }
    }
    terms->count = kept;
    return kept_tried;
}

void gm_cores_blame(GmCoreFinder *finder)
{
    keep_blamed(finder, 0);
}

// Moves the terms that speak of the same line as the first one up to it, and returns their end.
static uint32_t gather_line(GmCoreFinder *finder, uint32_t first)
{
    const GmLedger *ledger = finder->window->ledger;
    uint32_t *terms = finder->terms.items;
    const uint32_t line = gm_ledger_line_of(ledger, terms[first]);
    uint32_t end = first + 1;
    for (uint32_t i = end; i < finder->terms.count && line != GM_NONE; i++) {
        const uint32_t term = terms[i];
        if (gm_ledger_line_of(ledger, term) == line) {
            terms[i] = terms[end];
            terms[end++] = term;
        }
    }
    gm_meter_tick(ledger->meter, (finder->terms.count - first) / 2);
    return end;
}

void gm_cores_shrink(GmCoreFinder *finder, uint64_t try_ticks, uint64_t deadline)
{
    const GmMeter *meter = finder->window->meter;
    for (uint32_t first = 0; first < finder->terms.count && gm_meter_before(meter, deadline);) {
        const uint32_t end = gather_line(finder, first);
        assume_without(finder, first, end);
        const GmAnswer answer =
            gm_cdcl_solve(&finder->cdcl, &finder->assumptions, meter->ticks + try_ticks);
        first = answer == GM_REFUTED ? keep_blamed(finder, first) : end;
    }
}
