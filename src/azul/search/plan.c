#include "azul/search/plan.h"

#include "base/meter.h"

#include <math.h>

enum { THOUSAND = 1000, MILLION = 1000000 };

// Round 0 is the opening and some steps of repair. Round 1 is three cycles of steps, and each
// further round is one cycle. Only a large shape has jobs in most of those steps.
enum {
    OPENING_STEPS = 6,
    CYCLE_STEPS = 8,
    HALF_CYCLE = CYCLE_STEPS / 2,
    FIRST_ROUND_CYCLES = 3,
    FIRST_ROUND_STEPS = FIRST_ROUND_CYCLES * CYCLE_STEPS,
};

enum {
    // Ticks in a microsecond, on one core of an AMD EPYC.
    WALK_RATE = 105,
    PROVE_RATE = 65,

    JOB_TICKS = 40 * MILLION, // short enough for a time limit of one second

    TINY_CELLS = 64,    // up to here the exact repair is quick at any density
    SMALL_CELLS = 1000, // and here a few tries nearly always end in a proof
    // The walk takes a shape whole if it is this small, or has few lines and so few closed cycles.
    WHOLE_CELLS = 10000,
    FEW_LINES = 1500,
    MAX_WALK_CELLS = 250000, // which take some 160 MB
    // Beyond this, building a job's graph alone would take a good part of a second.
    MAX_SEARCH_CELLS = 4 * MILLION,

    // Cells to ten lines: 22 is a density of 0.77, and 32 one of 0.84. The repair solves a sparse
    // shape, and does most of the work on a loose one.
    SPARSE_CELLS = 22,
    LOOSE_CELLS = 32,
    REPAIR_CELLS = 200, // from here on a few lines fill a window of the repair
    // From here on, a density of 0.93, one long walk gains more than many on tiles.
    LONG_LINE_CELLS = 70,
    WHOLE_WALK_TICKS = 8 * JOB_TICKS, // three seconds

    MAX_PEEL_TICKS = 20 * MILLION,
    SETUP_TICKS_PER_CELL = 20,
    OPENING_TICKS_PER_CELL = 10,
    USUAL_REPAIR_TICKS_PER_CELL = 60,

    // Most defects take a few thousand ticks. The others get more from step to step.
    FIRST_DEFECT_TICKS = 200 * THOUSAND,
    REPAIR_TICKS_PER_CELL = 200, // a job on a huge shape must be worth setting up
    MIN_REPAIR_CELLS = 8000,     // fewer to a job, and too many windows meet its border
    FIRST_ROUND_REPAIRS = 3,

    TILE_SIDE = 60, // as large as a shape that the walk and the prover handle well
    TILE_JOB_TICKS = 13 * MILLION,
    TILE_WALK_TICKS = 6 * MILLION,
    FULL_WALK_TILES = 8,
    FIRST_CORE_TICKS = 150 * THOUSAND,
    FIRST_ROUND_HANDS = 6,
    MAX_HANDS = 32,

    SMALL_TRIES = 8,
    NEAR_PROOF_TRIES = 12, // where the gap is a single point
    // A small shape's first try. The joint formula gets most, since one that is cut short is work
    // lost, and its model finds the order where the walk has not.
    SMALL_PACK_TICKS_PER_CELL = 400,
    SMALL_JOINT_TICKS_PER_CELL = 8000,
    SINGLE_TRIES = 4, // each four times as long as the one before
    // A dense shape of so many cells takes about a millisecond, and the time grows with their fifth
    // power.
    MILLISECOND_CELLS = 320,

    // From here on, which is a density of 0.91 at 58 by 58, two sets go further than one.
    TWO_SIDED_CELLS = 46,

    // Jobs on a whole shape are measured in nanoseconds for each cell, so that those of one step
    // are alike in length. On a block of 58 by 58 cells, 10,000 of them are 0.03 s.
    FIRST_WALK_TIME = 20 * THOUSAND,
    FIRST_PACK_TIME = 10 * THOUSAND,
    WALK_TIME_PER_POINT = 4500, // a walk of effort 1 is as long as the gap is wide,
    MIN_POINTS = 3,             // within these limits
    MAX_POINTS = 8,
    PACK_TIME = 35 * THOUSAND,
    HEAT_TIME = 8 * THOUSAND, // for the walk that tells which lines a set should have

