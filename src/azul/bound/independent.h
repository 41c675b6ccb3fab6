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

// All lines along an axis, in an array of the arena's. NULL if memory ran out.
bool *gm_independent_axis(const GmLines *lines, unsigned axis, GmArena *arena);
// Finds the set that leans to an axis: all its lines, but for those that cross a small crowd of
// lines across which outnumber them. The crowd's lines are in the set instead. A crowd is worth
// that if it has no more than `reach` lines for each line that it adds to the set's size.
void gm_independent_lean(const GmLines *lines, unsigned axis, uint32_t reach, bool *independent,
                         GmMeter *meter);

#endif
