// The walk: local search with dynamic clause weighting. It lets the starts close cycles, at a
// price. A step takes a line that is single or lies on a closed cycle, and follows a cheap
// alternating path from it. Cycles that stay closed grow dearer, until opening one is worth a pair.
#include "azul/improve/walk.h"

#include "azul/improve/alternating.h"

#include <string.h>

// These were fitted together on blocks of 58 by 58 cells. The optimum is broad.
enum {
    // A step from a closed cycle looks along so many lines for a way to open it that loses no pair.
    // One from a single looks along that line alone: deeper searches do not pay there.
    CYCLE_EXPANSIONS = 24,

    // Of a hundred steps, so many begin on a closed cycle or anywhere; the rest at a single.
    CYCLE_PERCENT = 35,
    ANYWHERE_PERCENT = 2,

    // A round has a step for so many lines, and ends by making the closed cycles heavier.
    LINES_PER_STEP = 25,
    WEIGHT_RISE = 7,
    ROUNDS_PER_FADE = 30,
    WEIGHT_FADE = 3,
    MAX_ROUNDS_ASTRAY = 200,
    INSPECTION_TICKS_PER_CELL = 80, // the interval; an inspection itself takes about 3
};

typedef struct {
    GmSolver *solver;
    GmWalk walk;
    GmPairing pairing;
    GmCycleFinder finder;
    GmRandom random;
    GmSides *arrows;
    GmPathFinder paths;
    uint32_t fewest_singles; // in an order of this walk, or GM_NONE
} Walker;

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
    gm_paths_step(&walker->paths, line, expansions);
    gm_meter_tick(penalties->meter, 1);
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
        if (pairing->penalties.closed.count == 0 && pairing->single_count < walker->fewest_singles)
            inspect(walker);
    }
}

// New singles drift apart faster than they find each other again, so a walk that is left to itself
// stays two or three points below its best.
static void return_to_best(Walker *walker)
{
    for (uint32_t line = 0; line < walker->solver->lines.count; line++)
        gm_pairing_move(&walker->pairing, walker->walk.starts[line]);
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
            next_inspection = solver->meter.ticks +
                              (uint64_t)INSPECTION_TICKS_PER_CELL * solver->graph.cell_count;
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
        .fewest_singles = GM_NONE,
    };
    if (gm_cycles_init(&walker.finder, &solver->graph, &arena, &solver->meter) &&
        gm_pairing_init(&walker.pairing, &solver->graph, &solver->lines, walk.starts, walk.pinned,
                        &arena, &solver->meter))
        gm_paths_init(&walker.paths, &walker.pairing, &walker.random, &arena);
    if (gm_meter_allocated(&solver->meter, &arena)) {
        if (walk.roaming_ticks > 0)
            wander(&walker, false, solver->meter.ticks + walk.roaming_ticks);
        if (may_go_on(&walker, deadline))
            wander(&walker, true, deadline);
    }
    gm_penalties_free(&walker.pairing.penalties);
    gm_arena_free(&arena);
    return walker.fewest_singles != GM_NONE && gm_meter_ok(&solver->meter);
}
