#include "azul/bound/counting.h"

// Literals for "at least 0", "at least 1", ... "at least `size`" of some entries hold.
typedef struct {
    uint32_t first;
    uint32_t last;
    uint32_t size;
    uint32_t true_at_home;
    GmLiteral at_least[GM_MAX_COUNT + 1];
} Counter;

bool gm_counting_init(GmCounting *counting, const GmAccount *account, const GmSides *home,
                      GmArena *arena, GmMeter *meter)
{
    *counting = (GmCounting){
        .account = account,
        .home = home,
        .meter = meter,
        .is_coarse = true,
        .place_of = gm_arena_array(arena, account->graph->cell_count, sizeof *counting->place_of),
        .height = gm_arena_array(arena, account->group_ends.count, sizeof *counting->height),
        .literal_of = gm_arena_array(arena, account->entries.count, sizeof *counting->literal_of),
        .any_of = gm_arena_array(arena, account->entries.count, sizeof *counting->any_of),
    };
    return gm_meter_allocated(meter, arena);
}

// The k of a term that says "at least k", or 0 if it is too high to be counted.
static uint32_t count_in_term(const GmAccount *account, uint32_t term)
{
    const uint32_t entry = term - account->fact_count;
    const uint32_t count = entry - gm_account_first(account, account->group_at.items[entry]) + 1;
    return count <= GM_MAX_COUNT ? count : 0;
}

