// The bidirectional solver against the plain forward search, and its paths against the rules.
#include "sokoban/grids.h"

#include "sokoban/model/geometry.h"
#include "sokoban/search/chance.h"

#include <ctype.h>

static bool covers(Point box, Point cell)
{
    return (uint32_t)(cell.row - box.row) < 2 && (uint32_t)(cell.column - box.column) < 2;
}

// Whether the path is legal, marks exactly its pushes, and ends with the box in storage.
static bool replays(const GmSokobanGrid *grid, const char *path)
{
    static const char letters[] = "urdl";
    Point player = point_of(grid->player);
    Point box = point_of(grid->box);
    for (; *path; path++) {
        const char *letter = strchr(letters, tolower(*path));
        if (!letter)
            return false;
        player = point_toward(player, (Direction)(letter - letters), 1);
        if (!is_floor(grid, player) || covers(box, player) != (*path != *letter))
            return false;
        if (covers(box, player))
            box = point_toward(box, (Direction)(letter - letters), 1);
        for (int32_t corner = 0; corner < 4; corner++)
            if (!is_floor(grid, point_plus(box, (Point){corner / 2, corner % 2})))
                return false;
    }
    return same_point(box, point_of(grid->storage));
}

static uint32_t solve_and_check(GmSokobanSolver *solver, const GmSokobanGrid *grid)
{
    uint32_t moves = 0;
    GmBuffer path = {0};
    GmError error;
    ck_assert_int_eq(gm_sokoban_solve(solver, grid, &moves, &path, &error), GM_OK);
    ck_assert_uint_eq(moves, recount(grid));
    ck_assert_uint_eq(path.size, moves == GM_SOKOBAN_UNSOLVABLE ? 0 : moves);
    ck_assert(moves == GM_SOKOBAN_UNSOLVABLE || replays(grid, gm_buffer_text(&path)));
    gm_buffer_free(&path);
    return moves;
}

static GmCell random_cell(const GmSokobanGrid *grid, GmRandom *random)
{
    const uint32_t row = gm_random_below(random, grid->rows);
    return (GmCell){row, gm_random_below(random, grid->columns)};
}

static bool is_legal(const GmSokobanGrid *grid)
{
    GmError error;
    return gm_sokoban_grid_check(grid, &error) == GM_OK;
}

static GmSokobanGrid random_grid(GmRandom *random)
{
    GmSokobanGrid grid = {0};
    do {
        grid.rows = (uint32_t)random_in(random, (Range){2, 14});
        grid.columns = (uint32_t)random_in(random, (Range){2, 14});
        const uint32_t wall_percent = gm_random_below(random, 25);
        for (uint32_t i = 0; i < grid.rows * grid.columns; i++)
            grid.wall[i] = happens(random, wall_percent);
        grid.player = random_cell(&grid, random);
        grid.box = random_cell(&grid, random);
        grid.storage = random_cell(&grid, random);
    } while (!is_legal(&grid));
    return grid;
}

START_TEST(random_grids_get_the_forward_count)
{
    enum { GRIDS = 6000 };
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmRandom random = {1};
    uint32_t solvable = 0;
    for (uint32_t i = 0; i < GRIDS; i++) {
        const GmSokobanGrid grid = random_grid(&random);
        solvable += solve_and_check(solver, &grid) != GM_SOKOBAN_UNSOLVABLE;
    }
    ck_assert(solvable > GRIDS / 4 && solvable < GRIDS * 3 / 4);
    gm_sokoban_solver_free(solver);
}
END_TEST

// Random grids have short solutions. Climbing finds the mazes, where the two halves of the search
// meet more than once and the first meeting is not the best.
START_TEST(mazes_get_the_forward_count)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmRandom random = {(uint64_t)_i};
    GmSokobanGrid best = {12, 12, .player = {0, 0}, .box = {2, 2}, .storage = {8, 8}};
    uint32_t most = 0;
    for (uint32_t trial = 0; trial < 1500; trial++) {
        GmSokobanGrid grid = best;
        grid.wall[gm_random_below(&random, grid.rows * grid.columns)] ^= true;
        const uint32_t moves = is_legal(&grid) ? solve_and_check(solver, &grid) : 0;
        if (moves >= most && moves != GM_SOKOBAN_UNSOLVABLE) {
            best = grid;
            most = moves;
        }
    }
    ck_assert_uint_gt(most, 60);
    gm_sokoban_solver_free(solver);
}
END_TEST

static const struct {
    const char *path;
    uint32_t moves;
} cases[] = {{CASES "14.txt", 14},
             {CASES "32703.txt", 32703},
             {CASES "90146.txt", 90146},
             {CASES "93502.txt", 93502}};

