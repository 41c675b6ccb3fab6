// Ledgers as a certificate has them: groups of terms, numbered as the checker numbers them.
#ifndef GM_AZUL_BOUND_ACCOUNT_H
#define GM_AZUL_BOUND_ACCOUNT_H

#include "azul/bound/ledger.h"

// The first terms are the facts. The groups stand one after another in `entries`. Entry i also
// names a term, numbered fact_count + i: the k-th entry of a group names "at least k of the group's
// entries hold".
//
// A group falls into stretches, each the facts of one family or else a single term. Where a stretch
// has several unspent terms to each fact, it stands as many times in a row.
typedef struct {
    const GmGraph *graph;
    const GmLines *lines;
    GmMeter *meter;
    uint32_t fact_count;
    GmList entries;     // terms
    GmList group_at;    // by entry
    GmList stretch_end; // by entry: one past the last of its stretch
    GmList original;    // by first entry of a stretch: that of the first with the same terms
    GmList group_ends;  // by group: one past its last entry
} GmAccount;

GmAccount gm_account_start(const GmGraph *graph, const GmLines *lines, GmMeter *meter);
void gm_account_free(GmAccount *account);

// Adds a group for each of the ledger's first cores.
void gm_account_add_cores(GmAccount *account, const GmLedger *ledger, uint32_t cores);
// After all the ledger's cores: adds a group of its unspent terms, as far as it takes to tell that
// more than `slack` of them are true. The group may be empty.
void gm_account_add_rest(GmAccount *account, const GmLedger *ledger, uint32_t slack);
// Until this is called, each stretch is its own original.
void gm_account_find_originals(GmAccount *account);

static inline uint32_t gm_account_first(const GmAccount *account, uint32_t group)
{
    return group > 0 ? account->group_ends.items[group - 1] : 0;
}

static inline uint32_t gm_account_end(const GmAccount *account, uint32_t group)
{
    return account->group_ends.items[group];
}

#endif
