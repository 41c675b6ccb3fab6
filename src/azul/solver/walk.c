#include "azul/solver/walk.h"

#include "azul/solver/peel.h"
#include "azul/solver/penalties.h"
#include "azul/solver/tune.h"

#include <math.h>
#include <string.h>

enum { PAIR_VALUE = 100, NOISE_SIZE = 1024 };

typedef struct {
    GmTask *task;
    const GmRuns *runs;
    GmPenalties penalties;
    GmCycleFinder finder;
    GmRandom random;
    uint32_t *seeds;
    uint32_t *partner;      // by run: the run that shares its seed, or GM_NONE
    uint32_t *singles;      // the runs without a partner
    uint32_t *single_index; // by run
    uint32_t single_count;
    GmSides *arrows;
    GmSides *tangled;
    GmSides *untrodden;
    int32_t noise[NOISE_SIZE];
    uint32_t noise_index;
    int64_t best;
    uint64_t moved;
} Walker;

typedef struct {
    int32_t cost;
    uint32_t slot;
    bool pair;
    uint32_t swap;
} Move;

static void add_single(Walker *walker, uint32_t run)
{
    walker->partner[run] = GM_NONE;
    walker->single_index[run] = walker->single_count;
    walker->singles[walker->single_count++] = run;
}

static void drop_single(Walker *walker, uint32_t run, uint32_t partner)
{
    const uint32_t last = walker->singles[--walker->single_count];
    walker->singles[walker->single_index[run]] = last;
    walker->single_index[last] = walker->single_index[run];
    walker->partner[run] = partner;
}

static void move_seed(Walker *walker, uint32_t slot)
{
    const GmRuns *runs = walker->runs;
    const uint32_t run = runs->run_at[slot];
    if (walker->seeds[run] == slot)
        return;
    if (walker->partner[run] != GM_NONE) {
        add_single(walker, walker->partner[run]);
        add_single(walker, run);
    }
    gm_penalties_move(&walker->penalties, slot);
    const uint32_t other = gm_runs_across(runs, slot);
    if (walker->seeds[other] == runs->crossing[slot]) {
        drop_single(walker, run, other);
        drop_single(walker, other, run);
    }
}

static inline int32_t saving(int32_t price)
{
    return price < 0 ? price : 0;
}

static inline int32_t pairing_price(const Walker *walker, uint32_t seed, uint32_t slot)
{
    const int32_t *price = walker->penalties.price;
    if (seed == slot)
        return 0;
    const uint32_t first = seed < slot ? seed : slot + 1;
    const uint32_t end = seed < slot ? slot - 1 : seed;
    int32_t sum = saving(price[seed < slot ? slot - 1 : slot]);
    for (uint32_t link = first; link < end; link++)
        sum += price[link];
    return sum;
}

static inline int32_t next_noise(Walker *walker)
{
    return walker->noise[walker->noise_index++ % NOISE_SIZE];
}

// The slot of `run` at which `other` crosses it, or GM_NONE.
static inline uint32_t meeting_slot(const Walker *walker, uint32_t run, uint32_t other)
{
    const GmRuns *runs = walker->runs;
    const GmCell *cells = walker->task->graph.cells;
    const GmCell start = cells[runs->cell_at[runs->first_slot[run]]];
    const GmCell across = cells[runs->cell_at[runs->first_slot[other]]];
    const uint32_t offset =
        run < runs->row_count ? across.column - start.column : across.row - start.row;
    const uint32_t slot = runs->first_slot[run] + offset;
    return offset < gm_runs_length(runs, run) && gm_runs_across(runs, slot) == other ? slot
                                                                                     : GM_NONE;
}

