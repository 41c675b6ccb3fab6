// All lines along one axis are an independent set. So an order loses at least their number, plus
// two for each of them that has a peak, plus one for each line across that has a peak, plus one for
// each line across that has a start to itself. The clauses limit that sum, once for each axis.
#include "azul/bound/census.h"

#include "sat/cardinality.h"

// With more singles than this, a proof would have to go through too many of their combinations.
enum { MAX_LIMIT = GM_TALLY_MAX_LIMIT };

static uint32_t lines_along(const GmLines *lines, unsigned axis)
{
    return axis == GM_AXIS_ROW ? lines->row_count : lines->count - lines->row_count;
}

bool gm_census_helps(const GmLines *lines, int64_t loss)
{
    for (unsigned axis = 0; axis < GM_AXES; axis++)
        if (loss < lines_along(lines, axis) || loss - lines_along(lines, axis) > MAX_LIMIT)
            return false;
    return true;
}

static void count_line(GmWindow *window, uint32_t line, GmTally tallies[GM_AXES])
{
    const GmLines *lines = window->ledger->lines;
    const unsigned axis = line < lines->row_count ? GM_AXIS_ROW : GM_AXIS_COLUMN;
    const unsigned across = axis ^ 1;
    bool single_at_home = false;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
        const GmSides earlier = window->arrows[lines->cell_at[slot]];
        single_at_home |= gm_sides_along(earlier, axis) == 0 && earlier != 0;
    }
    const GmLiteral single = gm_formula_literal(&window->formula, single_at_home);
    const GmLiteral peak = gm_formula_literal(&window->formula, false);
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
        const uint32_t cell = lines->cell_at[slot];
        const GmLiteral behind = gm_window_earlier(window, cell, 2 * axis);
        const GmLiteral ahead = gm_window_earlier(window, cell, 2 * axis + 1);
        GM_CLAUSE(&window->formula, gm_not(behind), gm_not(ahead), peak);
        for (unsigned end = 0; end < 2; end++) {
            const GmLiteral beside = gm_window_earlier(window, cell, 2 * across + end);
            GM_CLAUSE(&window->formula, behind, ahead, gm_not(beside), single);
        }
    }
    gm_tally_add(&tallies[axis], peak);
    gm_tally_add(&tallies[axis], peak);
    gm_tally_add(&tallies[across], peak);
    gm_tally_add(&tallies[across], single);
}

void gm_census_limit_loss(GmWindow *window, int64_t loss)
{
    const GmLines *lines = window->ledger->lines;
    GmTally tallies[GM_AXES];
    for (unsigned axis = 0; axis < GM_AXES; axis++)
        tallies[axis] =
            gm_tally_start(&window->formula, (uint32_t)(loss - lines_along(lines, axis)));
    for (uint32_t line = 0; line < lines->count && gm_meter_ok(window->meter); line++)
        count_line(window, line, tallies);
}
