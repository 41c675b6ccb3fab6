#include "azul/certify/counting.h"

#include <assert.h>

bool gm_counting_init(GmCounting *counting, const GmAccount *account, const GmSides *arrows,
                      GmArena *arena, GmMeter *meter)
{
    *counting = (GmCounting){
        .account = account,
        .arrows = arrows,
        .meter = meter,
        .place_of = gm_arena_array(arena, account->graph->cell_count, sizeof *counting->place_of),
        .height = gm_arena_array(arena, account->group_ends.count, sizeof *counting->height),
        .literal_of = gm_arena_array(arena, account->entries.count, sizeof *counting->literal_of),
    };
    return gm_meter_allocated(meter, arena);
}

// The k of a term that says "at least k", or 0 if it is too high to be counted.
static uint32_t count_in_term(const GmAccount *account, uint32_t term)
{
    const uint32_t entry = term - account->fact_count;
    const uint32_t count = entry - gm_account_first(account, account->group_at.items[entry]) + 1;
    return count <= GM_MAX_CERTIFIED_COUNT ? count : 0;
}

// Notes the cells and the groups that a group's terms speak of.
static void note_needs(GmCounting *counting, uint32_t group, GmList *cells)
{
    const GmAccount *account = counting->account;
    for (uint32_t i = gm_account_first(account, group); i < account->group_ends.items[group]; i++) {
        const uint32_t term = account->entries.items[i];
        if (term < account->fact_count) {
            gm_list_push(cells, term / GM_FACTS, counting->meter);
            continue;
        }
        const uint32_t needed = account->group_at.items[term - account->fact_count];
        const uint32_t count = count_in_term(account, term);
        if (count > counting->height[needed]) {
            if (counting->height[needed] == 0)
                gm_list_push(&counting->groups, needed, counting->meter);
            counting->height[needed] = (uint8_t)count;
        }
    }
}

static void name_terms(GmCounting *counting, uint32_t group)
{
    const uint32_t first = gm_account_first(counting->account, group);
    const GmCounter counter = gm_count_all(
        counting, first, gm_account_last(counting->account, group), counting->height[group]);
    for (uint32_t count = 1; count <= counter.size; count++)
        counting->literal_of[first + count - 1] = counter.at_least[count];
}

bool gm_counting_begin(GmCounting *counting, uint32_t first, uint32_t last)
{
    GmList cells = {0};
    for (uint32_t group = first; group <= last; group++)
        note_needs(counting, group, &cells);
    for (uint32_t i = 0; i < counting->groups.count; i++)
        note_needs(counting, counting->groups.items[i], &cells);
    gm_axioms_init(&counting->axioms, counting->account, counting->arrows, &cells,
                   counting->place_of, counting->meter);
    gm_list_free(&cells);
    gm_list_sort(&counting->groups); // a group holds terms of older ones only
    for (uint32_t i = 0; i < counting->groups.count && gm_meter_ok(counting->meter); i++)
        name_terms(counting, counting->groups.items[i]);
    return gm_meter_ok(counting->meter);
}

void gm_counting_end(GmCounting *counting)
{
    for (uint32_t i = 0; i < counting->groups.count; i++)
        counting->height[counting->groups.items[i]] = 0;
    gm_list_free(&counting->groups);
    gm_axioms_free(&counting->axioms);
}

static GmLiteral literal_of_term(const GmCounting *counting, uint32_t term)
{
    const GmAccount *account = counting->account;
    return count_in_term(account, term) > 0 ? counting->literal_of[term - account->fact_count]
                                            : GM_FALSE;
}

GmCounter gm_count_any(GmCounting *counting, uint32_t first, uint32_t last)
{
    GmAxioms *axioms = &counting->axioms;
    const uint32_t *terms = counting->account->entries.items;
    const uint32_t fact_count = counting->account->fact_count;
    bool at_home = false;
    for (uint32_t i = first; i <= last && !at_home; i++)
        at_home = terms[i] < fact_count ? gm_axioms_holds_at_home(axioms, i)
                                        : gm_holds_at_home(literal_of_term(counting, terms[i]));
    const GmLiteral any = gm_axioms_count(axioms, first, last, 1, at_home);
    for (uint32_t i = first; i <= last; i++) {
        if (terms[i] < fact_count)
            gm_axioms_force(axioms, i, any);
        else
            GM_AXIOM(axioms, GM_RULE_TERM + i, any, gm_not(literal_of_term(counting, terms[i])));
    }
    return (GmCounter){first, last, 1, at_home, {GM_TRUE, any}};
}

GmCounter gm_count_twice(GmCounting *counting, uint32_t first, uint32_t last)
{
    const GmCounter once = gm_count_any(counting, first, last);
    const GmCounter again = gm_count_any(counting, last + 1, last + 1 + (last - first));
    const GmLiteral both =
        gm_axioms_count(&counting->axioms, first, again.last, 2, once.true_at_home);
    GM_AXIOM(&counting->axioms, GM_RULE_SUM, both, gm_not(once.at_least[1]),
             gm_not(again.at_least[1]));
    return (GmCounter){first, again.last, 2, 2 * once.true_at_home, {GM_TRUE, both, both}};
}

GmCounter gm_count_both(GmCounting *counting, const GmCounter *left, const GmCounter *right,
                        uint32_t height)
{
    assert(left->last < right->first && height <= GM_MAX_CERTIFIED_COUNT);
    GmCounter sum = {
        .first = left->first,
        .last = right->last,
        .size = left->size + right->size < height ? left->size + right->size : height,
        .true_at_home = left->true_at_home + right->true_at_home,
        .at_least = {GM_TRUE},
    };
    for (uint32_t count = 1; count <= sum.size; count++)
        sum.at_least[count] = gm_axioms_count(&counting->axioms, sum.first, sum.last, count,
                                              count <= sum.true_at_home);
    for (uint32_t i = 0; i <= left->size; i++)
        for (uint32_t j = i == 0; j <= right->size && i + j <= sum.size; j++)
            GM_AXIOM(&counting->axioms, GM_RULE_SUM, sum.at_least[i + j], gm_not(left->at_least[i]),
                     gm_not(right->at_least[j]));
    return sum;
}

GmCounter gm_count_all(GmCounting *counting, uint32_t first, uint32_t last, uint32_t height)
{
    if (first == last || height == 1)
        return gm_count_any(counting, first, last);
    const uint32_t middle = first + (last - first) / 2;
    const GmCounter left = gm_count_all(counting, first, middle, height);
    const GmCounter right = gm_count_all(counting, middle + 1, last, height);
    return gm_count_both(counting, &left, &right, height);
}

void gm_count_deny(GmCounting *counting, const GmCounter *counter, uint32_t count)
{
    if (count <= counter->size)
        GM_AXIOM(&counting->axioms, GM_RULE_DENY, gm_not(counter->at_least[count]));
}
