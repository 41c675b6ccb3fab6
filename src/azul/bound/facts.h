// What an order can make of a cell that costs a point. Every bound counts such facts.
#ifndef GM_AZUL_BOUND_FACTS_H
#define GM_AZUL_BOUND_FACTS_H

#include "azul/model/graph.h"
#include "sat/formula.h"

// A fact is numbered cell * GM_FACTS + kind, as in a certificate.
enum {
    GM_FACT_PEAK,                           // plus the axis
    GM_FACT_START = GM_FACT_PEAK + GM_AXES, // of either line
    GM_FACT_START_ONLY,                     // plus the axis: of that line, and not of the other
    GM_FACTS = GM_FACT_START_ONLY + GM_AXES,
};

// The kinds that hold for a cell whose earlier neighbours are these, a bit for each.
static inline unsigned gm_facts_holding(GmSides earlier)
{
    const unsigned in_row = gm_sides_along(earlier, GM_AXIS_ROW);
    const unsigned in_column = gm_sides_along(earlier, GM_AXIS_COLUMN);
    return (unsigned)(in_row == 2) << (GM_FACT_PEAK + GM_AXIS_ROW) |
           (unsigned)(in_column == 2) << (GM_FACT_PEAK + GM_AXIS_COLUMN) |
           (unsigned)(in_row == 0 || in_column == 0) << GM_FACT_START |
           (unsigned)(in_row == 0 && in_column > 0) << (GM_FACT_START_ONLY + GM_AXIS_ROW) |
           (unsigned)(in_column == 0 && in_row > 0) << (GM_FACT_START_ONLY + GM_AXIS_COLUMN);
}

static inline bool gm_fact_holds(uint32_t fact, const GmSides *arrows)
{
    return gm_facts_holding(arrows[fact / GM_FACTS]) >> fact % GM_FACTS & 1U;
}

// The kinds that some order makes hold for a cell whose neighbours are these.
static inline unsigned gm_facts_possible(GmSides links)
{
    const GmSides in_row = 1U << GM_SIDE_LEFT | 1U << GM_SIDE_RIGHT;
    return gm_facts_holding(links & in_row) | gm_facts_holding(links & (GmSides)~in_row);
}

// The line of the peak or the start; for a start of either line, the row.
uint32_t gm_fact_line(const GmLines *lines, uint32_t fact);

// Like facts in one line come to be true together only at the price of a peak, so a formula loses
// little if it counts them once. This is the same number for just those facts.
uint32_t gm_fact_family(const GmLines *lines, uint32_t fact);

// Adds the one or two clauses by which a fact of this kind makes `implied` true, which stands first
// in them. `earlier` says by side that there is a neighbour there, and that it is earlier.
void gm_fact_force(GmFormula *formula, unsigned kind, const GmLiteral earlier[GM_SIDES],
                   GmLiteral implied);

// How soon a search should decide an arrow of this cell, in a line of this length. Short lines have
// few starts to choose from, and so fail soonest. A search that sets out from a centre tends to
// stay there, and finds a smaller core. `centre` may be NULL.
double gm_arrow_urgency(GmCell cell, uint32_t length, const GmCell *centre);

#endif
