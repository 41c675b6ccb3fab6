// The account of a lower bound on the loss, kept across many small SAT problems.
//
// Given an independent set of runs, an order loses at least the size of the set plus the number of
// its terms that are true. A core is a set of terms that cannot all be false. Entering one raises
// the bound by a point, spends its terms, and puts new ones in their place: "at least two of them
// are true", "at least three", and so on. A term is spent only once, so nothing counts twice.
#ifndef GM_AZUL_SOLVER_LEDGER_H
#define GM_AZUL_SOLVER_LEDGER_H

#include "azul/solver/graph.h"
#include "azul/solver/list.h"

// A cell's terms are numbered cell * GM_CELL_TERMS + kind.
enum {
    GM_TERM_ROW_PEAK,
    GM_TERM_COLUMN_PEAK,
    GM_TERM_SECOND_SEED, // a peak of an independent run, which therefore has one seed more
    GM_TERM_LONE_SEED,   // the cell is a seed, but not of an independent run
    GM_CELL_TERMS,
};

// The cores stand one after another in `entries`. Entry i also names a term, numbered
// first_count_term + i: the k-th entry of a core names "at least k of the core's terms are true".
//
// Cores that share a cell, or of which one holds a term of the other, form a cluster.
typedef struct {
    const GmRuns *runs;
    const bool *independent; // by run
    GmMeter *meter;
    uint32_t first_count_term;
    GmList entries;    // terms
    GmList core_at;    // by entry
    GmList core_ends;  // by core: one past its last entry
    GmList next_core;  // by core: the ring of its cluster
    GmList spent;      // by term
    uint32_t *core_of; // by cell: a core that holds one of its terms, or GM_NONE
} GmLedger;

bool gm_ledger_init(GmLedger *ledger, const GmRuns *runs, const bool *independent, GmArena *arena,
                    GmMeter *meter);
void gm_ledger_free(GmLedger *ledger);

// The axis of the cell's independent run, or GM_AXES if it has none.
unsigned gm_ledger_independent_axis(const GmLedger *ledger, uint32_t cell);
// The cell's true terms, a bit for each kind, if its earlier neighbours are these.
unsigned gm_ledger_true_terms(const GmLedger *ledger, uint32_t cell, GmSides earlier);

// Enters a core of unspent terms. False if memory ran out.
bool gm_ledger_enter(GmLedger *ledger, const GmList *terms);

static inline uint32_t gm_ledger_core_count(const GmLedger *ledger)
{
    return ledger->core_ends.count;
}

static inline uint32_t gm_ledger_core_start(const GmLedger *ledger, uint32_t core)
{
    return core > 0 ? ledger->core_ends.items[core - 1] : 0;
}

#endif
