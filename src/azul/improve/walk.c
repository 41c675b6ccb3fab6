// The walk: local search with dynamic clause weighting. It lets the starts close cycles, at a
// price. A step takes a line that is single or lies on a closed cycle, and follows a cheap
// alternating path from it. Cycles that stay closed grow dearer, until opening one is worth a pair.
#include "azul/improve/walk.h"

#include "azul/improve/alternating.h"

#include <math.h>
#include <string.h>

// These were fitted together on blocks of 58 by 58 cells. The optimum is broad.
enum {
    // A step from a closed cycle looks along so many lines for a way to open it that loses no pair.
    // One from a single looks along that line alone: deeper searches do not pay there.
    CYCLE_EXPANSIONS = 28,

    // Of a hundred steps, so many begin on a closed cycle or anywhere; the rest at a single.
    CYCLE_PERCENT = 50,
    ANYWHERE_PERCENT = 2,

    // What a pair is worth, in the unit of the cycles' weights. The walk seeks one pair more than
    // its best order has. Any beyond that would only bring more cycles to open at once.
    PAIR_VALUE = 250,
    SPARE_PAIR_VALUE = 120,
    HELD_PAIR_VALUE = 280,

    // A start's toll for each square of its distance from the centre. It falls to a half after so
    // many ticks, to a third after twice as many, and so on. That is with the usual number of
    // lines; with four times as many, singles have twice as far to go, and it takes twice as long.
    FIRST_PULL = 16,
    PULL_TICKS_PER_CELL = 70,
    USUAL_LINES = 600,
    PULL_PERIOD = 70, // in such spans; longer than a walk of effort 1
    CENTRE_REACH = 5, // with no cell this near, the centre lies in more than a chance hole

    // A round has a step for so many lines, and ends by making the closed cycles heavier.
    LINES_PER_STEP = 25,
    WEIGHT_RISE = 13,
    ROUNDS_PER_FADE = 50,
    WEIGHT_FADE = 3,
    MAX_ROUNDS_ASTRAY = 125,

    // An inspection takes about 3 ticks a cell. One is due at the first of these intervals, and on
    // a gain. A large shape gains at almost every step at first, so gains wait for the second.
    INSPECTION_TICKS_PER_CELL = 80,
    GAIN_TICKS_PER_CELL = 20,
};

typedef struct {
    GmSolver *solver;
    GmWalk walk;
    GmPairing pairing;
    GmCycleFinder finder;
    GmRandom random;
    GmSides *arrows;
    GmPathFinder paths;
    float *distance; // by cell: from the centre
    uint64_t first_tick;
    uint64_t next_gain;      // the meter's reading before which no gain is inspected
    uint32_t fewest_singles; // in an order of this walk, or GM_NONE
} Walker;

// The value of the pair that a step from this line may gain or give up.
static int32_t pair_value(const Walker *walker, uint32_t line)
{
    const GmPairing *pairing = &walker->pairing;
    const uint32_t without = pairing->single_count + (pairing->partner[line] == GM_NONE ? 0 : 2);
    if (without == walker->fewest_singles)
        return PAIR_VALUE;
    return without < walker->fewest_singles ? SPARE_PAIR_VALUE : HELD_PAIR_VALUE;
}

static void take_step(Walker *walker)
{
    const GmPairing *pairing = &walker->pairing;
    const GmPenalties *penalties = &pairing->penalties;
    GmRandom *random = &walker->random;
    const uint32_t percent = gm_random_below(random, 100);
    uint32_t line = 0;
    uint32_t expansions = 1;
    if (percent < CYCLE_PERCENT && penalties->closed.count > 0) {
        line = pairing->lines->line_at[gm_penalties_pick_link(penalties, random)];
        expansions = CYCLE_EXPANSIONS;
    } else if (percent < 100 - ANYWHERE_PERCENT && pairing->single_count > 0) {
        line = pairing->singles[gm_random_below(random, pairing->single_count)];
    } else {
        line = gm_random_below(random, pairing->lines->count);
    }
    gm_paths_step(&walker->paths, line, expansions, pair_value(walker, line));
    gm_meter_tick(penalties->meter, 1);
}

static uint64_t ticks_from_now(const GmSolver *solver, uint64_t ticks_per_cell)
{
    return solver->meter.ticks + ticks_per_cell * solver->graph.cell_count;
}

// Looks for cycles that carry no price yet. If there is no cycle at all, keeps the starts.
static void inspect(Walker *walker)
{
    GmSolver *solver = walker->solver;
    GmPairing *pairing = &walker->pairing;
    GmCycleFinder *finder = &walker->finder;
    gm_arrows_from_starts(&solver->graph, &solver->lines, pairing->starts, walker->arrows,
                          &solver->meter);
    if (gm_cycles_survey(finder, walker->arrows)) {
        while (gm_cycles_next(finder, walker->arrows))
            if (gm_penalties_learn(&pairing->penalties, finder))
                gm_cycles_append(&solver->cycles, finder->cells, finder->length, &solver->meter);
    } else if (pairing->single_count <= walker->fewest_singles) {
        walker->fewest_singles = pairing->single_count;
        memcpy(walker->walk.starts, pairing->starts, solver->lines.count * sizeof *pairing->starts);
    }
}

// Without a cycle, an order loses a point for each pair and for each single line.
static bool may_go_on(const Walker *walker, uint64_t deadline)
{
    const GmSolver *solver = walker->solver;
    const int64_t loss = ((int64_t)solver->lines.count + walker->fewest_singles) / 2;
    return solver->lines.ceiling - loss < solver->bound &&
           gm_meter_before(&solver->meter, deadline);
}

