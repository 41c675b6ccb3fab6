#include "sat/formula.h"

void gm_formula_add(GmFormula *formula, const GmLiteral *literals, uint32_t count)
{
    GmList *words = &formula->words;
    if (!gm_list_reserve(words, count + 1, formula->meter))
        return;
    uint32_t *clause = words->items + words->count;
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (literals[i] == GM_TRUE)
            return;
        if (literals[i] != GM_FALSE)
            clause[++size] = literals[i];
    }
    clause[0] = size;
    words->count += size + 1;
    gm_meter_tick(formula->meter, 2);
}
