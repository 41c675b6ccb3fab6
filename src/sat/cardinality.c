#include "sat/cardinality.h"

#include <assert.h>

static GmCount add_counts(GmFormula *formula, const GmCount *left, const GmCount *right)
{
    GmCount sum = {.size = left->size + right->size,
                   .true_at_home = left->true_at_home + right->true_at_home};
    if (sum.size > GM_TOTALIZER_MAX_COUNT)
        sum.size = GM_TOTALIZER_MAX_COUNT;
    for (uint32_t count = 1; count <= sum.size; count++)
        sum.at_least[count] = gm_formula_literal(formula, count <= sum.true_at_home);
    for (uint32_t i = 0; i <= left->size; i++)
        for (uint32_t j = i == 0; j <= right->size && i + j <= sum.size; j++)
            GM_CLAUSE(formula, gm_not(left->at_least[i]), gm_not(right->at_least[j]),
                      sum.at_least[i + j]);
    return sum;
}

static void merge_top(GmTotalizer *totalizer, GmFormula *formula)
{
    GmCount *left = &totalizer->stack[--totalizer->height - 1];
    *left = add_counts(formula, left, left + 1);
}

void gm_totalizer_add(GmTotalizer *totalizer, GmFormula *formula, GmLiteral input)
{
    totalizer->stack[totalizer->height++] = (GmCount){1, gm_holds_at_home(input), {GM_TRUE, input}};
    for (uint32_t carry = ++totalizer->inputs; carry % 2 == 0; carry /= 2)
        merge_top(totalizer, formula);
}

GmCount gm_totalizer_finish(GmTotalizer *totalizer, GmFormula *formula)
{
    while (totalizer->height > 1)
        merge_top(totalizer, formula);
    return totalizer->stack[0];
}

GmTally gm_tally_start(GmFormula *formula, uint32_t limit)
{
    assert(limit <= GM_TALLY_MAX_LIMIT);
    GmTally tally = {.formula = formula, .limit = limit, .at_least = {GM_TRUE}};
    for (uint32_t count = 1; count <= limit + 1; count++)
        tally.at_least[count] = GM_FALSE;
    return tally;
}

void gm_tally_add(GmTally *tally, GmLiteral literal)
{
    GmLiteral *at_least = tally->at_least;
    tally->true_at_home += gm_holds_at_home(literal);
    for (uint32_t count = tally->limit + 1; count > 0; count--) {
        const GmLiteral now =
            count > tally->limit ? GM_FALSE
                                 : gm_formula_literal(tally->formula, count <= tally->true_at_home);
        GM_CLAUSE(tally->formula, gm_not(at_least[count]), now);
        GM_CLAUSE(tally->formula, gm_not(at_least[count - 1]), gm_not(literal), now);
        at_least[count] = now;
    }
}