    // A point of the bound takes several times the work of the one before, and a try that is cut
    // short is lost. So later rounds are narrow at first, and their jobs grow by half from step to
    // step. After that a round is one step, twice as wide as the last.
    FIRST_STEP_TIME = 115 * THOUSAND,
    MAX_JOB_SECONDS = 5,
    NARROW_ROUNDS = 3,
    NARROW_STEPS = 2,
    FIRST_WIDE_JOBS = 8,
    MAX_WIDE_JOBS = 64,
};

typedef enum { SMALL, MEDIUM, NEARLY_SOLID, LARGE, VAST } Kind;

// A step's jobs, and the one that was asked for.
typedef struct {
    uint32_t count;
    GmAssignedJob job;
} Step;

static Kind kind_of(GmProfile profile)
{
    if (profile.cell_count <= WHOLE_CELLS)
        return profile.cell_count <= SMALL_CELLS ? SMALL : MEDIUM;
    if (profile.cell_count <= MAX_WALK_CELLS && profile.line_count <= FEW_LINES)
        return NEARLY_SOLID;
    return profile.cell_count <= MAX_SEARCH_CELLS ? LARGE : VAST;
}

static bool has_cells_below(GmProfile profile, uint64_t cells_to_ten_lines)
{
    return 10 * (uint64_t)profile.cell_count < cells_to_ten_lines * profile.line_count;
}

static bool is_sparse(GmProfile profile)
{
    return has_cells_below(profile, SPARSE_CELLS) || profile.cell_count <= TINY_CELLS;
}

static uint64_t between(uint64_t low, uint64_t value, uint64_t high)
{
    return value < low || high < low ? low : gm_least(value, high);
}

static uint64_t points_of(GmProfile profile)
{
    return between(MIN_POINTS, profile.gap, MAX_POINTS);
}

static Step on_whole(uint32_t count, GmJob job)
{
    return (Step){count, {.whole = job}};
}

static Step on_tiles(GmTileJob job)
{
    return (Step){job.hands, {.tiles = job}};
}

static Step opening(GmProfile profile)
{
    const uint64_t cells = profile.cell_count;
    const bool vast = kind_of(profile) == VAST;
    if (is_sparse(profile))
        return on_whole(
            1, (GmJob){.peel = 1,
                       .repair = vast ? 10 * REPAIR_TICKS_PER_CELL * cells : JOB_TICKS * 3 / 4,
                       .defect_ticks = FIRST_DEFECT_TICKS * (vast ? 10 : 1)});
    // Moving pairs pays on large regular shapes; on small ones the walk does it better.
    return on_whole(1, (GmJob){.peel = gm_least(cells * (1 + cells / 200), MAX_PEEL_TICKS)});
}

// Where few defects are left, one job takes the whole shape, and has no border to stop it.
static Step repair(GmProfile profile, uint64_t defect_ticks, uint32_t most_hands)
{
    const uint64_t cells = profile.cell_count;
    const uint64_t ticks = between(JOB_TICKS, REPAIR_TICKS_PER_CELL * cells, UINT64_MAX);
    const uint64_t expected = profile.gap * (defect_ticks / 4);
    const uint32_t hands =
        (uint32_t)between(1, expected / ticks, gm_least(most_hands, cells / MIN_REPAIR_CELLS));
    return on_tiles((GmTileJob){
        .method = GM_REPAIR_TILES,
        .side = (uint32_t)sqrt((double)cells / hands),
        .hands = hands,
        .ticks = ticks,
        .try_ticks = between(gm_least(JOB_TICKS / (profile.gap + 1), 8 * defect_ticks),
                             defect_ticks, JOB_TICKS),
    });
}

