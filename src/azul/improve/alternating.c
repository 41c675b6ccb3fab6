#include "azul/improve/alternating.h"

#include <assert.h>
#include <math.h>

// Costs, in the unit of the cycles' weights. They were fitted together on dense blocks of 58 by 58
// cells, and the optimum is broad.
enum {
    PAIR_VALUE = 140,
    TEMPERATURE = 10,
    STAY_COST = 8,  // keeps the singles moving
    LONE_COST = 22, // a single that only slides along its line seldom helps
    HOP_COST = 6,   // short paths are priced more truly
    MAX_PATH_COST = 40,
    // Prices are added up link by link, which overlooks cycles that two links share. So a move is
    // rated to the end even if it is behind by the slack, and a path is undone if it really costs
    // more than is tolerated.
    SLACK = 60,
    TOLERANCE = 35,
};

// The cost in the label of a line that has been looked along.
#define EXPANDED INT32_MIN

// The best end of a path so far.
typedef struct {
    int32_t cost;  // beyond that of parting the first line from its partner
    uint32_t slot; // where the last line's start goes, or GM_NONE to leave all as it is
    bool pair;     // whether the line across follows
} Choice;

typedef struct {
    GmPathFinder *finder;
    uint32_t first_partner;
    int32_t extend_below; // the cost up to which a path may go on
    Choice best;
} Search;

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
void gm_paths_init(GmPathFinder *finder, GmPairing *pairing, GmRandom *random, GmArena *arena)
{
    *finder = (GmPathFinder){
        .pairing = pairing,
        .random = random,
        .labels = gm_arena_array(arena, pairing->lines->count, sizeof *finder->labels),
    };
    for (unsigned i = 0; i < GM_NOISE_SIZE; i++) {
        const double quantile = (gm_random_below(random, GM_NOISE_SIZE) + 0.5) / GM_NOISE_SIZE;
        finder->noise[i] = (int32_t)floor(TEMPERATURE * logarithm(-logarithm(quantile)));
    }
}

static inline int32_t next_noise(GmPathFinder *finder)
{
    return finder->noise[finder->next_noise++ % GM_NOISE_SIZE];
}

// A cell that starts both its lines is on no cycle, so the link next to it can only open some.
static inline int32_t saving(int32_t price)
{
    return price < 0 ? price : 0;
}

// Adds up the prices of some links a block at a time, which compiles to vector code and leaves the
// processor few branches to guess.
static inline int32_t sum_prices(const int32_t *price, uint32_t count)
{
    static const int32_t MASK[2 * GM_PRICE_BLOCK] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                     -1, -1, -1, -1, -1, -1, -1, -1};
    int32_t sum = 0;
    for (; count > GM_PRICE_BLOCK; count -= GM_PRICE_BLOCK, price += GM_PRICE_BLOCK)
        for (unsigned i = 0; i < GM_PRICE_BLOCK; i++)
            sum += price[i];
    const int32_t *mask = MASK + GM_PRICE_BLOCK - count;
#pragma GCC unroll 1
    for (unsigned i = 0; i < GM_PRICE_BLOCK; i++)
        sum += price[i] & mask[i];
    return sum;
}

// The price of moving a line's start to a slot at which it will be paired.
static inline int32_t pairing_price(const GmPairing *pairing, uint32_t line, uint32_t slot)
{
    const int32_t *price = pairing->penalties.price;
    const uint32_t start = pairing->starts[line];
    const uint32_t first = start < slot ? start : slot;
    const int32_t last = price[slot - (start < slot)];
    return sum_prices(price + first, start + slot - 2 * first) -
           (start != slot) * (last - saving(last));
}

// An entry of the frontier sorts by its cost. It is stale once the line's label has another.
static inline int64_t entry_of(uint32_t line, int32_t cost)
{
    return cost * (INT64_C(1) << 32) + line;
}

static inline void reach(GmPathFinder *finder, uint32_t line, GmLabel label)
{
    GmLabel *held = &finder->labels[line];
    if ((held->search == label.search && held->cost <= label.cost) ||
        finder->frontier_size == GM_MAX_FRONTIER)
        return;
    *held = label;
    finder->frontier[finder->frontier_size++] = entry_of(line, label.cost);
}

// Rates pairing `line` at one of its slots, which it costs `way` to reach.
static inline void consider(Search *search, uint32_t line, uint32_t slot, int32_t way)
{
    GmPathFinder *finder = search->finder;
    const GmPairing *pairing = finder->pairing;
    const uint32_t other = pairing->across[slot];
    const uint32_t rival = pairing->partner[other];
    const bool gains = (rival == GM_NONE) | (other == search->first_partner);
    const int32_t noise = next_noise(finder);
    way += pairing_price(pairing, other, pairing->lines->crossing[slot]);
    const int32_t cost = way + noise - gains * PAIR_VALUE;
    way += HOP_COST + noise / 2;
    if (((cost >= search->best.cost) & (way >= search->extend_below)) || rival == GM_PINNED)
        return;
    if (!gains && finder->labels[rival].search == finder->search &&
        finder->labels[rival].cost == EXPANDED)
        return;
    if (cost < search->best.cost)
        search->best = (Choice){cost, slot, true};
    if (!gains && way < search->extend_below)
        reach(finder, rival, (GmLabel){way, line, slot, finder->search});
}