static inline void consider(Walker *walker, uint32_t run, uint32_t slot, int32_t before,
                            int32_t last, Move *best)
{
    const GmRuns *runs = walker->runs;
    const int32_t noise = next_noise(walker);
    const uint32_t partner = walker->partner[run];
    if (partner != GM_NONE)
        before += PAIR_VALUE;
    if (before + last + noise + TUNE(LONE, 0) < best->cost)
        *best = (Move){before + last + noise + TUNE(LONE, 0), slot, false, GM_NONE};
    const uint32_t other = gm_runs_across(runs, slot);
    const uint32_t rival = walker->partner[other];
    int32_t cost = before + saving(last) + next_noise(walker) - (rival == GM_NONE ? PAIR_VALUE : 0);
    uint32_t swap = GM_NONE;
    if (TUNE(SWAP, 1) && partner != GM_NONE && rival != GM_NONE) {
        swap = meeting_slot(walker, rival, partner);
        if (swap != GM_NONE)
            cost -= PAIR_VALUE;
    }
    if (cost >= best->cost + TUNE(SLACK, 0))
        return;
    cost += pairing_price(walker, walker->seeds[other], runs->crossing[slot]);
    if (swap != GM_NONE && cost < best->cost + TUNE(SLACK, 0))
        cost += pairing_price(walker, walker->seeds[rival], swap) +
                pairing_price(walker, walker->seeds[partner], runs->crossing[swap]);
    if (cost < best->cost)
        *best = (Move){cost, slot, true, swap};
}

static void step(Walker *walker, uint32_t run)
{
    const GmRuns *runs = walker->runs;
    const int32_t *price = walker->penalties.price;
    const uint32_t seed = walker->seeds[run];
    Move best = {next_noise(walker) + TUNE(STAY, 0), GM_NONE, false, GM_NONE};
    if (walker->partner[run] == GM_NONE) {
        const uint32_t other = gm_runs_across(runs, seed);
        const int32_t cost = next_noise(walker) -
                             (walker->partner[other] == GM_NONE ? PAIR_VALUE : 0) +
                             pairing_price(walker, walker->seeds[other], runs->crossing[seed]);
        if (cost < best.cost)
            best = (Move){cost, seed, true, GM_NONE};
    }
    int32_t sum = 0;
    uint32_t high = seed + 1;
    for (; high < runs->first_slot[run + 1] && sum < TUNE(CUT, 100); high++) {
        consider(walker, run, high, sum, price[high - 1], &best);
        sum += price[high - 1];
    }
    sum = 0;
    uint32_t low = seed;
    for (; low > runs->first_slot[run] && sum < TUNE(CUT, 100); low--) {
        consider(walker, run, low - 1, sum, price[low - 1], &best);
        sum += price[low - 1];
    }
    gm_meter_tick(&walker->task->meter, 4 + 2 * (high - low));
    if (best.slot == GM_NONE)
        return;
    walker->moved++;
    move_seed(walker, best.slot);
    if (best.pair)
        move_seed(walker, runs->crossing[best.slot]);
    if (best.swap != GM_NONE) {
        move_seed(walker, best.swap);
        move_seed(walker, runs->crossing[best.swap]);
    }
}

static uint32_t pick_run(Walker *walker)
{
    const GmPenalties *penalties = &walker->penalties;
    const uint64_t bits = gm_random_next(&walker->random);
    const uint32_t lot = (uint32_t)((bits & 0xffff) * 100 >> 16);
    walker->noise_index = (uint32_t)(bits >> 16);
    if (lot < (uint32_t)TUNE(PV, 20) && penalties->closed.count > 0) {
        const GmPenalty *cycle =
            &penalties
                 ->cycles[penalties->closed.items[(bits >> 32) * penalties->closed.count >> 32]];
        const uint32_t turn =
            cycle->first_turn +
            gm_random_below(&walker->random, cycle[1].first_turn - cycle->first_turn);
        return walker->runs->run_at[penalties->turns.items[turn] / 2];
    }
    if (lot < (uint32_t)(100 - TUNE(PR, 10)) && walker->single_count > 0)
        return walker->singles[(bits >> 32) * walker->single_count >> 32];
    return (uint32_t)((bits >> 32) * walker->runs->count >> 32);
}

static int64_t hoped_score(const Walker *walker)
{
    return walker->runs->ceiling - (walker->runs->count + walker->single_count) / 2;
}

