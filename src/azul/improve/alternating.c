#include "azul/improve/alternating.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// Costs, in the unit of the cycles' weights. They were fitted together on dense blocks of 58 by 58
// cells, and the optimum is broad.
enum {
    TEMPERATURE = 16,
    STAY_COST = 15, // keeps the singles moving
    LONE_COST = 42, // a single that only slides along its line seldom helps
    HOP_COST = 9,   // short paths are priced more truly
    MAX_PATH_COST = 52,
    // Prices are added up link by link, which overlooks cycles that two links share. So a move is
    // rated to the end even if it is behind by the slack, and a path is undone if it really costs
    // more than is tolerated.
    SLACK = 50,
    TOLERANCE = 68,
};

// The ranks of a search stay within this distance of its base. That leaves room for two billion
// searches, a hundred times as many as the longest walk makes.
static const int64_t RANK_RANGE = INT64_C(1) << 31;

// The best end of a path so far.
typedef struct {
    int32_t cost;  // beyond that of parting the first line from its partner
    uint32_t slot; // where the last line's start goes, or GM_NONE to leave all as it is
    bool pair;     // whether the line across follows
} Choice;

typedef struct {
    GmPathFinder *finder;
    int64_t base_rank;
    uint32_t first_partner;
    uint32_t next_noise;
    int32_t pair_value;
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
        .labels = gm_arena_array(arena, pairing->lines->count + 1, sizeof *finder->labels),
    };
    if (finder->labels)
        finder->labels[pairing->lines->count].rank = INT64_MIN;
    for (unsigned i = 0; i < GM_NOISE_SIZE; i++) {
        const double quantile = (gm_random_below(random, GM_NOISE_SIZE) + 0.5) / GM_NOISE_SIZE;
        finder->noise[i] = (int32_t)floor(TEMPERATURE * logarithm(-logarithm(quantile)));
    }
}

static inline int32_t next_noise(Search *search)
{
    return search->finder->noise[search->next_noise++ % GM_NOISE_SIZE];
}

// A cell that starts both its lines is on no cycle, so the link next to it can only open some.
static inline int32_t saving(int32_t price)
{
    return price < 0 ? price : 0;
}

typedef int32_t Quad __attribute__((vector_size(4 * sizeof(int32_t))));

static inline Quad quad_at(const int32_t *numbers)
{
    Quad quad;
    memcpy(&quad, numbers, sizeof quad);
    return quad;
}

// Adds up the prices of some links a block at a time, which leaves the processor few branches to
// guess.
static inline int32_t sum_prices(const int32_t *price, uint32_t count)
{
    static const int32_t MASK[2 * GM_PRICE_BLOCK] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                     -1, -1, -1, -1, -1, -1, -1, -1};
    Quad sum = {0};
    for (; count > GM_PRICE_BLOCK; count -= GM_PRICE_BLOCK, price += GM_PRICE_BLOCK)
        for (unsigned i = 0; i < GM_PRICE_BLOCK; i += 4)
            sum += quad_at(price + i);
    const int32_t *mask = MASK + GM_PRICE_BLOCK - count;
    for (unsigned i = 0; i < GM_PRICE_BLOCK; i += 4)
        sum += quad_at(price + i) & quad_at(mask + i);
    sum += (Quad){sum[2], sum[3], sum[0], sum[1]};
    return sum[0] + sum[1];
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

// The rank of a line that has been looked along.
static inline int64_t expanded(const Search *search)
{
    return search->base_rank - RANK_RANGE;
}

// Rates pairing a line at one of its slots, which it costs `way` to reach.
static inline void consider(Search *search, uint32_t slot, int32_t way)
{
    GmPathFinder *finder = search->finder;
    const GmPairing *pairing = finder->pairing;
    const uint32_t other = pairing->across[slot];
    const uint32_t rival = pairing->partner[other];
    const uint32_t line_count = pairing->lines->count;
    GmLabel *label = &finder->labels[rival < line_count ? rival : line_count];
    const bool gains = (rival == GM_NONE) | (other == search->first_partner);
    const int32_t noise = next_noise(search);
    way += pairing_price(pairing, other, pairing->lines->crossing[slot]);
    const int32_t cost = way + noise - gains * search->pair_value;
    way += HOP_COST + noise / 2;
    if (cost < search->best.cost && rival != GM_PINNED &&
        (gains || label->rank != expanded(search)))
        search->best = (Choice){cost, slot, true};
    const int64_t rank = search->base_rank + way;
    if (((way < search->extend_below) & (rank < label->rank)) &&
        gm_frontier_add(&finder->frontier, rival, (uint32_t)(MAX_PATH_COST - way)))
        *label = (GmLabel){rank, slot};
}

