// A certificate's independent sets and groups of terms, numbered as the checker numbers them.
#ifndef GM_AZUL_CERTIFY_ACCOUNT_H
#define GM_AZUL_CERTIFY_ACCOUNT_H

#include "azul/bound/oll.h"

#include <gridmill/buffer.h>

// The first terms are facts about cells, numbered cell * GM_FACTS + kind. Unlike a ledger's terms
// they do not depend on the independent set.
enum {
    GM_FACT_PEAK,                           // plus the axis
    GM_FACT_START = GM_FACT_PEAK + GM_AXES, // of either line
    GM_FACT_START_ONLY,                     // plus the axis: of that line, and not of the other
    GM_FACTS = GM_FACT_START_ONLY + GM_AXES,
};

// The groups stand one after another in `entries`. Entry i also names a term, numbered
// fact_count + i: the k-th entry of a group names "at least k of the group's entries hold".
typedef struct {
    const GmGraph *graph;
    const GmLines *lines;
    uint32_t fact_count;
    GmList entries;    // terms
    GmList group_at;   // by entry
    GmList group_ends; // by group: one past its last entry
} GmAccount;

// Makes a group of each of the ledger's first cores, in an account that is all zero but for its
// graph and lines. False if one holds a term that cannot be, or the meter ended the job.
bool gm_account_open(GmAccount *account, const GmLedger *ledger, uint32_t cores, GmMeter *meter);
void gm_account_free(GmAccount *account);

// Adds an entry to the group that is being made, which gm_account_end_group() completes.
void gm_account_add(GmAccount *account, uint32_t term, GmMeter *meter);
void gm_account_end_group(GmAccount *account, GmMeter *meter);

// The account's number for a term of the ledger that it was made from. GM_NONE for the second start
// of a cell that has no independent line.
uint32_t gm_account_term(const GmAccount *account, const GmLedger *ledger, uint32_t term);

// Each appends one statement, though none for an empty group.
void gm_account_write_set(const GmAccount *account, const bool *independent, GmBuffer *text);
void gm_account_write_group(const GmAccount *account, uint32_t group, GmBuffer *text);

static inline uint32_t gm_account_first(const GmAccount *account, uint32_t group)
{
    return group > 0 ? account->group_ends.items[group - 1] : 0;
}

static inline uint32_t gm_account_last(const GmAccount *account, uint32_t group)
{
    return account->group_ends.items[group] - 1;
}

static inline bool gm_account_is_empty(const GmAccount *account, uint32_t group)
{
    return gm_account_first(account, group) == account->group_ends.items[group];
}

#endif
