// The running accounts of the walk, against sums made afresh, and what it makes of a large shape.
#include "azul/solver/oracle.h"

#include "azul/improve/frontier.h"
#include "azul/improve/penalties.h"
#include "azul/improve/walk.h"
#include "azul/search/opening.h"

enum { SHAPES = 10, SIDE = 14, CHANGES = 300, MAX_TOLL = 50 };

// A turn is in place if its link points the way that it asks for.
static bool is_closed(const GmPenalties *penalties, uint32_t cycle)
{
    const GmPenalty *penalty = &penalties->cycles[cycle];
    bool closed = true;
    for (uint32_t i = penalty[0].first_turn; i < penalty[1].first_turn; i++) {
        const uint32_t link = penalties->turns.items[i] / 2;
        const bool onward = penalties->starts[penalties->lines->line_at[link]] <= link;
        closed = closed && onward == penalties->turns.items[i] % 2;
    }
    return closed;
}

static int64_t count_cost(const GmPenalties *penalties, const int32_t *toll_of_cell)
{
    int64_t cost = 0;
    for (uint32_t cycle = 0; cycle < penalties->count; cycle++)
        cost += is_closed(penalties, cycle) ? penalties->cycles[cycle].weight : 0;
    for (uint32_t line = 0; line < penalties->lines->count; line++)
        cost += toll_of_cell[penalties->lines->cell_at[penalties->starts[line]]];
    return cost;
}

static void learn_cycles(GmSolver *solver, GmPenalties *penalties, GmCycleFinder *finder)
{
    gm_arrows_from_starts(&solver->graph, &solver->lines, penalties->starts, solver->spare_arrows,
                          &solver->meter);
    gm_cycles_survey(finder, solver->spare_arrows);
    while (gm_cycles_next(finder, solver->spare_arrows))
        gm_penalties_learn(penalties, finder);
}

// Slides a start to the slot link by link, so that each price must be exact.
static void expect_true_prices(GmPenalties *penalties, uint32_t slot, const int32_t *toll_of_cell)
{
    const uint32_t *start = &penalties->starts[penalties->lines->line_at[slot]];
    while (*start != slot) {
        const uint32_t next = *start < slot ? *start + 1 : *start - 1;
        const int32_t price = penalties->price[*start < slot ? *start : next];
        const int64_t counted = count_cost(penalties, toll_of_cell);
        const int64_t kept = gm_penalties_weight(penalties);
        gm_penalties_move(penalties, next);
        ck_assert_int_eq(count_cost(penalties, toll_of_cell) - counted, price);
        ck_assert_int_eq(gm_penalties_weight(penalties) - kept, price);
    }
}

START_TEST(a_link_costs_its_price)
{
    Sample sample = sample_of_block((uint64_t)_i, SIDE, 0.9);
    GmSolver solver;
    start_solver(&solver, &sample, (uint64_t)_i);
    GmRandom *random = &solver.random;
    const uint32_t cells = solver.graph.cell_count;
    uint32_t starts[2 * SIDE * SIDE];
    int32_t toll_of_cell[SIDE * SIDE] = {0};
    gm_arrows_to_starts(&solver.lines, solver.best, starts, &solver.meter);
    GmCycleFinder finder;
    GmPenalties penalties;
    ck_assert(gm_cycles_init(&finder, &solver.graph, &solver.arena, &solver.meter));
    ck_assert(gm_penalties_init(&penalties, &solver.graph, &solver.lines, starts, &solver.arena,
                                &solver.meter));
    for (int change = 0; change < CHANGES; change++) {
        const uint32_t cell = gm_random_below(random, cells);
        toll_of_cell[cell] = (int32_t)gm_random_below(random, MAX_TOLL);
        gm_penalties_set_toll(&penalties, cell, toll_of_cell[cell]);
        gm_penalties_move(&penalties, gm_random_below(random, GM_AXES * cells));
        learn_cycles(&solver, &penalties, &finder);
        (change % 2 ? gm_penalties_raise : gm_penalties_fade)(&penalties, 1 + change % 7);
        expect_true_prices(&penalties, gm_random_below(random, GM_AXES * cells), toll_of_cell);
    }
    gm_penalties_free(&penalties);
    gm_solver_free(&solver);
    sample_free(&sample);
}
END_TEST

START_TEST(the_frontier_gives_each_line_back_once_and_the_best_first)
{
    enum { MERITS = GM_FRONTIER_BUCKETS * GM_FRONTIER_BUCKET_WIDTH };
    GmRandom random = {1};
    GmFrontier frontier = {0};
    uint32_t merits[GM_FRONTIER_SIZE];
    bool taken[GM_FRONTIER_SIZE] = {0};
    for (uint32_t line = 0; line < GM_FRONTIER_SIZE; line++) {
        merits[line] = gm_random_below(&random, MERITS);
        ck_assert(gm_frontier_add(&frontier, line, merits[line]));
    }
    ck_assert(!gm_frontier_add(&frontier, 0, 0));
    for (uint32_t left = GM_FRONTIER_SIZE, last_merit = MERITS; left > 0; left--) {
        ck_assert(!gm_frontier_is_empty(&frontier));
        const uint32_t line = gm_frontier_take(&frontier);
        ck_assert(!taken[line]);
        ck_assert_uint_lt(merits[line], last_merit + GM_FRONTIER_BUCKET_WIDTH);
        taken[line] = true;
        last_merit = merits[line];
    }
    ck_assert(gm_frontier_is_empty(&frontier));
}
END_TEST

// Inspecting the whole shape after each gain would take all the time.
START_TEST(a_short_walk_closes_a_third_of_a_large_gap)
{
    Sample sample = sample_of_block((uint64_t)_i, 300, 0.78);
    GmSolver solver;
    start_solver(&solver, &sample, 1);
    GmLedger ledger = {0};
    gm_open(&solver, &ledger, 0);
    const int64_t first_gap = solver.bound - solver.score;
    uint32_t *starts = gm_arena_array(&solver.arena, solver.lines.count, sizeof *starts);
    gm_arrows_to_starts(&solver.lines, solver.best, starts, &solver.meter);
    ck_assert(gm_walk(&solver, (GmWalk){.starts = starts, .ticks = 200 * sample.shape.count}));
    ck_assert(gm_solver_offer_starts(&solver, starts));
    expect_sound(&solver, &sample, solver.bound);
    ck_assert_int_lt(3 * (solver.bound - solver.score), 2 * first_gap);
    gm_ledger_free(&ledger);
    gm_solver_free(&solver);
    sample_free(&sample);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_link_costs_its_price, 0, SHAPES);
    tcase_add_test(tests, the_frontier_gives_each_line_back_once_and_the_best_first);
    tcase_add_loop_test(tests, a_short_walk_closes_a_third_of_a_large_gap, 0, 2);
}