// A job on a huge shape must be worth setting up. Effort 1 then has fewer jobs.
static Step tile_step(GmProfile profile, GmTileJob job, bool first_round)
{
    const uint64_t cells = profile.cell_count;
    job.side = TILE_SIDE;
    job.ticks = between(job.ticks, 2 * SETUP_TICKS_PER_CELL * cells, UINT64_MAX);
    const uint64_t affordable = FIRST_ROUND_HANDS * TILE_JOB_TICKS * 3 / 2 / job.ticks;
    const uint64_t most = first_round ? gm_least(affordable, FIRST_ROUND_HANDS) : MAX_HANDS;
    job.hands = (uint32_t)between(1, cells / TILE_SIDE / TILE_SIDE / 2, most);
    return on_tiles(job);
}

// A tile's first walks gain most, so where there are many tiles they are short.
static GmTileJob tile_walk(uint64_t tiles, uint64_t age)
{
    const uint64_t share = FULL_WALK_TILES * (uint64_t)TILE_WALK_TICKS * age / tiles;
    return (GmTileJob){GM_WALK_TILES, .ticks = TILE_JOB_TICKS,
                       .try_ticks = between(TILE_WALK_TICKS / 6, share, TILE_WALK_TICKS)};
}

static GmTileJob tile_proof(uint64_t age, bool first_round)
{
    const uint64_t core = gm_least(FIRST_CORE_TICKS * age * age, JOB_TICKS);
    const uint64_t most = first_round ? JOB_TICKS / 2 : 4 * JOB_TICKS;
    return (GmTileJob){GM_PROVE_TILES, .ticks = between(TILE_JOB_TICKS, 4 * core, most),
                       .try_ticks = core};
}

// Each half of a cycle is mostly walks, and ends with the prover. On a loose shape it begins with
// the repair, which at first finds cores more cheaply than the prover does.
static GmTileMethod method_at(GmProfile profile, uint32_t cycle, uint32_t place)
{
    const bool is_loose = has_cells_below(profile, LOOSE_CELLS);
    if (is_loose && place % HALF_CYCLE == 0)
        return GM_REPAIR_TILES;
    const bool is_early = is_loose && cycle < FIRST_ROUND_CYCLES - 1;
    return (place + 1) % (is_early ? CYCLE_STEPS : HALF_CYCLE) == 0 ? GM_PROVE_TILES
                                                                    : GM_WALK_TILES;
}

static Step large_step(GmProfile profile, uint32_t cycle, uint32_t place)
{
    const GmTileMethod method = method_at(profile, cycle, place);
    const bool first_round = cycle < FIRST_ROUND_CYCLES;
    const uint64_t tiles = profile.cell_count / TILE_SIDE / TILE_SIDE;
    // Tries grow with the square of the half cycles.
    const uint64_t age = gm_least(2 * (uint64_t)cycle + place / HALF_CYCLE + 1, THOUSAND);
    if (method == GM_REPAIR_TILES)
        return repair(profile, FIRST_DEFECT_TICKS * age * age,
                      first_round ? FIRST_ROUND_REPAIRS : MAX_HANDS);
    // Most tiles have nothing to give, but the repair goes straight to the few defects. Its windows
    // are too small for long lines.
    if (first_round && profile.gap < tiles)
        return place % HALF_CYCLE == 0 && has_cells_below(profile, REPAIR_CELLS)
                   ? repair(profile, FIRST_DEFECT_TICKS * age * age, FIRST_ROUND_REPAIRS)
                   : (Step){0};
    // Only a walk on the whole shape can turn its flow outward; tiles then mend the details.
    if (place == 0 && profile.cell_count <= MAX_WALK_CELLS) {
        if (cycle == 0)
            return on_whole(1, (GmJob){.walk = JOB_TICKS});
        if (!first_round && !has_cells_below(profile, LONG_LINE_CELLS))
            return on_whole(1, (GmJob){.walk = WHOLE_WALK_TICKS});
    }
    if (method == GM_PROVE_TILES)
        return tile_step(profile, tile_proof(age, first_round), first_round);
    // By now walks gain too slowly for effort 1, but for one after each repair.
    const bool follows_repair =
        place > 0 && method_at(profile, cycle, place - 1) == GM_REPAIR_TILES;
    if (cycle == FIRST_ROUND_CYCLES - 1 && !follows_repair)
        return (Step){0};
    return tile_step(profile, tile_walk(tiles, age), first_round);
}

