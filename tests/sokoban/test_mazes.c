// What serves mazes of any make: the estimate, patches and annealing. Exact counts are the judge.
#include "sokoban/grids.h"

#include "sokoban/search/anneal.h"
#include "sokoban/search/estimate.h"
#include "sokoban/search/patch.h"
#include "sokoban/search/polish.h"
#include "sokoban/search/serpentine.h"

static const char *const mazes[] = {CASES "32703.txt", CASES "90146.txt", CASES "93502.txt"};

static uint32_t estimate_of(const GmSokobanGrid *grid)
{
    Board board;
    uint64_t work = 0;
    gm_sokoban_board_load(&board, grid);
    const Estimate estimate = gm_sokoban_estimate(&board, grid, &work);
    return estimated_moves(&estimate);
}

START_TEST(the_estimate_is_within_a_hundredth_in_every_orientation)
{
    const GmSokobanGrid maze = grid_in_file(mazes[_i]);
    const double moves = recount(&maze);
    for (uint32_t symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const GmSokobanGrid turned = gm_sokoban_turned(&maze, symmetry);
        ck_assert_double_eq_tol(estimate_of(&turned), moves, moves / 100);
    }
}
END_TEST

START_TEST(a_floor_without_a_loop_has_no_estimate)
{
    const GmSokobanGrid open = {50, 50, .player = {49, 49}, .box = {1, 1}, .storage = {8, 8}};
    ck_assert_uint_eq(estimate_of(&open), GM_SOKOBAN_UNSOLVABLE);
}
END_TEST

START_TEST(a_change_to_dead_ends_leaves_the_count_alone)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmRandom random = {(uint64_t)_i};
    CountedGrid maze = {.grid = grid_in_file(mazes[_i])};
    const uint32_t moves = recount(&maze.grid);
    for (uint32_t changes = 0; changes < 60;) {
        const uint32_t cell = gm_random_below(&random, maze.grid.rows * maze.grid.columns);
        const Point middle = point_of((GmCell){cell / maze.grid.columns, cell % maze.grid.columns});
        const Patch patch = gm_sokoban_patch_at(&maze.grid, middle);
        if (gm_sokoban_patch_effect(patch, patch ^ patch_bit((Point){0, 0})) != CHANGES_DEAD_ENDS)
            continue;
        maze.grid.wall[cell] ^= true;
        count_grid(&maze, solver);
        ck_assert_uint_eq(maze.moves, moves);
        changes++;
    }
    gm_sokoban_solver_free(solver);
}
END_TEST

// The annealer knows nothing of pieces, so a bare layout is as foreign to it as any maze.
START_TEST(annealing_lengthens_a_large_maze)
{
    static Catalog catalog;
    gm_sokoban_catalog_init(&catalog);
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmRandom random = {1};
    CountedGrid maze;
    ck_assert(
        gm_sokoban_lay_serpentine(&(Crop){0, 50, {2, 4}, false}, &catalog, &random, &maze.grid));
    const uint32_t before = maze.moves = recount(&maze.grid);
    ck_assert(gm_sokoban_anneal(&maze, 300, solver, &random, NULL));
    ck_assert_uint_eq(maze.moves, recount(&maze.grid));
    ck_assert_uint_gt(maze.moves, before + before / 100);
    gm_sokoban_solver_free(solver);
}
END_TEST

// Each new gadget is worth 4% of this maze, which has too few of them.
START_TEST(polishing_adds_gadgets_to_a_foreign_maze)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    Workshop *workshop = gm_sokoban_workshop_new(solver, 1, NULL);
    CountedGrid maze = {32703, grid_in_file(CASES "32703.txt")};
    for (int i = 0; i < 3; i++)
        ck_assert(gm_sokoban_polish(&maze, 400, workshop));
    ck_assert(maze.moves > 35000 && maze.moves == recount(&maze.grid));
    gm_sokoban_workshop_free(workshop);
    gm_sokoban_solver_free(solver);
}
END_TEST

// Holes and stray walls give mazes that are partly known and partly not, and grids that are no
// mazes at all.
START_TEST(a_damaged_maze_is_polished_and_truly_counted)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    Workshop *workshop = gm_sokoban_workshop_new(solver, (uint64_t)_i, NULL);
    CountedGrid maze = {.grid = grid_in_file(mazes[_i % COUNT_OF(mazes)])};
    for (uint32_t flips = 1U << _i; flips > 0; flips--) {
        CountedGrid next = maze;
        next.grid.wall[gm_random_below(&workshop->random, maze.grid.rows * maze.grid.columns)] ^=
            true;
        count_grid(&next, solver);
        if (next.moves > 0)
            maze = next;
    }
    const uint32_t before = maze.moves = recount(&maze.grid);
    ck_assert(gm_sokoban_polish(&maze, 60, workshop));
    ck_assert(maze.moves >= before && maze.moves == recount(&maze.grid));
    gm_sokoban_workshop_free(workshop);
    gm_sokoban_solver_free(solver);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_estimate_is_within_a_hundredth_in_every_orientation, 0,
                        COUNT_OF(mazes));
    tcase_add_test(tests, a_floor_without_a_loop_has_no_estimate);
    tcase_add_loop_test(tests, a_change_to_dead_ends_leaves_the_count_alone, 0, COUNT_OF(mazes));
    tcase_add_test(tests, annealing_lengthens_a_large_maze);
    tcase_add_test(tests, polishing_adds_gadgets_to_a_foreign_maze);
    tcase_add_loop_test(tests, a_damaged_maze_is_polished_and_truly_counted, 0, 9);
}
