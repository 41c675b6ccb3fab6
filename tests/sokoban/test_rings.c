// Laying out, refining and crossing rings. The plain forward search is the judge.
#include "sokoban/grids.h"

#include "sokoban/search/cross.h"
#include "sokoban/search/race.h"
#include "sokoban/search/serpentine.h"

#include <stdlib.h>

static GmSokobanSolver *solver;
static Workshop *workshop;

static void set_up(void)
{
    solver = gm_sokoban_solver_new();
    workshop = gm_sokoban_workshop_new(solver, 1, NULL);
}

static void tear_down(void)
{
    gm_sokoban_workshop_free(workshop);
    gm_sokoban_solver_free(solver);
}

// Every walk-around that a ring claims is forced, if its estimate is out by much less than one.
static uint32_t expect_true_ring(const GmSokobanGrid *grid)
{
    const Ring *ring = &workshop->current.ring;
    ck_assert(gm_sokoban_workshop_load(workshop, grid) && !ring->has_foreign);
    const uint32_t moves = recount(grid);
    const int64_t error = (int64_t)moves - gm_sokoban_ring_estimate(ring);
    ck_assert_int_le(llabs(error), 24 + 2 * ring->walk_arounds);
    ck_assert_uint_eq(grid->rows + grid->columns, GM_SOKOBAN_MAX_SIDE_SUM);
    return moves;
}

static GmSokobanGrid laid_out(const Crop *crop)
{
    GmSokobanGrid grid;
    for (uint32_t tries = 1;
         !gm_sokoban_lay_serpentine(crop, &workshop->catalog, &workshop->random, &grid); tries++)
        ck_assert_uint_lt(tries, 8);
    return grid;
}

START_TEST(any_crop_becomes_a_ring)
{
    workshop->random.state = (uint64_t)_i;
    const Crop crop = gm_sokoban_crop_draw(&workshop->random);
    const GmSokobanGrid grid = laid_out(&crop);
    expect_true_ring(&grid);
    ck_assert_uint_eq(grid.rows, crop.rows);
    ck_assert_uint_gt(workshop->current.ring.walk_arounds, 80);
}
END_TEST

START_TEST(refining_lengthens_the_solution_and_keeps_the_ring_true)
{
    workshop->random.state = (uint64_t)_i;
    const Crop crop = gm_sokoban_crop_draw(&workshop->random);
    GmSokobanGrid grid = laid_out(&crop);
    uint32_t moves = expect_true_ring(&grid);
    const uint32_t walk_arounds = workshop->current.ring.walk_arounds;
    for (Refinement kind = REFINE_FILL; kind <= REFINE_KICK; kind++) {
        ck_assert(gm_sokoban_refine(workshop, kind, 30, &grid));
        const uint32_t before = moves;
        moves = expect_true_ring(&grid);
        ck_assert(moves > before || kind == REFINE_KICK);
        ck_assert(workshop->current.ring.walk_arounds == walk_arounds || kind != REFINE_FILL);
    }
}
END_TEST

START_TEST(the_best_grid_is_a_ring_in_every_orientation)
{
    const GmSokobanGrid best = grid_in_file(RECORD_FILE);
    const GmSokobanGrid turned = gm_sokoban_turned(&best, (uint32_t)_i);
    ck_assert_uint_eq(expect_true_ring(&turned), recount(&best));
    const GmSokobanGrid back = gm_sokoban_turned(&turned, inverse_of((uint32_t)_i));
    ck_assert_mem_eq(&back, &best, sizeof best);
}
END_TEST

START_TEST(a_child_beats_both_its_parents)
{
    const Crop crop = gm_sokoban_favourite(0).crop;
    const GmSokobanGrid layout = laid_out(&crop);
    GmSokobanGrid parents[2];
    for (int i = 0; i < COUNT_OF(parents); i++) {
        ck_assert(gm_sokoban_workshop_load(workshop, &layout));
        ck_assert(gm_sokoban_refine(workshop, REFINE_FILL, 3, &parents[i]));
    }
    GmSokobanGrid child = parents[0];
    gm_sokoban_cross(&child, &parents[1]);
    const uint32_t moves = expect_true_ring(&child);
    ck_assert(moves > recount(&parents[0]) && moves > recount(&parents[1]));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, any_crop_becomes_a_ring, 0, 24);
    tcase_add_loop_test(tests, refining_lengthens_the_solution_and_keeps_the_ring_true, 0, 4);
    tcase_add_loop_test(tests, the_best_grid_is_a_ring_in_every_orientation, 0, SYMMETRIES);
    tcase_add_test(tests, a_child_beats_both_its_parents);
}
