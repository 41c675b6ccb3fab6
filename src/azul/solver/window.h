// The part of a shape that the SAT solver sees: some cells with their terms, the arrows that touch
// them, and the cores over those terms. Arrows at its rim are unconstrained from outside, so a core
// of the window is a core of the shape.
#ifndef GM_AZUL_SOLVER_WINDOW_H
#define GM_AZUL_SOLVER_WINDOW_H

#include "azul/solver/cycles.h"
#include "azul/solver/ledger.h"
#include "azul/solver/sat.h"

typedef struct {
    const GmGraph *graph;
    GmLedger *ledger;
    GmMeter *meter;
    const GmSides *arrows; // the solver keeps as close to these as it can
    GmSat sat;
    GmList cells;
    bool *inside;       // by cell
    GmList edges;       // cell * GM_AXES + axis: the link to the right of or below the cell
    int *onward;        // by edge: the literal "its arrow points right or down", or 0
    GmList terms;       // those that have a variable
    GmList variable_of; // by term: the variable "it is false", or 0
    GmList core;        // the core being shrunk
    GmList cluster;     // the cores being brought in
} GmWindow;

bool gm_window_init(GmWindow *window, const GmGraph *graph, GmLedger *ledger, const GmSides *arrows,
                    GmArena *arena);
void gm_window_free(GmWindow *window);

// Starts with no cells. Solving gives up when the meter reaches the deadline.
void gm_window_open(GmWindow *window, uint64_t deadline);
void gm_window_close(GmWindow *window);

// Adds a cell, and the whole cluster of cores that it is part of.
void gm_window_add(GmWindow *window, uint32_t cell);
// Adds the cells of the finder's cycle, and forbids the cycle in both directions.
void gm_window_forbid(GmWindow *window, const GmCycleFinder *cycle);

// Enters cores in the ledger until all unspent terms can be false. False if it gave up.
bool gm_window_solve(GmWindow *window);
// After a successful solve: whether the model turns this edge's arrow round.
bool gm_window_reverses(const GmWindow *window, uint32_t edge);

#endif