// The first line may also move by itself.
static inline void consider_alone(Search *search, uint32_t slot, int32_t way)
{
    const int32_t cost = way + next_noise(search->finder) + LONE_COST;
    if (cost < search->best.cost)
        search->best = (Choice){cost, slot, false};
}

static inline void expand(Search *search, uint32_t line, bool first)
{
    GmPathFinder *finder = search->finder;
    const GmPairing *pairing = finder->pairing;
    const int32_t *price = pairing->penalties.price;
    const GmExtent extent = pairing->extents[line];
    const int32_t so_far = finder->labels[line].cost;
    const int32_t wall = search->best.cost + PAIR_VALUE + (first ? SLACK : 0);
    finder->labels[line].cost = EXPANDED;
    uint32_t high = pairing->starts[line];
    for (int32_t way = so_far; high + 1 < extent.first_slot + extent.length && way < wall; high++) {
        if (first)
            consider_alone(search, high + 1, way + price[high]);
        consider(search, line, high + 1, way + saving(price[high]));
        way += price[high];
    }
    uint32_t low = pairing->starts[line];
    for (int32_t way = so_far; low > extent.first_slot && way < wall; low--) {
        if (first)
            consider_alone(search, low - 1, way + price[low - 1]);
        consider(search, line, low - 1, way + saving(price[low - 1]));
        way += price[low - 1];
    }
    pairing->penalties.meter->ticks += 5 + 2 * (high - low);
}

// GM_NONE if the frontier is empty.
static uint32_t take_cheapest(GmPathFinder *finder)
{
    int64_t *frontier = finder->frontier;
    while (finder->frontier_size > 0) {
        // The cheapest entry is carried along to the end, with no branch to guess.
        int64_t least = frontier[0];
        for (uint32_t i = 1; i < finder->frontier_size; i++) {
            const int64_t entry = frontier[i];
            const int64_t less = entry < least ? entry : least;
            frontier[i - 1] = entry ^ least ^ less;
            least = less;
        }
        finder->frontier_size--;
        const uint32_t line = (uint32_t)least;
        if (least == entry_of(line, finder->labels[line].cost))
            return line;
    }
    return GM_NONE;
}

// Twice the cost of the present starts, since a single is half a pair.
static int64_t double_cost(const GmPairing *pairing)
{
    return 2 * gm_penalties_weight(&pairing->penalties) +
           (int64_t)pairing->single_count * PAIR_VALUE;
}

// Pairs the lines of the path that ends at this slot.
static void follow(GmPathFinder *finder, uint32_t slot)
{
    GmPairing *pairing = finder->pairing;
    const GmLines *lines = pairing->lines;
    const int64_t before = double_cost(pairing);
    uint32_t old_starts[2 * GM_MAX_EXPANSIONS];
    uint32_t moved = 0;
    for (; slot != GM_NONE; slot = finder->labels[lines->line_at[slot]].slot) {
        old_starts[moved++] = pairing->starts[lines->line_at[slot]];
        old_starts[moved++] = pairing->starts[pairing->across[slot]];
        gm_pairing_move(pairing, slot);
        gm_pairing_move(pairing, lines->crossing[slot]);
    }
    if (moved > 2 && double_cost(pairing) - before > 2 * TOLERANCE)
        while (moved > 0)
            gm_pairing_move(pairing, old_starts[--moved]);
}

void gm_paths_step(GmPathFinder *finder, uint32_t line, uint32_t expansions)
{
    assert(expansions > 0 && expansions <= GM_MAX_EXPANSIONS);
    GmPairing *pairing = finder->pairing;
    const uint32_t partner = pairing->partner[line];
    if (partner == GM_PINNED)
        return;
    finder->next_noise = gm_random_below(finder->random, GM_NOISE_SIZE);
    finder->frontier_size = 0;
    finder->labels[line] = (GmLabel){0, GM_NONE, GM_NONE, ++finder->search};
    const int32_t stay = next_noise(finder) + STAY_COST - (partner == GM_NONE ? 0 : PAIR_VALUE);
    Search search = {
        finder, partner, --expansions > 0 ? MAX_PATH_COST : INT32_MIN, {stay, GM_NONE, false}};
    if (partner == GM_NONE)
        consider(&search, line, pairing->starts[line], 0);
    expand(&search, line, true);
    while (expansions > 0) {
        const uint32_t next = take_cheapest(finder);
        if (next == GM_NONE || finder->labels[next].cost >= search.best.cost + PAIR_VALUE)
            break;
        if (--expansions == 0)
            search.extend_below = INT32_MIN;
        expand(&search, next, false);
    }
    if (search.best.pair)
        follow(finder, search.best.slot);
    else if (search.best.slot != GM_NONE)
        gm_pairing_move(pairing, search.best.slot);
}
