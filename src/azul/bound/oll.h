// OLL relaxation. Its ledger is the account of a lower bound on the loss, kept across many small
// SAT problems.
//
// Given an independent set of lines, an order loses at least the size of the set plus the number of
// its terms that are true. A core is a set of terms that cannot all be false. Entering one raises
// the bound by a point, spends its terms, and puts new ones in their place: "at least two of them
// are true", "at least three", and so on. A term is spent only once, so nothing counts twice.
#ifndef GM_AZUL_BOUND_OLL_H
#define GM_AZUL_BOUND_OLL_H

#include "azul/model/graph.h"
#include "base/list.h"

// A cell's terms are numbered cell * GM_CELL_TERMS + kind.
enum {
    GM_TERM_ROW_PEAK,
    GM_TERM_COLUMN_PEAK,
    GM_TERM_SECOND_START, // a peak of an independent line, which therefore has one start more
    GM_TERM_LONE_START,   // the cell is a start, but not of an independent line
    GM_CELL_TERMS,
};

// The cores stand one after another in `entries`. Entry i also names a term, numbered
// first_count_term + i: the k-th entry of a core names "at least k of the core's terms are true".
typedef struct {
    const GmLines *lines;
    const bool *independent; // by line
    uint32_t independent_count;
    GmMeter *meter;
    uint32_t first_count_term;
    GmList entries;   // terms
    GmList core_at;   // by entry
    GmList core_ends; // by core: one past its last entry
    GmList spent;     // by term: 0, or 1 + the core that spent it
} GmLedger;

bool gm_ledger_init(GmLedger *ledger, const GmLines *lines, const bool *independent,
                    GmMeter *meter);
void gm_ledger_free(GmLedger *ledger);

// The axis of the cell's independent line, or GM_AXES if it has none.
unsigned gm_ledger_independent_axis(const GmLedger *ledger, uint32_t cell);
// The line that a term speaks of: where the peak or the lone start is. GM_NONE for a count.
uint32_t gm_ledger_line_of(const GmLedger *ledger, uint32_t term);
// The cell's true terms, a bit for each kind, if its earlier neighbours are these.
unsigned gm_ledger_true_terms(const GmLedger *ledger, uint32_t cell, GmSides earlier);

// A cell that helps to make the term true under these arrows, or GM_NONE if the term is false.
uint32_t gm_ledger_witness(const GmLedger *ledger, const GmSides *arrows, uint32_t term);
// Lists the unspent terms that are true.
void gm_ledger_list_defects(const GmLedger *ledger, const GmSides *arrows, GmList *terms);

// Sorts a core of unspent terms, and enters it. False if memory ran out.
bool gm_ledger_enter(GmLedger *ledger, GmList *terms);
// Fills a new ledger on the same set from another, but leaves out `count` random cores, large ones
// most likely, and all that rest on them. False if memory ran out.
bool gm_ledger_copy_pruned(GmLedger *ledger, const GmLedger *source, uint32_t count,
                           GmRandom *random);
// Enters the cores by which another ledger on the same set goes beyond their common start, but for
// those that need a spent term. False if memory ran out.
bool gm_ledger_merge(GmLedger *ledger, const GmLedger *source);

static inline uint32_t gm_ledger_core_count(const GmLedger *ledger)
{
    return ledger->core_ends.count;
}

static inline uint32_t gm_ledger_core_start(const GmLedger *ledger, uint32_t core)
{
    return core > 0 ? ledger->core_ends.items[core - 1] : 0;
}

// The core that spent a term, or GM_NONE.
static inline uint32_t gm_ledger_spender(const GmLedger *ledger, uint32_t term)
{
    return ledger->spent.items[term] - 1;
}

static inline bool gm_ledger_is_peak(const GmLedger *ledger, uint32_t term)
{
    return term < ledger->first_count_term && term % GM_CELL_TERMS <= GM_TERM_COLUMN_PEAK;
}

// What every order loses at least.
static inline int64_t gm_ledger_loss(const GmLedger *ledger)
{
    return (int64_t)ledger->independent_count + gm_ledger_core_count(ledger);
}

#endif
