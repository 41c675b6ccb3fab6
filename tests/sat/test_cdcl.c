// The clause learner on random formulas: each model is checked, and CaDiCaL confirms each core.
#include "sat/cadical.h"
#include "sat/cdcl.h"
#include "support/expect.h"

enum { CLAUSE_SIZE = 3, SOLVES = 8 };

// Variables up to `choices` are free. Each of the others switches some clauses off, like a term.
typedef struct {
    GmMeter meter;
    GmRandom random;
    GmFormula formula;
    uint32_t choices;
    uint32_t switches;
    uint32_t objections;
    GmList assumptions;
    GmCdcl cdcl;
} Trial;

static GmLiteral switch_literal(const Trial *trial, uint32_t index)
{
    return 2 * (1 + trial->choices + index) + index % 2;
}

static void add_clauses(Trial *trial, uint32_t count)
{
    GmRandom *random = &trial->random;
    for (uint32_t i = 0; i < count; i++) {
        GmLiteral literals[CLAUSE_SIZE + 1];
        const uint32_t stride = trial->choices / CLAUSE_SIZE;
        const uint32_t shift = gm_random_below(random, trial->choices);
        for (uint32_t j = 0; j < CLAUSE_SIZE; j++) {
            const uint32_t choice = shift + j * stride + gm_random_below(random, stride);
            literals[j] = 2 * (1 + choice % trial->choices) + gm_random_below(random, 2);
        }
        literals[CLAUSE_SIZE] = switch_literal(trial, gm_random_below(random, trial->switches));
        // A few clauses are shorter, and a few have no switch.
        const uint32_t first = gm_random_below(random, 40) == 0;
        const uint32_t end = CLAUSE_SIZE + (gm_random_below(random, 4) > 0);
        gm_formula_add(&trial->formula, literals + first, end - first);
    }
}

// Adds a clause that the assignment violates: the opposite of a few of its choices, of any levels.
static bool object_at_random(void *context, const GmTrail *trail)
{
    Trial *trial = context;
    if (trial->objections == trial->choices / 4)
        return false;
    GmLiteral literals[CLAUSE_SIZE];
    uint32_t size = 0;
    for (uint32_t i = 0; i < trail->size && size < CLAUSE_SIZE; i++)
        if (trail->literals[i] / 2 <= trial->choices && gm_random_below(&trial->random, 8) == 0)
            literals[size++] = gm_not(trail->literals[i]);
    if (size == 0)
        return false;
    gm_formula_add(&trial->formula, literals, size);
    trial->objections++;
    return true;
}

static void expect_model(const Trial *trial)
{
    const GmList *words = &trial->formula.words;
    bool all_hold = true;
    for (uint32_t at = 0; at < words->count; at += 1 + words->items[at]) {
        bool holds = false;
        for (uint32_t i = 1; i <= words->items[at]; i++)
            holds |= gm_cdcl_holds(&trial->cdcl, words->items[at + i]);
        all_hold &= holds;
    }
    for (uint32_t i = 0; i < trial->assumptions.count; i++)
        all_hold &= gm_cdcl_holds(&trial->cdcl, trial->assumptions.items[i]);
    ck_assert(all_hold);
}

static void expect_core(Trial *trial)
{
    GmCadical sat;
    GmFormula copy = trial->formula;
    gm_cadical_open(&sat, &trial->meter, UINT64_MAX);
    gm_cadical_take(&sat, &copy);
    for (uint32_t i = 0; i < trial->assumptions.count; i++)
        if (gm_cdcl_blames(&trial->cdcl, trial->assumptions.items[i]))
            gm_cadical_assume(&sat, trial->assumptions.items[i]);
    ck_assert_int_eq(gm_cadical_solve(&sat, -1), GM_REFUTED);
    gm_cadical_close(&sat);
}

// The assumptions change from solve to solve, so what was learnt keeps falling asleep and waking.
static GmAnswer solve_once(Trial *trial)
{
    trial->assumptions.count = 0;
    const uint32_t percent = 70 + gm_random_below(&trial->random, 31);
    for (uint32_t i = 1; i < trial->switches; i++)
        if (gm_random_below(&trial->random, 100) < percent)
            gm_list_push(&trial->assumptions, gm_not(switch_literal(trial, i)), &trial->meter);
    const GmAnswer answer = gm_cdcl_solve(&trial->cdcl, &trial->assumptions, UINT64_MAX);
    ck_assert_int_ne(answer, GM_UNDECIDED);
    if (answer == GM_SATISFIED)
        expect_model(trial);
    else
        expect_core(trial);
    add_clauses(trial, 2);
    gm_cdcl_update(&trial->cdcl);
    return answer;
}

START_TEST(models_hold_and_cores_are_cores)
{
    static const struct {
        uint32_t choices;
        int formulas;
        uint64_t least_conflicts; // in the hardest formula: enough to thin the clauses out
    } sizes[] = {{9, 200, 1}, {45, 100, 1}, {150, 5, 2000}};
    int answers[GM_REFUTED + 1] = {0};
    uint64_t most_conflicts = 0;
    uint32_t objections = 0;
    for (int round = 0; round < sizes[_i].formulas; round++) {
        const uint32_t choices = sizes[_i].choices;
        Trial trial = {.random = {(uint64_t)round}, .choices = choices, .switches = 2 * choices};
        trial.formula = (GmFormula){.meter = &trial.meter, .last_variable = 3 * choices};
        add_clauses(&trial, choices * 45 / 10);
        ck_assert(gm_cdcl_init(&trial.cdcl, &trial.formula));
        if (round % 2 == 1)
            trial.cdcl.theory = (GmTheory){object_at_random, &trial};
        gm_cdcl_grant(&trial.cdcl, switch_literal(&trial, 0));
        for (int solve = 0; solve < SOLVES; solve++)
            answers[solve_once(&trial)]++;
        if (trial.cdcl.conflicts > most_conflicts)
            most_conflicts = trial.cdcl.conflicts;
        objections += trial.objections;
        gm_cdcl_free(&trial.cdcl);
        gm_list_free(&trial.assumptions);
        gm_list_free(&trial.formula.words);
    }
    ck_assert_int_gt(answers[GM_SATISFIED], sizes[_i].formulas);
    ck_assert_int_gt(answers[GM_REFUTED], sizes[_i].formulas);
    ck_assert_uint_gt(objections, 0);
    ck_assert_uint_ge(most_conflicts, sizes[_i].least_conflicts);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, models_hold_and_cores_are_cores, 0, 3);
}