static uint32_t sets_for(GmProfile profile)
{
    return has_cells_below(profile, TWO_SIDED_CELLS) ? 1 : 2;
}

// Most small shapes end in the first few milliseconds, and one in a thousand needs the last tries.
static Step small_try(GmProfile profile, uint32_t try)
{
    const uint64_t cells = profile.cell_count;
    const uint64_t grown = cells << 2 * gm_least(try, SINGLE_TRIES);
    const GmJob job = {
        .walk = gm_least(grown * cells * 3 / 5, JOB_TICKS / 4),
        .pack = gm_least(grown * SMALL_PACK_TICKS_PER_CELL, JOB_TICKS / 8),
        .joint = gm_least(grown * SMALL_JOINT_TICKS_PER_CELL, JOB_TICKS * 5 / 8),
        .ledger = GM_NEW_LEDGER,
        .sets = 2,
    };
    // Luck counts for much in the end, so the last tries are several jobs each.
    const uint32_t tries = profile.gap == 1 ? NEAR_PROOF_TRIES : SMALL_TRIES;
    return on_whole(try < SINGLE_TRIES ? 1 : try < tries ? 3 : 0, job);
}

// The ticks of a method with this rate, in so many nanoseconds for each cell.
static uint64_t ticks_in(GmProfile profile, uint64_t time, uint64_t rate)
{
    return gm_least(profile.cell_count * time / THOUSAND, MAX_JOB_SECONDS * MILLION) * rate;
}

static GmJob walk_job(GmProfile profile, uint64_t time, GmOutset outset)
{
    return (GmJob){.walk = ticks_in(profile, time, WALK_RATE), .outset = outset};
}

static GmJob pack_job(GmProfile profile, uint64_t time, GmLedgerChoice ledger, uint32_t sets)
{
    const uint64_t heat = ledger != GM_BEST_LEDGER && sets == 1 ? HEAT_TIME : 0;
    return (GmJob){.walk = ticks_in(profile, heat, WALK_RATE),
                   .pack = ticks_in(profile, time - heat, PROVE_RATE),
                   .ledger = ledger,
                   .sets = sets};
}

// The first try tells how wide the gap is, and so how much a walk may gain. After it the walk and
// the prover go side by side, which keeps the chain of steps short.
static Step medium_try(GmProfile profile, uint32_t try, uint32_t index)
{
    const uint32_t sets = sets_for(profile);
    if (try == 0) {
        GmJob job = pack_job(profile, FIRST_PACK_TIME, GM_BEST_LEDGER, sets);
        job.walk = ticks_in(profile, FIRST_WALK_TIME, WALK_RATE);
        job.ledger = is_sparse(profile) ? GM_BEST_LEDGER : GM_NEW_LEDGER;
        return on_whole(1, job);
    }
    if (try > 2)
        return (Step){0};
    if (index == 0)
        return on_whole(2, pack_job(profile, PACK_TIME, GM_BEST_LEDGER, sets));
    return on_whole(2,
                    walk_job(profile, WALK_TIME_PER_POINT * points_of(profile), GM_STAY_BY_BEST));
}

typedef enum { PACK_BEST, PACK_SECOND, PACK_NEW, PACK_OTHER_KIND, JOINT, ROAM, ROAM_ANEW } Role;

typedef struct {
    uint32_t count;
    Role roles[16];
} Cast;

// Orders settle first, and a joint formula needs ledgers. So walks give way to proofs.
static const Cast NARROW_CASTS[NARROW_ROUNDS * NARROW_STEPS] = {
    {4, {PACK_BEST, PACK_NEW, ROAM_ANEW, ROAM}},
    {4, {PACK_BEST, JOINT, ROAM_ANEW, ROAM}},
    {5, {PACK_BEST, PACK_NEW, JOINT, ROAM_ANEW, ROAM}},
    {5, {PACK_BEST, PACK_SECOND, JOINT, ROAM_ANEW, ROAM}},
    {5, {PACK_BEST, PACK_NEW, JOINT, ROAM_ANEW, ROAM}},
    {4, {PACK_BEST, PACK_SECOND, JOINT, ROAM_ANEW}},
};

