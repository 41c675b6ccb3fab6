// The lookout on arrows that are set one by one, against the transitive closure.
#include "azul/solver/oracle.h"

#include "azul/bound/lookout.h"

enum { SHAPES = 400, SIDE = 8, MAX_CELLS = SIDE * SIDE, FORMULAS = 3 };

typedef struct {
    GmSolver solver;
    GmCycleFinder finder;
    GmLookout lookout;
    GmTrail trail;
    GmList arrows;               // by variable from 1: cell * GM_SIDES + side
    uint64_t next_to[MAX_CELLS]; // by cell: the cells that its arrows lead to
    uint64_t reaches[MAX_CELLS]; // and those that chains of them do
} Trial;

// Leaves out some arrows, so that none may be left over from the last formula.
static void start_formula(Trial *trial)
{
    const GmGraph *graph = &trial->solver.graph;
    GmMeter *meter = &trial->solver.meter;
    trial->arrows.count = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        for (unsigned side = GM_SIDE_RIGHT; side < GM_SIDES; side += 2)
            if (gm_sides_have(graph->links[cell], side) &&
                gm_random_below(&trial->solver.random, 10) > 0)
                gm_list_push(&trial->arrows, cell * GM_SIDES + side, meter);
    gm_list_shuffle(&trial->arrows, &trial->solver.random);

    const GmFormula formula = {.meter = meter, .last_variable = trial->arrows.count};
    ck_assert(gm_lookout_reset(&trial->lookout, &formula));
    ck_assert(gm_trail_init(&trial->trail, formula.last_variable + 1, meter));
    for (uint32_t i = 0; i < trial->arrows.count; i++)
        gm_lookout_add(&trial->lookout, trial->arrows.items[i] / GM_SIDES,
                       trial->arrows.items[i] % GM_SIDES, 2 * (i + 1));
    memset(trial->next_to, 0, sizeof trial->next_to);
    memset(trial->reaches, 0, sizeof trial->reaches);
}

// Returns whether the arrow closes a cycle.
static bool set_arrow(Trial *trial, uint32_t index)
{
    const uint32_t cell = trial->arrows.items[index] / GM_SIDES;
    const uint32_t other =
        trial->solver.graph.neighbour[cell][trial->arrows.items[index] % GM_SIDES];
    const bool cell_first = gm_random_below(&trial->solver.random, 2);
    const uint32_t tail = cell_first ? cell : other;
    const uint32_t head = cell_first ? other : cell;
    gm_trail_assign(&trial->trail, 2 * (index + 1) + cell_first, GM_DECIDED);
    trial->next_to[tail] |= UINT64_C(1) << head;
    for (uint32_t from = 0; from < MAX_CELLS; from++)
        if (from == tail || trial->reaches[from] >> tail & 1U)
            trial->reaches[from] |= trial->reaches[head] | UINT64_C(1) << head;
    return trial->reaches[tail] >> tail & 1U;
}

// Returns the length of the first cycle that the lookout reports, or 0.
static uint32_t set_arrows(Trial *trial)
{
    const GmCycleFinder *finder = &trial->finder;
    bool has_cycle = false;
    for (uint32_t i = 0; i < trial->arrows.count; i++) {
        has_cycle |= set_arrow(trial, i);
        if (gm_random_below(&trial->solver.random, 4) > 0)
            continue;
        ck_assert(gm_lookout_find(&trial->lookout, &trial->trail) == has_cycle);
        for (uint32_t j = 0; has_cycle && j < finder->length; j++)
            ck_assert(trial->next_to[finder->cells[j]] >> finder->cells[(j + 1) % finder->length] &
                      1U);
        if (has_cycle)
            return finder->length;
        trial->trail.approved = trial->trail.size;
    }
    return 0;
}

START_TEST(it_finds_a_cycle_just_when_there_is_one)
{
    int without_cycle = 0;
    int with_long_cycle = 0;
    for (uint64_t seed = 0; seed < SHAPES; seed++) {
        Sample sample = sample_of_block(seed, SIDE, 0.85);
        Trial trial = {0};
        GmSolver *solver = &trial.solver;
        start_solver(solver, &sample, seed);
        ck_assert(gm_cycles_init(&trial.finder, &solver->graph, &solver->arena, &solver->meter));
        ck_assert(gm_lookout_init(&trial.lookout, &trial.finder, &solver->arena));
        for (int formula = 0; formula < FORMULAS; formula++) {
            start_formula(&trial);
            const uint32_t length = set_arrows(&trial);
            without_cycle += length == 0;
            with_long_cycle += length > GM_SIDES;
            gm_trail_free(&trial.trail);
        }
        gm_list_free(&trial.arrows);
        gm_lookout_free(&trial.lookout);
        gm_solver_free(solver);
        sample_free(&sample);
    }
    ck_assert_int_gt(without_cycle, SHAPES / 10);
    ck_assert_int_gt(with_long_cycle, SHAPES / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_finds_a_cycle_just_when_there_is_one);
}
