// Simulated annealing by flipping a few cells at a time.
//
// A maze with a long loop is judged by the estimate, and counted exactly every few milliseconds. If
// the count belies the estimate, the search goes back to the last grid that was counted. Any other
// grid has each proposal counted exactly.
#include "sokoban/search/anneal.h"

#include "sokoban/model/solve.h"
#include "sokoban/search/chance.h"
#include "sokoban/search/estimate.h"
#include "sokoban/search/patch.h"

#include <math.h>

enum {
    WORK_PER_MILLISECOND = 170000,
    WORK_PER_PROPOSAL = 14,
    WORK_PER_COUNT = 300, // beyond what the solver reports
    WORK_BETWEEN_COUNTS = 5 * WORK_PER_MILLISECOND,
    MAX_FLIPS = 4,     // a wall moves in two flips, and a bend in four
    SQUARE_ODDS = 10,  // one counted proposal in so many moves the player, the box or the storage
    RELINK_ODDS = 200, // one of so many changes to the links gets an estimate
    // With fewer, walk-arounds are too small a part of the moves for the estimate to steer by.
    MIN_WALK_AROUNDS = 4,
    MIN_LOOP_LENGTH = 100,
};

// The first temperature, in steps of the loop. It falls to zero.
static const double HEAT_IN_STEPS = 0.2;
// Rooms are pressed to their least size, which frees ground and turns many into known pieces.
static const double FLOOR_COST_IN_STEPS = 0.4;
// A count belies the estimate if it falls further short of it than before by this share of the
// loop.
static const double TOLERANCE = 0.125;
// Without an estimate it is this many moves, plus this share of the count.
static const double HEAT = 1;
static const double HEAT_PER_MOVE = 0.0005;

typedef struct {
    GmSokobanSolver *solver;
    GmRandom *random;
    uint64_t work;
    double coolness; // from 1 down to 0
    CountedGrid counted;
} Annealer;

// A grid that moves on by the estimate alone.
typedef struct {
    GmSokobanGrid grid;
    Board board;
    Estimate estimate;
} Maze;

static Point random_offset(GmRandom *random)
{
    const int32_t place = (int32_t)gm_random_below(random, 9);
    return (Point){place / 3 - 1, place % 3 - 1};
}

static Point random_middle(Annealer *annealer)
{
    const GmSokobanGrid *grid = &annealer->counted.grid;
    const uint32_t row = gm_random_below(annealer->random, grid->rows);
    return point_of((GmCell){row, gm_random_below(annealer->random, grid->columns)});
}

// Some of the nine cells at a point.
static Patch random_flips(const GmSokobanGrid *grid, Point middle, GmRandom *random)
{
    Patch flips = 0;
    for (uint32_t left = 1 + gm_random_below(random, MAX_FLIPS); left > 0; left--) {
        const Point offset = random_offset(random);
        if (is_inside(grid, point_plus(middle, offset)))
            flips |= patch_bit(offset);
    }
    return flips;
}

// `board` may be NULL.
static void flip(GmSokobanGrid *grid, Board *board, Point middle, Patch flips)
{
    for (; flips; flips &= flips - 1) {
        const int32_t bit = __builtin_ctzll(flips);
        const Point at = point_plus(
            middle, (Point){bit / PATCH_STRIDE - PATCH_RADIUS, bit % PATCH_STRIDE - PATCH_RADIUS});
        grid->wall[index_in(grid, at)] ^= true;
        if (board)
            board->floor[board_cell(board, cell_of(at))] ^= 1;
    }
}

static void count(Annealer *annealer, CountedGrid *candidate)
{
    count_grid(candidate, annealer->solver);
    annealer->work += WORK_PER_COUNT;
    if (is_legal(&candidate->grid))
        annealer->work += gm_sokoban_solver_work(annealer->solver);
}

// ---- By exact counts

static void try_counted_change(Annealer *annealer)
{
    GmRandom *random = annealer->random;
    CountedGrid next = annealer->counted;
    if (gm_random_below(random, SQUARE_ODDS) == 0) {
        GmCell *const squares[] = {&next.grid.player, &next.grid.box, &next.grid.storage};
        GmCell *square = squares[gm_random_below(random, 3)];
        *square = cell_of(point_plus(point_of(*square), random_offset(random)));
    } else {
        const Point middle = random_middle(annealer);
        flip(&next.grid, NULL, middle, random_flips(&next.grid, middle, random));
    }
    count(annealer, &next);
    const double heat = HEAT + HEAT_PER_MOVE * annealer->counted.moves;
    const double loss = (double)annealer->counted.moves - next.moves;
    if (next.moves > 0 && loss <= tolerated_loss(random, heat * annealer->coolness))
        annealer->counted = next;
}