// Wide steps take as much of this as they have room for, over and over.
static const Cast WIDE_CAST = {
    16,
    {PACK_BEST, JOINT, ROAM_ANEW, PACK_NEW, PACK_SECOND, JOINT, ROAM, PACK_BEST, PACK_OTHER_KIND,
     ROAM_ANEW, PACK_BEST, JOINT, PACK_SECOND, PACK_NEW, ROAM_ANEW, PACK_BEST},
};

static GmJob job_in_role(GmProfile profile, Role role, uint64_t time)
{
    const uint32_t sets = sets_for(profile);
    switch (role) {
    case PACK_BEST:
        return pack_job(profile, time, GM_BEST_LEDGER, sets);
    case PACK_SECOND:
        return pack_job(profile, time, GM_SECOND_LEDGER, sets);
    case PACK_NEW:
        return pack_job(profile, time, GM_NEW_LEDGER, sets);
    case PACK_OTHER_KIND:
        return pack_job(profile, time, GM_NEW_LEDGER, 3 - sets);
    case JOINT:
        return (GmJob){.joint = ticks_in(profile, time, PROVE_RATE)};
    default:
        // A walk that stays by the best order soon finds nothing more there.
        return walk_job(profile, time, role == ROAM ? GM_ROAM_FROM_BEST : GM_ROAM_FROM_SCRATCH);
    }
}

// Of a round that is one step.
static uint32_t wide_jobs(uint32_t round)
{
    uint32_t jobs = FIRST_WIDE_JOBS / 2;
    for (uint32_t i = NARROW_ROUNDS; i <= round && jobs < MAX_WIDE_JOBS; i++)
        jobs *= 2;
    return jobs;
}

static Step round_step(GmProfile profile, uint32_t round, uint32_t step, uint32_t index)
{
    const bool is_narrow = round < NARROW_ROUNDS;
    if (kind_of(profile) == NEARLY_SOLID)
        return on_whole(step == 0 ? wide_jobs(round) : 0, (GmJob){.walk = 4 * JOB_TICKS});
    if (step >= (is_narrow ? NARROW_STEPS : 1))
        return (Step){0};
    const uint32_t age = is_narrow ? round * NARROW_STEPS + step : round + NARROW_ROUNDS;
    uint64_t time = FIRST_STEP_TIME;
    for (uint32_t i = 0; i < age && time < UINT32_MAX; i++)
        time += time / 2;
    const Cast *cast = is_narrow ? &NARROW_CASTS[age] : &WIDE_CAST;
    return on_whole(is_narrow ? cast->count : wide_jobs(round),
                    job_in_role(profile, cast->roles[index % cast->count], time));
}

static Step usual_step(GmProfile profile, uint32_t step, uint32_t index)
{
    const Kind kind = kind_of(profile);
    if (step == 0)
        return opening(profile);
    if (kind == VAST || (step < OPENING_STEPS && !is_sparse(profile)))
        return (Step){0};
    if (step < OPENING_STEPS)
        return repair(profile, (uint64_t)FIRST_DEFECT_TICKS << 3 * (step - 1) / 2, MAX_HANDS);
    step -= OPENING_STEPS;
    if (kind == LARGE)
        return large_step(profile, step / CYCLE_STEPS, step % CYCLE_STEPS);
    if (step < FIRST_ROUND_STEPS && kind == NEARLY_SOLID)
        return on_whole(step < 4, (GmJob){.walk = JOB_TICKS});
    if (step < FIRST_ROUND_STEPS)
        return kind == SMALL ? small_try(profile, step) : medium_try(profile, step, index);
    return round_step(profile, step / CYCLE_STEPS - FIRST_ROUND_CYCLES, step % CYCLE_STEPS, index);
}