// The first line may also move by itself.
static inline void consider_alone(Search *search, uint32_t slot, int32_t way)
{
    const int32_t cost = way + next_noise(search) + LONE_COST;
    if (cost < search->best.cost)
        search->best = (Choice){cost, slot, false};
}

static inline void expand(Search *search, uint32_t line, bool first)
{
    GmPathFinder *finder = search->finder;
    const GmPairing *pairing = finder->pairing;
    const int32_t *price = pairing->penalties.price;
    const uint32_t first_slot = pairing->lines->first_slot[line];
    const uint32_t last_slot = pairing->lines->first_slot[line + 1] - 1;
    const int32_t so_far = (int32_t)(finder->labels[line].rank - search->base_rank);
    const int32_t wall = search->best.cost + search->pair_value + (first ? SLACK : 0);
    finder->labels[line].rank = expanded(search);
    uint32_t high = pairing->starts[line];
    for (int32_t way = so_far; high < last_slot && way < wall; high++) {
        if (first)
            consider_alone(search, high + 1, way + price[high]);
        consider(search, high + 1, way + saving(price[high]));
        way += price[high];
    }
    uint32_t low = pairing->starts[line];
    for (int32_t way = so_far; low > first_slot && way < wall; low--) {
        if (first)
            consider_alone(search, low - 1, way + price[low - 1]);
        consider(search, low - 1, way + saving(price[low - 1]));
        way += price[low - 1];
    }
    pairing->penalties.meter->ticks += 5 + 2 * (high - low);
}

// Looks along at most so many further lines, those that are cheapest to reach first.
static inline void extend_paths(Search *search, uint32_t expansions)
{
    while (expansions > 0 && !gm_frontier_is_empty(&search->finder->frontier)) {
        const uint32_t line = gm_frontier_take(&search->finder->frontier);
        const int64_t rank = search->finder->labels[line].rank;
        if (rank == expanded(search))
            continue;
        if (rank - search->base_rank >= search->best.cost + search->pair_value)
            return;
        if (--expansions == 0)
            search->extend_below = INT32_MIN;
        expand(search, line, false);
    }
}

// Twice the cost of the present starts, since a single is half a pair.
static int64_t double_cost(const GmPairing *pairing, int32_t pair_value)
{
    return 2 * gm_penalties_weight(&pairing->penalties) +
           (int64_t)pairing->single_count * pair_value;
}

// Pairs the lines of the path that ends at this slot.
static void follow(GmPathFinder *finder, uint32_t slot, int32_t pair_value)
{
    GmPairing *pairing = finder->pairing;
    const GmLines *lines = pairing->lines;
    const int64_t before = double_cost(pairing, pair_value);
    uint32_t old_starts[2 * GM_MAX_EXPANSIONS];
    uint32_t moved = 0;
    for (; slot != GM_NONE; slot = finder->labels[lines->line_at[slot]].slot) {
        old_starts[moved++] = pairing->starts[lines->line_at[slot]];
        old_starts[moved++] = pairing->starts[pairing->across[slot]];
        gm_pairing_move(pairing, slot);
        gm_pairing_move(pairing, lines->crossing[slot]);
    }
    if (moved > 2 && double_cost(pairing, pair_value) - before > 2 * TOLERANCE)
        while (moved > 0)
            gm_pairing_move(pairing, old_starts[--moved]);
}

void gm_paths_step(GmPathFinder *finder, uint32_t line, uint32_t expansions, int32_t pair_value)
{
    assert(expansions > 0 && expansions <= GM_MAX_EXPANSIONS);
    GmPairing *pairing = finder->pairing;
    const uint32_t partner = pairing->partner[line];
    if (partner == GM_PINNED)
        return;
    finder->base_rank -= 2 * RANK_RANGE;
    finder->labels[line] = (GmLabel){finder->base_rank, GM_NONE};
    gm_frontier_clear(&finder->frontier);
    Search search = {
        .finder = finder,
        .base_rank = finder->base_rank,
        .first_partner = partner,
        .next_noise = gm_random_below(finder->random, GM_NOISE_SIZE),
        .pair_value = pair_value,
        .extend_below = expansions > 1 ? MAX_PATH_COST : INT32_MIN,
        .best.slot = GM_NONE,
    };
    search.best.cost = next_noise(&search) + STAY_COST - (partner == GM_NONE ? 0 : pair_value);
    if (partner == GM_NONE)
        consider(&search, pairing->starts[line], 0);
    expand(&search, line, true);
    extend_paths(&search, expansions - 1);
    if (search.best.pair)
        follow(finder, search.best.slot, pair_value);
    else if (search.best.slot != GM_NONE)
        gm_pairing_move(pairing, search.best.slot);
}
