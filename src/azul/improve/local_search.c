// The walk lets the seeds close cycles, at a price. A step takes a run that is single or lies on a
// closed cycle, rates every place for its seed, and takes the best after adding noise. Cycles that
// stay closed grow dearer, until opening one is worth a pair.
#include "azul/improve/local_search.h"

#include "azul/improve/pairing.h"

#include <math.h>
#include <string.h>

// These were fitted together on blocks of 58 by 58 cells. The optimum is broad.
enum {
    // Costs, in the unit of the cycles' weights.
    PAIR_VALUE = 140,
    TEMPERATURE = 10,
    STAY_COST = 8,  // keeps the singles moving
    LONE_COST = 22, // a single that only slides along its run seldom helps
    // Prices are added up link by link, which overlooks cycles that two links share. So a move is
    // rated to the end even if it is behind by the slack, and a run is scanned up to the wall.
    SLACK = 60,
    WALL = 200,

    // Of a hundred steps, so many start on a closed cycle or anywhere; the rest at a single.
    CYCLE_PERCENT = 35,
    ANYWHERE_PERCENT = 2,

    // A round has a step for so many runs, and ends by making the closed cycles heavier.
    RUNS_PER_STEP = 25,
    WEIGHT_RISE = 7,
    ROUNDS_PER_FADE = 30,
    WEIGHT_FADE = 3,
    MAX_ROUNDS_ASTRAY = 200,
    INSPECTION_TICKS_PER_CELL = 40, // the interval; an inspection itself takes about 3

    NOISE_SIZE = 1024,
};

typedef struct {
    GmSolver *solver;
    GmWalk walk;
    GmPairing pairing;
    GmCycleFinder finder;
    GmRandom random;
    GmSides *arrows;
    int32_t noise[NOISE_SIZE];
    uint32_t next_noise;
    uint32_t fewest_singles; // in an order of this walk, or GM_NONE
} Walker;

//     a . . . s      The run's seed moves from a to s. If `pair` is set, the seed of the run across
//     .       .      follows from b. That leaves two partners behind, and if they cross, at w,
//     w . . . b      they pair up in their turn.
typedef struct {
    int32_t cost;
    uint32_t slot; // s, or GM_NONE to stay
    uint32_t swap; // w, or GM_NONE
    bool pair;
} Move;

static inline int32_t next_noise(Walker *walker)
{
    return walker->noise[walker->next_noise++ % NOISE_SIZE];
}

// A cell that seeds both its runs is on no cycle, so the link next to it can only open some.
static inline int32_t saving(int32_t price)
{
    return price < 0 ? price : 0;
}

// The price of moving a run's seed to a slot at which it will be paired.
static inline int32_t pairing_price(const GmPairing *pairing, uint32_t run, uint32_t slot)
{
    const int32_t *price = pairing->penalties.price;
    const uint32_t seed = pairing->seeds[run];
    const uint32_t first = seed < slot ? seed : slot + 1;
    const uint32_t end = seed < slot ? slot - 1 : seed;
    int32_t sum = seed == slot ? 0 : saving(price[seed < slot ? slot - 1 : slot]);
    for (uint32_t link = first; link < end; link++)
        sum += price[link];
    return sum;
}

// Rates the moves to one slot. `way` is the price of the links up to the last one before it.
static inline void consider(Walker *walker, uint32_t partner, uint32_t slot, int32_t way,
                            int32_t last, Move *best)
{
    const GmPairing *pairing = &walker->pairing;
    const uint32_t *crossing = pairing->runs->crossing;
    const int32_t alone = way + last + next_noise(walker) + LONE_COST;
    if (alone < best->cost)
        *best = (Move){alone, slot, GM_NONE, false};

    const uint32_t other = pairing->across[slot];
    const uint32_t rival = pairing->partner[other];
    if (rival == GM_PINNED)
        return;
    const uint32_t swap = partner != GM_NONE && rival != GM_NONE
                              ? gm_pairing_crossing(pairing, rival, partner)
                              : GM_NONE;
    int32_t cost = way + saving(last) + next_noise(walker);
    cost -= rival == GM_NONE || swap != GM_NONE ? PAIR_VALUE : 0;
    if (cost >= best->cost + SLACK)
        return;
    cost += pairing_price(pairing, other, crossing[slot]);
    if (swap != GM_NONE && cost < best->cost + SLACK)
        cost +=
            pairing_price(pairing, rival, swap) + pairing_price(pairing, partner, crossing[swap]);
    if (cost < best->cost)
        *best = (Move){cost, slot, swap, true};
}

static Move choose_move(Walker *walker, uint32_t run)
{
    const GmPairing *pairing = &walker->pairing;
    const int32_t *price = pairing->penalties.price;
    const GmExtent extent = pairing->extents[run];
    const uint32_t seed = pairing->seeds[run];
    const uint32_t partner = pairing->partner[run];
    gm_meter_tick(&walker->solver->meter, 6);
    const int32_t parting = partner == GM_NONE ? 0 : PAIR_VALUE;
    Move best = {next_noise(walker) + STAY_COST, GM_NONE, GM_NONE, false};
    if (partner == GM_PINNED)
        return best;
    if (partner == GM_NONE)
        consider(walker, partner, seed, 0, 0, &best);

    uint32_t high = seed;
    for (int32_t way = 0; high + 1 < extent.first_slot + extent.length && way < WALL; high++) {
        consider(walker, partner, high + 1, parting + way, price[high], &best);
        way += price[high];
    }
    uint32_t low = seed;
    for (int32_t way = 0; low > extent.first_slot && way < WALL; low--) {
        consider(walker, partner, low - 1, parting + way, price[low - 1], &best);
        way += price[low - 1];
    }
    walker->solver->meter.ticks += 2 * (high - low);
    return best;
}

