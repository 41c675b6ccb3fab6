#include "azul/bound/facts.h"

static unsigned axis_of(unsigned kind)
{
    if (kind == GM_FACT_START)
        return GM_AXIS_ROW;
    return kind - (kind < GM_FACT_START ? GM_FACT_PEAK : GM_FACT_START_ONLY);
}

uint32_t gm_fact_line(const GmLines *lines, uint32_t fact)
{
    return gm_lines_through(lines, fact / GM_FACTS, axis_of(fact % GM_FACTS));
}

// A family goes by its fact at the line's first cell. A start of either line has no family.
uint32_t gm_fact_family(const GmLines *lines, uint32_t fact)
{
    const unsigned kind = fact % GM_FACTS;
    if (kind == GM_FACT_START)
        return fact;
    return lines->cell_at[lines->first_slot[gm_fact_line(lines, fact)]] * GM_FACTS + kind;
}

void gm_fact_force(GmFormula *formula, unsigned kind, const GmLiteral earlier[GM_SIDES],
                   GmLiteral implied)
{
    const GmLiteral *along = earlier + 2 * axis_of(kind);
    const GmLiteral *across = earlier + 2 * (axis_of(kind) ^ 1);
    if (kind < GM_FACT_START) {
        GM_CLAUSE(formula, implied, gm_not(along[0]), gm_not(along[1]));
    } else if (kind == GM_FACT_START) {
        GM_CLAUSE(formula, implied, along[0], along[1]);
        GM_CLAUSE(formula, implied, across[0], across[1]);
    } else {
        GM_CLAUSE(formula, implied, along[0], along[1], gm_not(across[0]));
        GM_CLAUSE(formula, implied, along[0], along[1], gm_not(across[1]));
    }
}

static uint32_t distance(uint32_t first, uint32_t second)
{
    return first < second ? second - first : first - second;
}

double gm_arrow_urgency(GmCell cell, uint32_t length, const GmCell *centre)
{
    if (!centre)
        return 1.0 / length;
    const uint32_t steps = distance(cell.row, centre->row) + distance(cell.column, centre->column);
    return 1.0 / (1 + steps) + 1.0 / length;
}
