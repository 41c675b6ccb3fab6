// The ledger: the account of a lower bound on the loss, kept across many small SAT problems. This
// is the MaxSAT algorithm OLL.
//
// Given an independent set of lines, an order loses at least the size of the set plus the number of
// its terms that are true. A ledger adds that up over one set or two, and so counts in whole points
// or in halves. A core is a set of terms that cannot all be false. Entering one raises the total by
// 1, spends its terms, and puts new ones in their place: "at least two of them are true", "at least
// three", and so on. A term is spent only once, so nothing counts twice. For every order:
//
//     (number of sets) * loss >= total + (unspent terms that are true)
#ifndef GM_AZUL_BOUND_LEDGER_H
#define GM_AZUL_BOUND_LEDGER_H

#include "azul/bound/facts.h"
#include "base/list.h"

enum { GM_MAX_SETS = 2 };

typedef struct {
    uint32_t count;
    const bool *has[GM_MAX_SETS]; // by line
} GmSets;

// Each set has these terms at each cell, numbered (cell * sets + set) * GM_SET_TERMS + kind. Each
// stands for a fact, and several may stand for the same one.
enum {
    GM_TERM_ROW_PEAK,
    GM_TERM_COLUMN_PEAK,
    GM_TERM_SECOND_START, // a peak of a line in the set, which therefore has one start more
    GM_TERM_LONE_START,   // the cell is a start, but of no line in the set
    GM_SET_TERMS,
};

// The cores stand one after another in `entries`. Entry i also names a term, numbered
// first_count_term + i: the k-th entry of a core names "at least k of the core's terms are true".
// All zero is no ledger.
typedef struct {
    const GmLines *lines;
    GmMeter *meter;
    GmSets sets;
    uint32_t set_sizes; // their sum
    uint32_t first_count_term;
    GmList entries;   // terms
    GmList core_at;   // by entry
    GmList core_ends; // by core: one past its last entry
    GmList spent;     // by term: 0, or 1 + the core that spent it
} GmLedger;

bool gm_ledger_init(GmLedger *ledger, const GmLines *lines, GmSets sets, GmMeter *meter);
void gm_ledger_free(GmLedger *ledger);

// The fact that a cell's term stands for. GM_NONE for a second start where the set has no line.
uint32_t gm_ledger_fact(const GmLedger *ledger, uint32_t term);
// The line that a term speaks of. GM_NONE for a count.
uint32_t gm_ledger_line_of(const GmLedger *ledger, uint32_t term);

// A cell that helps to make the term true under these arrows, or GM_NONE if the term is false.
uint32_t gm_ledger_witness(const GmLedger *ledger, const GmSides *arrows, uint32_t term);
// Lists the unspent terms that are true.
void gm_ledger_list_defects(const GmLedger *ledger, const GmSides *arrows, GmList *terms);

// Of two ledgers that prove the same, the shorter leaves more to build on.
bool gm_ledger_is_no_worse(const GmLedger *ledger, const GmLedger *other);

// Sorts a core of unspent terms, and enters it. False if memory ran out.
bool gm_ledger_enter(GmLedger *ledger, GmList *terms);
// Fills a new ledger on the same sets from another, but leaves out `count` random cores, large ones
// most likely, and all that rest on them. False if memory ran out.
bool gm_ledger_copy_pruned(GmLedger *ledger, const GmLedger *source, uint32_t count,
                           GmRandom *random);
// Enters the cores by which another ledger on the same sets goes beyond their common start, but for
// those that need a spent term. False if memory ran out.
bool gm_ledger_merge(GmLedger *ledger, const GmLedger *source);

// A cell's terms run from this one up to that of the next cell.
static inline uint32_t gm_ledger_first_term(const GmLedger *ledger, uint32_t cell)
{
    return cell * ledger->sets.count * GM_SET_TERMS;
}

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
    return term < ledger->first_count_term && term % GM_SET_TERMS <= GM_TERM_COLUMN_PEAK;
}

static inline int64_t gm_ledger_total(const GmLedger *ledger)
{
    return (int64_t)ledger->set_sizes + gm_ledger_core_count(ledger);
}

// What every order loses at least, given a total in the ledger's parts of a point.
static inline int64_t gm_ledger_round_up(const GmLedger *ledger, int64_t total)
{
    return (total + ledger->sets.count - 1) / ledger->sets.count;
}

static inline int64_t gm_ledger_loss(const GmLedger *ledger)
{
    return gm_ledger_round_up(ledger, gm_ledger_total(ledger));
}

// How many unspent terms an order can make true and still lose less than this.
static inline int64_t gm_ledger_slack(const GmLedger *ledger, int64_t loss)
{
    return ledger->sets.count * (loss - 1) - gm_ledger_total(ledger);
}

#endif
