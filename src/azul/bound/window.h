// The part of a shape that a SAT solver sees, as a formula: some cells with their terms, the arrows
// that touch them, some cycles, and the cores over those terms. Nothing outside constrains it, so a
// core of the window is a core of the shape. And a model that keeps the rim as it is at home fits
// the rest of the shape.
#ifndef GM_AZUL_BOUND_WINDOW_H
#define GM_AZUL_BOUND_WINDOW_H

#include "azul/bound/ledger.h"
#include "azul/model/cycles.h"
#include "sat/formula.h"

typedef struct {
    const GmGraph *graph;
    GmLedger *ledger;
    GmMeter *meter;
    const GmSides *arrows; // the formula's home: encode again after changing them
    GmList cells;
    bool *inside;  // by cell
    GmList cycles; // all of whose cells are inside
    // If so, the terms of one family in a core share a literal, and count once. The clause learner
    // then has far fewer cases to tell apart.
    bool is_coarse;

    GmFormula formula;
    GmList edges;      // cell * GM_AXES + axis: the link to the right of or below the cell
    GmLiteral *stays;  // by edge: "its arrow is as at home", or 0
    GmList terms;      // those that have a literal
    GmList literal_of; // by term: "it is true", or 0
    // What holds at home and depends on a cell outside: an arrow that leaves the window, or a true
    // term that shares a core with one of the window's.
    GmList rim;
    GmList rim_cells; // that cell, for each literal of the rim
    GmList inputs;    // of a totalizer
    GmList scratch;
} GmWindow;

// Starts with no cells.
bool gm_window_init(GmWindow *window, const GmGraph *graph, GmLedger *ledger, const GmSides *arrows,
                    GmArena *arena);
void gm_window_free(GmWindow *window);
void gm_window_clear(GmWindow *window);

// These two reach the formula when it is next encoded. A cycle that leaves the window is ignored.
void gm_window_add(GmWindow *window, uint32_t cell);
void gm_window_add_cycles(GmWindow *window, const GmList *cycles);

// Writes the formula afresh, from the ledger as it now stands.
void gm_window_encode(GmWindow *window);
// Adds a cycle of the window's cells, and forbids it in both directions at once.
void gm_window_forbid(GmWindow *window, const uint32_t *cells, uint32_t length);

// "There is a neighbour on this side, and it is earlier."
GmLiteral gm_window_earlier(GmWindow *window, uint32_t cell, unsigned side);
// Lists the terms to assume false, so that all unspent ones are, and if asked all peaks too.
void gm_window_list_assumed(const GmWindow *window, bool no_peaks, GmList *terms);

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

static inline void gm_edges_reverse(const GmGraph *graph, const GmList *edges, GmSides *arrows)
{
    for (uint32_t i = 0; i < edges->count; i++)
        gm_arrows_reverse(graph, arrows, gm_edge_cell(edges->items[i]),
                          gm_edge_side(edges->items[i]));
}

#endif
