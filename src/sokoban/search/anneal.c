// Simulated annealing in which the exact solver counts every proposal. It assumes nothing about the
// grid, so it cannot be fooled; the price is that it is slow on a large one.
#include "sokoban/search/anneal.h"

#include "sokoban/model/solve.h"
#include "sokoban/search/chance.h"

enum {
    WORK_PER_MILLISECOND = 120000,
    WORK_PER_PROPOSAL = 100,
    MAX_FLIPS = 4,    // a wall moves in two flips, and a bend in four
    SQUARE_ODDS = 10, // one proposal in so many moves the player, the box or the storage
};

// The first temperature is this many moves, plus this share of the count. It falls to zero.
static const double HEAT = 1;
static const double HEAT_PER_MOVE = 0.0005;

static Point random_near(Point middle, GmRandom *random)
{
    const int32_t row = (int32_t)gm_random_below(random, 3) - 1;
    const int32_t column = (int32_t)gm_random_below(random, 3) - 1;
    return point_plus(middle, (Point){row, column});
}

// The result may break a rule of the statement.
static void perturb(GmSokobanGrid *grid, GmRandom *random)
{
    if (gm_random_below(random, SQUARE_ODDS) == 0) {
        GmCell *const squares[] = {&grid->player, &grid->box, &grid->storage};
        GmCell *square = squares[gm_random_below(random, 3)];
        *square = cell_of(random_near(point_of(*square), random));
        return;
    }
    const uint32_t cell = gm_random_below(random, grid->rows * grid->columns);
    const Point middle = point_of((GmCell){cell / grid->columns, cell % grid->columns});
    for (uint32_t flips = 1 + gm_random_below(random, MAX_FLIPS); flips > 0; flips--) {
        const Point at = random_near(middle, random);
        if (is_inside(grid, at))
            grid->wall[index_in(grid, at)] ^= true;
    }
}

GmStatus gm_sokoban_anneal(Candidate *best, uint32_t milliseconds, GmSokobanSolver *solver,
                           GmRandom *random, const GmStop *stop, GmError *error)
{
    const uint64_t budget = (uint64_t)milliseconds * WORK_PER_MILLISECOND;
    const double heat = HEAT + HEAT_PER_MOVE * best->moves;
    Candidate current = *best;
    for (uint64_t work = 0; work < budget; work += WORK_PER_PROPOSAL) {
        if (gm_stop_requested(stop))
            return GM_STOPPED;
        const double temperature = heat * (double)(budget - work) / (double)budget;
        Candidate next = current;
        perturb(&next.grid, random);
        if (gm_sokoban_solve(solver, &next.grid, &next.moves, NULL, error) != GM_OK)
            continue; // it broke a rule
        work += gm_sokoban_solver_work(solver);
        const double loss = (double)current.moves - next.moves;
        if (next.moves == GM_SOKOBAN_UNSOLVABLE || loss > tolerated_loss(random, temperature))
            continue;
        current = next;
        if (current.moves > best->moves)
            *best = current;
    }
    return GM_OK;
}