static void take_steps(Walker *walker, uint32_t count, uint64_t deadline)
{
    GmPairing *pairing = &walker->pairing;
    for (uint32_t step = 0; step < count && may_go_on(walker, deadline); step++) {
        take_step(walker);
        if (pairing->penalties.closed.count == 0 &&
            pairing->single_count < walker->fewest_singles &&
            walker->solver->meter.ticks >= walker->next_gain) {
            inspect(walker);
            if (pairing->single_count == walker->fewest_singles)
                walker->next_gain = ticks_from_now(walker->solver, GAIN_TICKS_PER_CELL);
        }
    }
}

// New singles drift apart faster than they find each other again, so a walk that is left to itself
// stays two or three points below its best.
static void return_to_best(Walker *walker)
{
    for (uint32_t line = 0; line < walker->solver->lines.count; line++)
        gm_pairing_move(&walker->pairing, walker->walk.starts[line]);
}

static void measure_distances(Walker *walker)
{
    const GmGraph *graph = &walker->solver->graph;
    double rows = 0;
    double columns = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++) {
        rows += graph->cells[cell].row;
        columns += graph->cells[cell].column;
    }
    for (uint32_t cell = 0; cell < graph->cell_count; cell++) {
        const double down = graph->cells[cell].row - rows / graph->cell_count;
        const double right = graph->cells[cell].column - columns / graph->cell_count;
        walker->distance[cell] = (float)sqrt(down * down + right * right);
    }
    // A ring has no centre to flow from. A pull would only crowd the starts on its inner rim.
    float nearest = INFINITY;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        nearest = fminf(nearest, walker->distance[cell]);
    if (nearest > CENTRE_REACH)
        memset(walker->distance, 0, graph->cell_count * sizeof *walker->distance);
}

// A whirl is a long cycle with dozens of variants, which the walk would have to learn one by one.
// But each of them has stretches that lead towards the centre, on lines that start further out. So
// a pull on all starts puts a price on all whirls at once. It also hides the very best orders, and
// therefore fades. In a long walk it comes back now and then, to clear the whirls that have formed.
static void pull_inward(Walker *walker)
{
    GmSolver *solver = walker->solver;
    const uint32_t cells = solver->graph.cell_count;
    const double age = (double)(solver->meter.ticks - walker->first_tick) / cells;
    const double span = PULL_TICKS_PER_CELL * sqrt((double)solver->lines.count / USUAL_LINES);
    const double pull = FIRST_PULL / (1 + fmod(age / span, PULL_PERIOD));
    for (uint32_t cell = 0; cell < cells; cell++)
        gm_penalties_set_toll(&walker->pairing.penalties, cell,
                              (int32_t)(pull * walker->distance[cell]));
    gm_meter_tick(&solver->meter, cells);
}

// On a leash, it returns to its best starts whenever it has been worse for long.
static void wander(Walker *walker, bool leashed, uint64_t deadline)
{
    GmSolver *solver = walker->solver;
    GmPairing *pairing = &walker->pairing;
    uint64_t next_inspection = 0;
    uint32_t rounds_astray = 0;
    walker->fewest_singles = GM_NONE;
    inspect(walker);
    for (uint64_t round = 1; may_go_on(walker, deadline); round++) {
        take_steps(walker, 1 + solver->lines.count / LINES_PER_STEP, deadline);
        gm_penalties_raise(&pairing->penalties, WEIGHT_RISE);
        if (round % ROUNDS_PER_FADE == 0) {
            gm_penalties_fade(&pairing->penalties, WEIGHT_FADE);
            for (uint32_t i = 0; walker->walk.heat && i < pairing->single_count; i++)
                walker->walk.heat[pairing->singles[i]]++;
        }
        rounds_astray = pairing->single_count > walker->fewest_singles ? rounds_astray + 1 : 0;
        if (leashed && rounds_astray > MAX_ROUNDS_ASTRAY)
            return_to_best(walker);
        if (solver->meter.ticks >= next_inspection) {
            inspect(walker);
            // Pinned lines belong to a larger shape, whose flow has its centre elsewhere.
            if (!walker->walk.pinned)
                pull_inward(walker);
            next_inspection = ticks_from_now(solver, INSPECTION_TICKS_PER_CELL);
        }
    }
}

bool gm_walk(GmSolver *solver, GmWalk walk)
{
    const uint64_t deadline = solver->meter.ticks + walk.ticks;
    GmArena arena = {0};
    Walker walker = {
        .solver = solver,
        .walk = walk,
        .random = {gm_random_next(&solver->random)},
        .arrows = gm_arena_array(&arena, solver->graph.cell_count, sizeof(GmSides)),
        .distance = gm_arena_array(&arena, solver->graph.cell_count, sizeof(float)),
        .first_tick = solver->meter.ticks,
        .fewest_singles = GM_NONE,
    };
    if (gm_cycles_init(&walker.finder, &solver->graph, &arena, &solver->meter) &&
        gm_pairing_init(&walker.pairing, &solver->graph, &solver->lines, walk.starts, walk.pinned,
                        &arena, &solver->meter))
        gm_paths_init(&walker.paths, &walker.pairing, &walker.random, &arena);
    if (gm_meter_allocated(&solver->meter, &arena)) {
        measure_distances(&walker);
        if (walk.roaming_ticks > 0)
            wander(&walker, false, solver->meter.ticks + walk.roaming_ticks);
        if (may_go_on(&walker, deadline))
            wander(&walker, true, deadline);
    }
    gm_penalties_free(&walker.pairing.penalties);
    gm_arena_free(&arena);
    return walker.fewest_singles != GM_NONE && gm_meter_ok(&solver->meter);
}
