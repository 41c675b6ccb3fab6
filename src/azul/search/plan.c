#include "azul/search/plan.h"

#include "base/meter.h"

// Effort 0 is the opening, effort 1 adds the three tries, and each further effort adds a round.
enum { OPENING, FIRST_TRY, SECOND_TRY, LAST_TRY, FIRST_ROUND };

enum {
    MILLION = 1000000,
    TICKS_PER_SECOND = 90 * MILLION, // on one core of an AMD EPYC

    TINY_CELLS = 64,    // up to here the exact repair is quick at any density
    SMALL_CELLS = 1000, // and here a few tries nearly always end in a proof
    // The walk takes a shape whole if it is this small, or has few runs and so few closed cycles.
    WHOLE_CELLS = 10000,
    FEW_RUNS = 1500,
    FEW_RUNS_CELLS = 250000,
    // Beyond this, building a job's graph alone would take a good part of a second.
    MAX_SEARCH_CELLS = 4 * MILLION,
    TILE_SIDE = 56, // as large as a shape that the walk handles well

    // A shape's first round has three jobs, so that a short run gets to build on its results.
    // Rounds widen as shapes are finished and gains grow rare.
    FIRST_ROUND_JOBS = 3,
    ROUNDS_PER_EXTRA_JOB = 4,
    MAX_ROUND_JOBS = 12,
    // A walk that stays by the best order soon finds nothing more there, so most of them roam.
    ROUND_LAPS = 3,
};

// Budgets, in ticks. The caps keep a job to a few seconds.
enum {
    REPAIR_TICKS = 250 * MILLION,
    REPAIR_TICKS_PER_CELL = 1000, // twice what a blob of density 0.66 needs
    MAX_PEEL_TICKS = 20 * MILLION,
    TRY_WALK_TICKS_PER_CELL = 14500, // half a second for a block of 58 by 58
    TRY_PROVE_TICKS_PER_CELL = 1500, // enough for the easy cores
    ROUND_WALK_TICKS_PER_CELL = 40000,
    BRIEF_WALK_TICKS_PER_CELL = 2000,
    MAX_WALK_TICKS = 150 * MILLION,
    // A point of the bound takes several times the work of the one before, so this grows by round.
    FIRST_PROVE_TICKS = 70 * MILLION,
    PROVE_TICKS_PER_ROUND = 10 * MILLION,
    MAX_PROVE_TICKS = 250 * MILLION,
};

typedef enum { SMALL, MEDIUM, NEARLY_SOLID, LARGE, VAST } Kind;

static Kind kind_of(GmProfile profile)
{
    if (profile.cell_count <= WHOLE_CELLS)
        return profile.cell_count <= SMALL_CELLS ? SMALL : MEDIUM;
    if (profile.cell_count <= FEW_RUNS_CELLS && profile.run_count <= FEW_RUNS)
        return NEARLY_SOLID;
    return profile.cell_count <= MAX_SEARCH_CELLS ? LARGE : VAST;
}

// Fewer than two cells to a run is a density below 0.75. Cores are then small and far apart.
static bool suits_repair(GmProfile profile)
{
    return profile.cell_count < 2 * (uint64_t)profile.run_count || profile.cell_count <= TINY_CELLS;
}

uint32_t gm_plan_steps(uint32_t effort)
{
    return effort == 0 ? 1 : (uint32_t)gm_least((uint64_t)effort + LAST_TRY, UINT32_MAX);
}

uint32_t gm_plan_jobs(GmProfile profile, uint32_t step)
{
    static const uint32_t JOBS[][FIRST_ROUND] = {
        [SMALL] = {1, 1, 1, 3}, [MEDIUM] = {1, 1, 0, 0}, [NEARLY_SOLID] = {1, 1, 0, 0},
        [LARGE] = {1, 1, 1, 1}, [VAST] = {1, 0, 0, 0},
    };
    const Kind kind = kind_of(profile);
    if (step < FIRST_ROUND)
        return JOBS[kind][step];
    const uint32_t jobs = FIRST_ROUND_JOBS + (step - FIRST_ROUND) / ROUNDS_PER_EXTRA_JOB;
    return kind == VAST ? 0 : (uint32_t)gm_least(jobs, MAX_ROUND_JOBS);
}