static void make_move(GmPairing *pairing, Move move)
{
    if (move.slot == GM_NONE)
        return;
    gm_pairing_move(pairing, move.slot);
    if (move.pair)
        gm_pairing_move(pairing, pairing->runs->crossing[move.slot]);
    if (move.swap != GM_NONE) {
        gm_pairing_move(pairing, move.swap);
        gm_pairing_move(pairing, pairing->runs->crossing[move.swap]);
    }
}

static uint32_t pick_run(Walker *walker)
{
    const GmPairing *pairing = &walker->pairing;
    const GmPenalties *penalties = &pairing->penalties;
    GmRandom *random = &walker->random;
    const uint32_t percent = gm_random_below(random, 100);
    walker->next_noise = gm_random_below(random, NOISE_SIZE);
    if (percent < CYCLE_PERCENT && penalties->closed.count > 0)
        return pairing->runs->run_at[gm_penalties_pick_link(penalties, random)];
    if (percent < 100 - ANYWHERE_PERCENT && pairing->single_count > 0)
        return pairing->singles[gm_random_below(random, pairing->single_count)];
    return gm_random_below(random, pairing->runs->count);
}

// Looks for cycles that carry no price yet. If there is no cycle at all, keeps the seeds.
static void inspect(Walker *walker)
{
    GmSolver *solver = walker->solver;
    GmPairing *pairing = &walker->pairing;
    GmCycleFinder *finder = &walker->finder;
    gm_arrows_from_seeds(&solver->graph, &solver->runs, pairing->seeds, walker->arrows,
                         &solver->meter);
    if (gm_cycles_survey(finder, walker->arrows)) {
        while (gm_cycles_next(finder, walker->arrows))
            if (gm_penalties_learn(&pairing->penalties, finder))
                gm_cycles_append(&solver->cycles, finder->cells, finder->length, &solver->meter);
    } else if (pairing->single_count <= walker->fewest_singles) {
        walker->fewest_singles = pairing->single_count;
        memcpy(walker->walk.seeds, pairing->seeds, solver->runs.count * sizeof *pairing->seeds);
    }
}

// Without a cycle, an order loses a point for each pair and for each single run.
static bool may_go_on(const Walker *walker, uint64_t deadline)
{
    const GmSolver *solver = walker->solver;
    const int64_t loss = ((int64_t)solver->runs.count + walker->fewest_singles) / 2;
    return solver->runs.ceiling - loss < solver->bound && gm_meter_before(&solver->meter, deadline);
}

static void take_steps(Walker *walker, uint32_t count, uint64_t deadline)
{
    GmPairing *pairing = &walker->pairing;
    for (uint32_t step = 0; step < count && may_go_on(walker, deadline); step++) {
        make_move(pairing, choose_move(walker, pick_run(walker)));
        if (pairing->penalties.closed.count == 0 && pairing->single_count < walker->fewest_singles)
            inspect(walker);
    }
}

// New singles drift apart faster than they find each other again, so a walk that is left to itself
// stays two or three points below its best.
static void return_to_best(Walker *walker)
{
    for (uint32_t run = 0; run < walker->solver->runs.count; run++)
        gm_pairing_move(&walker->pairing, walker->walk.seeds[run]);
}

// On a leash, it returns to its best seeds whenever it has been worse for long.
static void wander(Walker *walker, bool leashed, uint64_t deadline)
{
    GmSolver *solver = walker->solver;
    GmPairing *pairing = &walker->pairing;
    uint64_t next_inspection = 0;
    uint32_t rounds_astray = 0;
    walker->fewest_singles = GM_NONE;
    inspect(walker);
    for (uint64_t round = 1; may_go_on(walker, deadline); round++) {
        take_steps(walker, 1 + solver->runs.count / RUNS_PER_STEP, deadline);
        gm_penalties_raise(&pairing->penalties, WEIGHT_RISE);
        if (round % ROUNDS_PER_FADE == 0) {
            gm_penalties_fade(&pairing->penalties, WEIGHT_FADE);
            for (uint32_t i = 0; i < pairing->single_count; i++)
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

// The C library's logarithm may round differently from one processor to the next.
static double logarithm(double value)
{
    static const double LN_2 = 0.6931471805599453;
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    const double ratio = (fraction - 1) / (fraction + 1);
    const double square = ratio * ratio;
    return exponent * LN_2 + 2 * ratio * (1 + square * (1.0 / 3 + square * (1.0 / 5 + square / 7)));
}

// With Gumbel noise, the cheapest of some moves is a draw from their Boltzmann distribution.
static void make_noise(Walker *walker)
{
    for (unsigned i = 0; i < NOISE_SIZE; i++) {
        const double quantile = (gm_random_below(&walker->random, NOISE_SIZE) + 0.5) / NOISE_SIZE;
        walker->noise[i] = (int32_t)floor(TEMPERATURE * logarithm(-logarithm(quantile)));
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
    make_noise(&walker);
    if (gm_cycles_init(&walker.finder, &solver->graph, &arena, &solver->meter) &&
        gm_pairing_init(&walker.pairing, &solver->graph, &solver->runs, walk.seeds, walk.pinned,
                        &arena, &solver->meter)) {
        if (walk.roaming_ticks > 0)
            wander(&walker, false, solver->meter.ticks + walk.roaming_ticks);
        if (may_go_on(&walker, deadline))
            wander(&walker, true, deadline);
    }
    gm_penalties_free(&walker.pairing.penalties);
    gm_arena_free(&arena);
    return walker.fewest_singles != GM_NONE && gm_meter_ok(&solver->meter);
}
