// The clause learner's traces on random formulas, replayed by the strict rules of LRAT.
#include "sat/cdcl.h"
#include "support/expect.h"

#include <stdlib.h>

// A few are shorter than three literals, so that level 0 has work to do.
static void add_clauses(GmFormula *formula, GmRandom *random, uint32_t count)
{
    const uint32_t stride = formula->last_variable / 3;
    for (uint32_t i = 0; i < count; i++) {
        GmLiteral literals[3];
        const uint32_t shift = gm_random_below(random, formula->last_variable);
        for (uint32_t j = 0; j < 3; j++) {
            const uint32_t variable = shift + j * stride + gm_random_below(random, stride);
            literals[j] = 2 * (1 + variable % formula->last_variable) + gm_random_below(random, 2);
        }
        const uint32_t chance = gm_random_below(random, 10 * formula->last_variable);
        gm_formula_add(formula, literals, chance < 2 ? 1 : chance < 10 ? 2 : 3);
    }
}

static bool follows(const GmTrace *trace, uint32_t number, uint32_t *false_for)
{
    const GmStep step = gm_trace_step(trace, number);
    for (uint32_t i = 0; i < step.size; i++)
        false_for[step.literals[i]] = number;
    for (uint32_t i = 0; i < step.hint_count; i++) {
        if (step.hints[i] == 0 || step.hints[i] >= number)
            return false;
        const GmStep hint = gm_trace_step(trace, step.hints[i]);
        uint32_t open = 0;
        for (uint32_t j = 0; j < hint.size; j++) {
            if (false_for[hint.literals[j]] != number) {
                false_for[gm_not(hint.literals[j])] = number;
                open++;
            }
        }
        if (open != (i + 1 < step.hint_count))
            return false;
    }
    return true;
}

static void expect_refutation(const GmTrace *trace, const GmFormula *formula)
{
    uint32_t *false_for = calloc(2 * (formula->last_variable + 1), sizeof *false_for);
    ck_assert_ptr_nonnull(false_for);
    ck_assert_uint_gt(trace->refutation, 0);
    const uint32_t *given = formula->words.items;
    ck_assert_ptr_nonnull(given);
    bool sound = true;
    for (uint32_t number = 1; number <= trace->refutation; number++) {
        const GmStep step = gm_trace_step(trace, number);
        if (step.hint_count > 0) {
            sound &= follows(trace, number, false_for);
        } else {
            sound &= step.size == given[0] &&
                     memcmp(step.literals, given + 1, step.size * sizeof *given) == 0;
            given += 1 + given[0];
        }
    }
    ck_assert(sound);
    ck_assert_uint_eq(gm_trace_step(trace, trace->refutation).size, 0);
    free(false_for);
}

// Adds clauses until no model is left, and returns the conflicts that this took.
static uint64_t refute(uint32_t variables, uint64_t seed, bool traced)
{
    GmMeter meter = {0};
    GmRandom random = {seed};
    GmFormula formula = {.meter = &meter, .last_variable = variables};
    GmTrace trace = {0};
    GmCdcl cdcl;
    add_clauses(&formula, &random, 3 * variables);
    ck_assert(gm_cdcl_init_traced(&cdcl, &formula, traced ? &trace : NULL));
    while (gm_cdcl_solve(&cdcl, &(GmList){0}, UINT64_MAX) == GM_SATISFIED) {
        add_clauses(&formula, &random, variables / 9);
        gm_cdcl_update(&cdcl);
    }
    if (traced)
        expect_refutation(&trace, &formula);
    const uint64_t conflicts = cdcl.conflicts;
    gm_cdcl_free(&cdcl);
    gm_trace_free(&trace);
    gm_list_free(&formula.words);
    return conflicts;
}

START_TEST(a_trace_is_a_refutation_and_changes_nothing)
{
    static const struct {
        uint32_t variables;
        uint64_t formulas;
        uint64_t least_conflicts; // in the hardest formula: enough to thin the clauses out
    } sizes[] = {{9, 500, 1}, {45, 200, 20}, {180, 4, 3000}};
    uint64_t most_conflicts = 0;
    for (uint64_t seed = 0; seed < sizes[_i].formulas; seed++) {
        const uint64_t conflicts = refute(sizes[_i].variables, seed, true);
        ck_assert_uint_eq(refute(sizes[_i].variables, seed, false), conflicts);
        if (conflicts > most_conflicts)
            most_conflicts = conflicts;
    }
    ck_assert_uint_ge(most_conflicts, sizes[_i].least_conflicts);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_trace_is_a_refutation_and_changes_nothing, 0, 3);
}