START_TEST(known_grids_get_their_counts)
{
    const GmSokobanGrid grid = grid_in_file(cases[_i].path);
    uint32_t moves = 0;
    GmBuffer path = {0};
    GmError error;
    ck_assert_int_eq(gm_sokoban_count(&grid, &moves, &path, &error), GM_OK);
    ck_assert(moves == cases[_i].moves && moves == recount(&grid));
    ck_assert(path.size == moves && replays(&grid, path.data));
    gm_buffer_free(&path);
}
END_TEST

// Only a large maze has zones. Holes in its walls make detours that compete with each other.
START_TEST(large_mazes_with_holes_get_the_forward_count)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmRandom random = {(uint64_t)_i};
    GmSokobanGrid grid = grid_in_file(cases[1 + _i % 3].path);
    for (uint32_t holes = 0; holes < 24;) {
        bool *wall = &grid.wall[gm_random_below(&random, grid.rows * grid.columns)];
        if (*wall) {
            *wall = false;
            holes++;
            ck_assert_uint_ne(solve_and_check(solver, &grid), GM_SOKOBAN_UNSOLVABLE);
        }
    }
    gm_sokoban_solver_free(solver);
}
END_TEST

START_TEST(the_best_grid_beats_the_known_grids)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    const GmSokobanGrid grid = grid_in_file(RECORD_FILE);
    const uint32_t moves = solve_and_check(solver, &grid);
    ck_assert(moves > 93502 && moves != GM_SOKOBAN_UNSOLVABLE);
    gm_sokoban_solver_free(solver);
}
END_TEST

START_TEST(open_floors_of_the_largest_sizes_fit)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    const GmSokobanGrid square = {50, 50, .player = {49, 49}, .box = {1, 1}, .storage = {8, 8}};
    const GmSokobanGrid wide = {2, 98, .player = {0, 0}, .box = {0, 1}, .storage = {0, 96}};
    const GmSokobanGrid tall = {98, 2, .player = {97, 1}, .box = {95, 0}, .storage = {0, 0}};
    ck_assert_uint_ne(solve_and_check(solver, &square), GM_SOKOBAN_UNSOLVABLE);
    ck_assert_uint_eq(solve_and_check(solver, &wide), 95);
    ck_assert_uint_eq(solve_and_check(solver, &tall), 95);
    gm_sokoban_solver_free(solver);
}
END_TEST

static const struct {
    GmSokobanGrid grid;
    const char *complaint;
} illegal[] = {
    {{0, 5, .player = {0, 0}}, "at least 1"},
    {{50, 51, .player = {0, 0}}, "at most 100"},
    {{UINT32_MAX, 2, .player = {0, 0}}, "at most 100"},
    {{2, 5, .player = {2, 0}, .box = {0, 1}, .storage = {0, 3}}, "the player lies on a wall or"},
    {{2, 5, .box = {0, 1}, .storage = {0, 4}}, "the storage lies on a wall or outside"},
    {{2, 5, .box = {0, 1}, .storage = {0, 3}, .wall = {[7] = true}}, "the box lies on a wall"},
    {{2, 5, .player = {1, 2}, .box = {0, 1}, .storage = {0, 3}}, "the box overlaps the player"},
    {{2, 5, .box = {0, 1}, .storage = {0, 2}}, "the storage overlaps the box"},
};

START_TEST(a_grid_that_breaks_a_rule_is_refused)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    const GmSokobanGrid *grid = &illegal[_i].grid;
    uint32_t moves;
    GmError error;
    ck_assert_int_eq(gm_sokoban_recount(grid, &moves, &error), GM_BAD_INPUT);
    ck_assert_int_eq(gm_sokoban_solve(solver, grid, &moves, NULL, &error), GM_BAD_INPUT);
    ck_assert_msg(strstr(error.message, illegal[_i].complaint), "%s", error.message);
    gm_sokoban_solver_free(solver);
}
END_TEST

START_TEST(points_follow_the_statement)
{
    ck_assert_double_eq(gm_sokoban_points(630), 1);
    ck_assert_double_lt(gm_sokoban_points(62999), 100);
    ck_assert_double_eq(gm_sokoban_points(63000), 100);
    ck_assert_double_eq(gm_sokoban_points(90146), 100);
    ck_assert_double_eq(gm_sokoban_points(GM_SOKOBAN_UNSOLVABLE), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_grids_get_the_forward_count);
    tcase_add_loop_test(tests, mazes_get_the_forward_count, 0, 4);
    tcase_add_loop_test(tests, known_grids_get_their_counts, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, large_mazes_with_holes_get_the_forward_count, 0, 3);
    tcase_add_test(tests, the_best_grid_beats_the_known_grids);
    tcase_add_test(tests, open_floors_of_the_largest_sizes_fit);
    tcase_add_loop_test(tests, a_grid_that_breaks_a_rule_is_refused, 0, COUNT_OF(illegal));
    tcase_add_test(tests, points_follow_the_statement);
}
