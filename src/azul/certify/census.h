// Certifies what azul/bound/census.h proves. The search raises the loss a point at a time, but
// the last refutation implies the others, so only that one is made again.
#ifndef GM_AZUL_CERTIFY_CENSUS_H
#define GM_AZUL_CERTIFY_CENSUS_H

#include "azul/certify/counting.h"

enum { GM_CENSUS_GROUPS = 1 + GM_AXES };

// Three groups: the terms that a ledger has left, then those of all rows as the independent set,
// then those of all columns.
typedef struct {
    uint32_t first_group;
    bool *lines_along[GM_AXES]; // by line: those two sets
    // A group's entries fall into stretches, each of which counts as 1 if any of it holds. That
    // counts lines and not cells, as the search does, and makes far shorter refutations.
    GmList stretch_ends[GM_CENSUS_GROUPS];
} GmCensus;

// Adds the groups to an account of the whole ledger. The census must be freed, and its arrays
// belong to the arena.
void gm_census_init(GmCensus *census, GmAccount *account, const GmLedger *ledger, int64_t loss,
                    GmArena *arena, GmMeter *meter);
void gm_census_free(GmCensus *census);

// Appends the groups and a proof that every order loses at least `loss`, where the statements
// before have shown `base`. False, with nothing appended, if it finds none.
bool gm_census_certify(const GmCensus *census, GmCounting *counting, int64_t base, int64_t loss,
                       GmBuffer *text);

#endif
