#include "sat/cardinality.h"

static GmCount add_counts(GmFormula *formula, const GmCount *left, const GmCount *right,
                          uint32_t max_count)
{
    GmCount sum = {.size = left->size + right->size,
                   .true_at_home = left->true_at_home + right->true_at_home};
    if (sum.size > max_count)
        sum.size = max_count;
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
    *left = add_counts(formula, left, left + 1, totalizer->max_count);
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