static GmJob opening(GmProfile profile)
{
    const uint64_t cells = profile.cell_count;
    return (GmJob){
        .repair = suits_repair(profile) ? REPAIR_TICKS + REPAIR_TICKS_PER_CELL * cells : 0,
        // Moving pairs pays on large regular shapes; on small ones the walk does it better.
        .peel = gm_least(cells * (1 + cells / 200), MAX_PEEL_TICKS),
    };
}

// Most small shapes end in the first few milliseconds, and one in a thousand needs the last try.
static GmJob try_of(GmProfile profile, uint32_t step)
{
    const uint64_t cells = profile.cell_count;
    const uint64_t walk = cells * gm_least(6 * cells, TRY_WALK_TICKS_PER_CELL);
    if (step == FIRST_TRY)
        return (GmJob){.walk = walk, .prove = TRY_PROVE_TICKS_PER_CELL * cells};
    if (step == SECOND_TRY)
        return (GmJob){.walk = 3 * walk, .prove = 10 * MILLION};
    return (GmJob){.walk = 20 * MILLION, .prove = 50 * MILLION};
}

// Every third job of a round is the prover's. It walks a little first, to meet the likely cycles.
static GmJob round_of(GmProfile profile, uint32_t round, uint32_t index)
{
    static const GmStart STARTS[] = {GM_START_SAVED, GM_START_PRUNED, GM_START_PRUNED, GM_START_NEW,
                                     GM_START_PRUNED};
    const uint64_t cells = profile.cell_count;
    if (index % 3 != 0) {
        const bool stays = index % 3 == 2 && round % 3 == 0;
        return (GmJob){
            .walk = gm_least(ROUND_WALK_TICKS_PER_CELL * cells, MAX_WALK_TICKS),
            .laps = stays ? 0 : ROUND_LAPS,
        };
    }
    return (GmJob){
        .walk = BRIEF_WALK_TICKS_PER_CELL * cells,
        .prove =
            gm_least(FIRST_PROVE_TICKS + PROVE_TICKS_PER_ROUND * (uint64_t)round, MAX_PROVE_TICKS),
        .start = STARTS[(round + index) % (sizeof STARTS / sizeof *STARTS)],
    };
}

GmJob gm_plan_job(GmProfile profile, uint32_t step, uint32_t index)
{
    const Kind kind = kind_of(profile);
    if (step == OPENING || kind == VAST)
        return opening(profile);
    if (kind == LARGE)
        return (GmJob){.pieces = gm_least(BRIEF_WALK_TICKS_PER_CELL * (uint64_t)profile.cell_count,
                                          MAX_WALK_TICKS),
                       .tile_side = TILE_SIDE};
    if (kind == NEARLY_SOLID)
        return (GmJob){.walk = MAX_WALK_TICKS};
    return step < FIRST_ROUND ? try_of(profile, step)
                              : round_of(profile, step - FIRST_ROUND, index);
}

GmJobSize gm_plan_size(GmProfile profile, GmJob job)
{
    // Rough figures, with the bytes on the high side. A repair seldom needs much of what it is
    // allowed.
    const size_t cells = profile.cell_count;
    const uint64_t ticks = (job.repair > 0 ? 400 : 30) * (uint64_t)cells + job.peel + job.pieces +
                           job.walk + job.prove;
    size_t bytes = 100 * cells + (size_t)gm_least(8 * MILLION, 2000 * cells);
    if (job.repair > 0)
        bytes += 80 * cells + (size_t)gm_least(100 * MILLION, 5000 * cells);
    if (job.pieces > 0)
        bytes += 20 * cells + 30 * MILLION;
    if (job.walk > 0)
        bytes += 300 * cells;
    if (job.prove > 0)
        bytes += 3000 * cells + job.prove / 4;
    return (GmJobSize){(double)ticks / TICKS_PER_SECOND, bytes};
}

double gm_plan_expected_seconds(GmProfile profile)
{
    const Kind kind = kind_of(profile);
    const uint32_t steps = suits_repair(profile) ? FIRST_TRY
                           : kind == SMALL       ? SECOND_TRY
                                                 : FIRST_ROUND;
    double seconds = 0;
    for (uint32_t step = 0; step < steps; step++)
        if (gm_plan_jobs(profile, step) > 0)
            seconds += gm_plan_size(profile, gm_plan_job(profile, step, 0)).seconds;
    return seconds;
}