static void inspect(Walker *walker, uint32_t reach)
{
    GmTask *task = walker->task;
    gm_arrows_from_seeds(&task->graph, walker->runs, walker->seeds, walker->arrows, &task->meter);
    if (!gm_cycles_tangle(&walker->finder, walker->arrows, walker->tangled)) {
        if (hoped_score(walker) > walker->best) {
            walker->best = hoped_score(walker);
            gm_task_offer_arrows(task, walker->arrows);
        }
        return;
    }
    memcpy(walker->untrodden, walker->tangled, task->graph.cell_count);
    for (uint32_t cell = 0; cell < task->graph.cell_count; cell++) {
        if (!walker->untrodden[cell])
            continue;
        const uint32_t start =
            gm_cycles_trail(&walker->finder, walker->arrows, walker->untrodden, cell);
        if (start != GM_NONE &&
            gm_cycles_through(&walker->finder, walker->arrows, walker->tangled, start, reach))
            gm_penalties_learn(&walker->penalties, &walker->finder);
    }
}

static void wander(Walker *walker, uint64_t deadline)
{
    GmTask *task = walker->task;
    GmPenalties *penalties = &walker->penalties;
    const uint32_t period = TUNE(UPD, 0) ? TUNE(UPD, 0) : 1 + walker->runs->count / TUNE(UPDR, 30);
    uint64_t rounds = 0, next_inspection = 0, viol = 0, sing = 0, insp = 0;
    while (gm_task_open(task) && task->meter.ticks < deadline) {
        for (uint32_t i = 0; i < period && gm_task_open(task); i++) {
            step(walker, pick_run(walker));
            if (penalties->closed.count == 0 && hoped_score(walker) > walker->best)
                inspect(walker, 1U << 29), insp++;
        }
        gm_penalties_raise(penalties, TUNE(INC, 3));
        if (++rounds % (uint64_t)TUNE(DEC, 30) == 0)
            gm_penalties_fade(penalties, TUNE(FADE, 3));
        viol += penalties->closed.count;
        sing += (uint64_t)(task->bound - hoped_score(walker));
        if (task->meter.ticks > next_inspection) {
            inspect(walker, (uint32_t)TUNE(REACH, 100000));
            next_inspection = task->meter.ticks + (uint64_t)TUNE(CHK, 60) * task->graph.cell_count;
        }
    }
    if (TUNE(V, 0) && rounds)
        printf(
            "  steps %luk moved %luk viol %.1f excess %.1f cycles %u heavy %u insp %lu best %ld\n",
            rounds * period / 1000, walker->moved / 1000, (double)viol / (double)rounds,
            (double)sing / (double)rounds, penalties->count, penalties->heavy.count, insp,
            task->bound - walker->best);
}

void gm_walk(GmTask *task, uint32_t *seeds, uint64_t ticks)
{
    const GmRuns *runs = &task->runs;
    GmArena arena = {0};
    Walker walker = {
        .task = task,
        .runs = runs,
        .random = {gm_random_next(&task->random)},
        .seeds = seeds,
        .partner = gm_arena_array(&arena, runs->count, sizeof(uint32_t)),
        .singles = gm_arena_array(&arena, runs->count, sizeof(uint32_t)),
        .single_index = gm_arena_array(&arena, runs->count, sizeof(uint32_t)),
        .arrows = gm_arena_array(&arena, task->graph.cell_count, sizeof(GmSides)),
        .untrodden = gm_arena_array(&arena, task->graph.cell_count, sizeof(GmSides)),
        .tangled = gm_arena_array(&arena, task->graph.cell_count, sizeof(GmSides)),
    };
    if (gm_cycles_init(&walker.finder, &task->graph, &arena, &task->meter) &&
        gm_penalties_init(&walker.penalties, &task->graph, runs, seeds, &arena, &task->meter)) {
        for (unsigned i = 0; i < NOISE_SIZE; i++)
            walker.noise[i] =
                (int32_t)lround(TUNE(T, 8) * log(-log(gm_random_unit(&walker.random) + 1e-18)));
        for (uint32_t run = 0; run < runs->count; run++) {
            walker.partner[run] = gm_runs_across(runs, seeds[run]);
            if (seeds[walker.partner[run]] != runs->crossing[seeds[run]])
                add_single(&walker, run);
        }
        wander(&walker, task->meter.ticks + ticks);
        if (gm_task_open(task)) {
            gm_peel(runs, seeds, &task->meter);
            if (gm_meter_ok(&task->meter))
                gm_task_offer_seeds(task, seeds);
        }
    }
    gm_penalties_free(&walker.penalties);
    gm_arena_free(&arena);
}