// Jobs on tiles add to a proof. A search has none if its opening was left out or its bound refuted.
static Step step_of(GmProfile profile, uint32_t step, uint32_t index)
{
    Step usual = usual_step(profile, step, index);
    usual.job.tiles.hand = index;
    return usual.job.tiles.method != GM_NO_TILES && !profile.has_proof ? opening(profile) : usual;
}

uint32_t gm_plan_steps(uint32_t effort)
{
    const uint64_t cycles = effort == 0 ? 0 : (uint64_t)effort - 1 + FIRST_ROUND_CYCLES;
    return (uint32_t)gm_least(OPENING_STEPS + cycles * CYCLE_STEPS, UINT32_MAX);
}

uint32_t gm_plan_jobs(GmProfile profile, uint32_t step)
{
    return step_of(profile, step, 0).count;
}

GmAssignedJob gm_plan_job(GmProfile profile, uint32_t step, uint32_t index)
{
    return step_of(profile, step, index).job;
}

static double seconds_of(uint64_t walking, uint64_t proving)
{
    return ((double)walking / WALK_RATE + (double)proving / PROVE_RATE) / MILLION;
}

// A repair, the peel and a small shape's try seldom need all that they are allowed.
static double seconds_on_whole(GmProfile profile, GmJob job)
{
    const uint64_t cells = profile.cell_count;
    if (job.peel > 0)
        return seconds_of(OPENING_TICKS_PER_CELL * cells,
                          gm_least(job.repair, USUAL_REPAIR_TICKS_PER_CELL * cells));
    const double allowed = seconds_of(job.walk, job.pack + job.joint);
    const bool is_small_try = job.pack > 0 && job.joint > 0;
    return is_small_try ? fmin(allowed, pow((double)cells / MILLISECOND_CELLS, 5) / THOUSAND)
                        : allowed;
}

static double seconds_on_tiles(GmProfile profile, GmTileJob job)
{
    if (job.method == GM_WALK_TILES)
        return seconds_of(job.ticks, 0);
    const uint64_t wanted = profile.gap * (job.try_ticks / 4) / job.hands;
    return seconds_of(0, job.method == GM_REPAIR_TILES ? gm_least(job.ticks, wanted) : job.ticks);
}

// On the high side.
static size_t bytes_of(size_t cells, GmAssignedJob job)
{
    const GmJob whole = job.whole;
    size_t bytes = 120 * cells + (size_t)gm_least(8 * MILLION, 2000 * cells);
    if (whole.repair > 0 || job.tiles.method != GM_NO_TILES)
        bytes += 80 * cells + (size_t)gm_least(40 * MILLION, 5000 * cells);
    if (whole.walk > 0)
        bytes += 500 * cells;
    if (whole.pack + whole.joint > 0)
        bytes += (whole.joint > 0 ? 6000 : 3000) * cells + (whole.pack + whole.joint) / 4;
    return bytes;
}

GmJobSize gm_plan_size(GmProfile profile, GmAssignedJob job)
{
    const double seconds = job.tiles.method == GM_NO_TILES ? seconds_on_whole(profile, job.whole)
                                                           : seconds_on_tiles(profile, job.tiles);
    return (GmJobSize){seconds_of(SETUP_TICKS_PER_CELL * (uint64_t)profile.cell_count, 0) + seconds,
                       bytes_of(profile.cell_count, job)};
}

double gm_plan_expected_seconds(GmProfile profile)
{
    const uint32_t steps = is_sparse(profile)          ? 1
                           : kind_of(profile) == SMALL ? OPENING_STEPS + 1
                                                       : gm_plan_steps(1);
    profile.gap = profile.line_count / 50;
    profile.has_proof = true;
    double seconds = 0;
    for (uint32_t step = 0; step < steps; step++) {
        for (uint32_t job = 0; job < gm_plan_jobs(profile, step); job++)
            seconds += gm_plan_size(profile, gm_plan_job(profile, step, job)).seconds;
    }
    return seconds;
}
