// Chooses the independent set that a ledger starts from. Any set gives a valid bound, but how far
// cores can then raise it varies a great deal.
#ifndef GM_AZUL_BOUND_INDEPENDENT_H
#define GM_AZUL_BOUND_INDEPENDENT_H

#include "azul/model/graph.h"

// Finds a largest independent set. Where there is a choice it takes the lines of most `heat`, which
// may be NULL: a member may be single for free, so cores need not account for it.
void gm_independent_choose(const GmLines *lines, const uint32_t *heat, bool *independent,
                           GmMeter *meter);
// The same, given a maximum matching.
void gm_independent_from_matching(const GmLines *lines, const uint32_t *matching,
                                  const uint32_t *heat, bool *independent, GmMeter *meter);

#endif