// ---- By the estimate

static bool is_near(Point middle, GmCell cell)
{
    const Point way = point_minus(point_of(cell), middle);
    return way.row * way.row <= PATCH_RADIUS * PATCH_RADIUS &&
           way.column * way.column <= PATCH_RADIUS * PATCH_RADIUS;
}

static bool is_accepted(Annealer *annealer, Maze *maze, Effect effect, int32_t new_floor)
{
    Estimate next = maze->estimate;
    if (effect == CHANGES_CORRIDOR && !maze->board.floor[next.inner_wall])
        gm_sokoban_measure_loop(&maze->board, &next, &annealer->work);
    else if (is_legal(&maze->grid))
        next = gm_sokoban_estimate(&maze->board, &maze->grid, &annealer->work);
    else
        return false;
    const double heat = HEAT_IN_STEPS * maze->estimate.walk_arounds;
    double loss = (double)estimated_moves(&maze->estimate) - estimated_moves(&next);
    if (effect == CHANGES_ROOM)
        loss += FLOOR_COST_IN_STEPS * new_floor * maze->estimate.walk_arounds;
    if (estimated_moves(&next) == GM_SOKOBAN_UNSOLVABLE ||
        loss > tolerated_loss(annealer->random, heat * annealer->coolness))
        return false;
    maze->estimate = next;
    return true;
}

static void try_estimated_change(Annealer *annealer, Maze *maze)
{
    const Point middle = random_middle(annealer);
    const Patch flips = random_flips(&maze->grid, middle, annealer->random);
    const Patch patch = gm_sokoban_patch_at(&maze->grid, middle);
    Effect effect = gm_sokoban_patch_effect(patch, patch ^ flips);
    annealer->work += WORK_PER_PROPOSAL;
    if (effect == CHANGES_LINKS && gm_random_below(annealer->random, RELINK_ODDS) > 0)
        return;
    if (is_near(middle, maze->grid.player)) // he may stand in a dead end
        effect = CHANGES_ROOM;
    const int32_t new_floor = __builtin_popcountll(patch ^ flips) - __builtin_popcountll(patch);
    flip(&maze->grid, &maze->board, middle, flips);
    if (effect != CHANGES_DEAD_ENDS && !is_accepted(annealer, maze, effect, new_floor))
        flip(&maze->grid, &maze->board, middle, flips);
}

// False if the estimate does not suit the grid.
static bool try_estimated_changes(Annealer *annealer)
{
    Maze maze = {.grid = annealer->counted.grid};
    gm_sokoban_board_load(&maze.board, &maze.grid);
    maze.estimate = gm_sokoban_estimate(&maze.board, &maze.grid, &annealer->work);
    const double error = (double)annealer->counted.moves - estimated_moves(&maze.estimate);
    if (maze.estimate.walk_arounds < MIN_WALK_AROUNDS ||
        maze.estimate.loop_length < MIN_LOOP_LENGTH || fabs(error) > annealer->counted.moves / 2.0)
        return false;

    for (const uint64_t end = annealer->work + WORK_BETWEEN_COUNTS; annealer->work < end;)
        try_estimated_change(annealer, &maze);
    CountedGrid next = {.grid = maze.grid};
    count(annealer, &next);
    const double shortfall = estimated_moves(&maze.estimate) + error - next.moves;
    if (next.moves >= annealer->counted.moves || shortfall < maze.estimate.loop_length * TOLERANCE)
        annealer->counted = next;
    return true;
}

bool gm_sokoban_anneal(CountedGrid *best, uint32_t milliseconds, GmSokobanSolver *solver,
                       GmRandom *random, const GmStop *stop)
{
    const uint64_t budget = (uint64_t)milliseconds * WORK_PER_MILLISECOND;
    Annealer annealer = {.solver = solver, .random = random, .counted = *best};
    while (annealer.work < budget) {
        if (gm_stop_requested(stop))
            return false;
        annealer.coolness = (double)(budget - annealer.work) / (double)budget;
        const uint64_t end = annealer.work + WORK_BETWEEN_COUNTS;
        const bool is_maze = try_estimated_changes(&annealer);
        do {
            if (!is_maze)
                try_counted_change(&annealer);
            keep_better(best, &annealer.counted);
        } while (annealer.work < end);
    }
    return true;
}