// Notes the cells and the groups that a group's terms speak of.
static void note_needs(GmCounting *counting, uint32_t group, GmList *cells)
{
    const GmAccount *account = counting->account;
    for (uint32_t i = gm_account_first(account, group); i < gm_account_end(account, group); i++) {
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

static GmLiteral literal_of_term(const GmCounting *counting, uint32_t term)
{
    const GmAccount *account = counting->account;
    return count_in_term(account, term) > 0 ? counting->literal_of[term - account->fact_count]
                                            : GM_FALSE;
}

// "One of these entries holds."
static GmLiteral count_any(GmCounting *counting, uint32_t first, uint32_t end)
{
    GmAxioms *axioms = &counting->axioms;
    const uint32_t *terms = counting->account->entries.items;
    const uint32_t fact_count = counting->account->fact_count;
    bool at_home = false;
    for (uint32_t i = first; i < end && !at_home; i++)
        at_home = terms[i] < fact_count ? gm_axioms_holds_at_home(axioms, i)
                                        : gm_holds_at_home(literal_of_term(counting, terms[i]));
    const GmLiteral any = gm_axioms_count(axioms, first, end - 1, 1, at_home);
    for (uint32_t i = first; i < end; i++) {
        if (terms[i] < fact_count)
            gm_axioms_force(axioms, i, any);
        else
            GM_AXIOM(axioms, GM_RULE_TERM + i, any, gm_not(literal_of_term(counting, terms[i])));
    }
    return any;
}

// A leaf of a totalizer is an entry. If the count is coarse, it is all copies of a stretch.
static uint32_t copies_in_leaf(const GmCounting *counting, uint32_t first)
{
    const GmAccount *account = counting->account;
    const uint32_t *original = account->original.items;
    const uint32_t end = gm_account_end(account, account->group_at.items[first]);
    uint32_t copies = 1;
    for (uint32_t next = account->stretch_end.items[first];
         counting->is_coarse && next < end && original[next] == original[first];
         next = account->stretch_end.items[next])
        copies++;
    return copies;
}

static uint32_t entries_in_copy(const GmCounting *counting, uint32_t first)
{
    return counting->is_coarse ? counting->account->stretch_end.items[first] - first : 1;
}

static GmLiteral count_original(GmCounting *counting, uint32_t original)
{
    if (!counting->any_of[original]) {
        counting->any_of[original] =
            count_any(counting, original, original + entries_in_copy(counting, original));
        gm_list_push(&counting->originals, original, counting->meter);
    }
    return counting->any_of[original];
}

// One variable counts all the copies, since they hold together.
static Counter count_leaf(GmCounting *counting, uint32_t first)
{
    const uint32_t copies = copies_in_leaf(counting, first);
    const uint32_t last = first + copies * entries_in_copy(counting, first) - 1;
    const uint32_t original =
        counting->is_coarse ? counting->account->original.items[first] : first;
    const GmLiteral any = count_original(counting, original);
    GmLiteral all = any;
    if (original != first || copies > 1) {
        all = gm_axioms_count(&counting->axioms, first, last, copies, gm_holds_at_home(any));
        GM_AXIOM(&counting->axioms, GM_RULE_REPEAT, all, gm_not(any));
    }
    Counter leaf = {first, last, copies, gm_holds_at_home(any) ? copies : 0, {GM_TRUE}};
    for (uint32_t count = 1; count <= copies; count++)
        leaf.at_least[count] = all;
    return leaf;
}

static Counter count_both(GmCounting *counting, const Counter *left, const Counter *right,
                          uint32_t height)
{
    Counter sum = {
        .first = left->first,
        .last = right->last,
        .size = (uint32_t)gm_least(left->size + right->size, height),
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

// A totalizer. Its depth is the logarithm of its leaves.
// NOLINTNEXTLINE(misc-no-recursion)
static Counter count_leaves(GmCounting *counting, const uint32_t *leaves, uint32_t count,
                            uint32_t height)
{
    if (count == 0 || !gm_meter_ok(counting->meter))
        return (Counter){.at_least = {GM_TRUE}};
    if (count == 1)
        return count_leaf(counting, leaves[0]);
    const Counter left = count_leaves(counting, leaves, count / 2, height);
    const Counter right = count_leaves(counting, leaves + count / 2, count - count / 2, height);
    return count_both(counting, &left, &right, height);
}

static void deny(GmCounting *counting, const Counter *counter, uint32_t too_many)
{
    if (too_many <= counter->size)
        GM_AXIOM(&counting->axioms, GM_RULE_DENY, gm_not(counter->at_least[too_many]));
}

// A leaf that is too many by itself is denied, and so need not be counted.
static Counter count_group(GmCounting *counting, uint32_t group, uint32_t height, uint32_t too_many)
{
    GmList *leaves = &counting->leaves;
    leaves->count = 0;
    for (uint32_t first = gm_account_first(counting->account, group), copies = 0;
         first < gm_account_end(counting->account, group);
         first += copies * entries_in_copy(counting, first)) {
        copies = copies_in_leaf(counting, first);
        if (copies < too_many) {
            gm_list_push(leaves, first, counting->meter);
        } else {
            const Counter leaf = count_leaf(counting, first);
            deny(counting, &leaf, too_many);
        }
    }
    return count_leaves(counting, leaves->items, leaves->count, height);
}

static void name_terms(GmCounting *counting, uint32_t group)
{
    const uint32_t first = gm_account_first(counting->account, group);
    const Counter counter = count_group(counting, group, counting->height[group], UINT32_MAX);
    for (uint32_t count = 1; count <= counting->height[group]; count++)
        counting->literal_of[first + count - 1] =
            count <= counter.size ? counter.at_least[count] : GM_FALSE;
}

static void impose(GmCounting *counting, GmLimit limit)
{
    const uint32_t first = gm_account_first(counting->account, limit.group);
    const uint32_t end = gm_account_end(counting->account, limit.group);
    if (limit.too_many > 1) {
        const Counter counter = count_group(counting, limit.group, limit.too_many, limit.too_many);
        deny(counting, &counter, limit.too_many);
    } else if (first < end) {
        const GmLiteral any = count_any(counting, first, end);
        GM_AXIOM(&counting->axioms, GM_RULE_DENY, gm_not(any));
    }
}

bool gm_counting_begin(GmCounting *counting, const GmLimit *limits, uint32_t limit_count)
{
    GmList cells = {0};
    for (uint32_t i = 0; i < limit_count; i++)
        note_needs(counting, limits[i].group, &cells);
    for (uint32_t i = 0; i < counting->groups.count; i++)
        note_needs(counting, counting->groups.items[i], &cells);
    gm_axioms_init(&counting->axioms, counting->account, counting->home, &cells, counting->place_of,
                   counting->meter);
    gm_list_free(&cells);
    gm_list_sort(&counting->groups); // a group holds terms of older ones only
    for (uint32_t i = 0; i < counting->groups.count && gm_meter_ok(counting->meter); i++)
        name_terms(counting, counting->groups.items[i]);
    for (uint32_t i = 0; i < limit_count && gm_meter_ok(counting->meter); i++)
        impose(counting, limits[i]);
    return gm_meter_ok(counting->meter);
}

void gm_counting_end(GmCounting *counting)
{
    for (uint32_t i = 0; i < counting->groups.count; i++)
        counting->height[counting->groups.items[i]] = 0;
    for (uint32_t i = 0; i < counting->originals.count; i++)
        counting->any_of[counting->originals.items[i]] = 0;
    gm_list_free(&counting->groups);
    gm_list_free(&counting->originals);
    gm_list_free(&counting->leaves);
    gm_axioms_free(&counting->axioms);
}
