// The part of a shape that a solver sees, as a formula: some cells with their terms, the arrows
// that touch them, and the cores over those terms. Arrows at its rim are unconstrained from
// outside, so a core of the window is a core of the shape.
#ifndef GM_AZUL_BOUND_WINDOW_H
#define GM_AZUL_BOUND_WINDOW_H

#include "azul/bound/oll.h"
#include "azul/model/arrows.h"
#include "sat/formula.h"

typedef struct {
    const GmGraph *graph;
    GmLedger *ledger;
    GmMeter *meter;
    const GmSides *arrows; // the formula's home; they may change only while the window is empty
    GmFormula formula;
    GmList cells;
    bool *inside;      // by cell
    GmList edges;      // cell * GM_AXES + axis: the link to the right of or below the cell
    GmLiteral *stays;  // by edge: "its arrow is as at home", or 0
    GmList terms;      // those that have a literal
    GmList literal_of; // by term: "it is true", or 0
    GmList cluster;    // the cores being brought in
    GmList scratch;
} GmWindow;

// Starts with no cells.
bool gm_window_init(GmWindow *window, const GmGraph *graph, GmLedger *ledger, const GmSides *arrows,
                    GmArena *arena);
void gm_window_free(GmWindow *window);
void gm_window_clear(GmWindow *window);

// Adds a cell, and the whole cluster of cores that it is part of.
void gm_window_add(GmWindow *window, uint32_t cell);
// Adds the cells of a cycle, and forbids the cycle in both directions.
void gm_window_forbid(GmWindow *window, const uint32_t *cells, uint32_t length);
// Enters a core of the window's unspent terms in the ledger, and adds the terms that it leaves.
void gm_window_enter(GmWindow *window, GmList *core);

// "There is a neighbour on this side, and it is earlier."
GmLiteral gm_window_earlier(GmWindow *window, uint32_t cell, unsigned side);
// Lists the terms to assume false, so that all unspent ones are, and if asked all peaks too.
void gm_window_list_assumed(const GmWindow *window, bool no_peaks, GmList *terms);

// Keeps the terms of a core that a refutation used, and returns how many of the first `tried` stay.
// `blames` is asked once for each term, with the literal that was assumed.
uint32_t gm_window_keep_blamed(const GmWindow *window, GmList *core, uint32_t tried,
                               bool (*blames)(void *context, GmLiteral assumption), void *context);

// Clauses only ever force this literal, and its negation stands only in those of cores.
static inline GmLiteral gm_window_term(const GmWindow *window, uint32_t term)
{
    return window->literal_of.items[term];
}

static inline uint32_t gm_edge_cell(uint32_t edge)
{
    return edge / GM_AXES;
}

static inline unsigned gm_edge_side(uint32_t edge)
{
    return 2 * (edge % GM_AXES) + 1;
}

#endif
