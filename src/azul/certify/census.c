#include "azul/certify/census.h"

#include "azul/certify/refute.h"

#include <inttypes.h>

enum { GROUPS = 1 + GM_AXES };

// Leaves out a fact that no order makes true.
static void add_fact(GmAccount *account, uint32_t fact, GmMeter *meter)
{
    const GmSides links = account->graph->links[fact / GM_FACTS];
    const unsigned kind = fact % GM_FACTS;
    if (kind < GM_FACT_START
            ? gm_sides_along(links, kind - GM_FACT_PEAK) == 2
            : kind == GM_FACT_START || gm_sides_along(links, (kind - GM_FACT_START_ONLY) ^ 1) > 0)
        gm_account_add(account, fact, meter);
}

// Once `allowed` of a core's unspent counts are true, its higher ones no longer matter.
static void group_unspent(GmAccount *account, const GmLedger *ledger, int64_t allowed,
                          GmMeter *meter)
{
    for (uint32_t term = 0; term < ledger->first_count_term; term++)
        if (!ledger->spent.items[term] && gm_account_term(account, ledger, term) != GM_NONE)
            add_fact(account, gm_account_term(account, ledger, term), meter);
    for (uint32_t core = 0; core < gm_ledger_core_count(ledger); core++) {
        int64_t taken = 0;
        for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
             i++)
            if (!ledger->spent.items[ledger->first_count_term + i] && taken++ <= allowed)
                gm_account_add(account, account->fact_count + i, meter);
    }
    gm_account_end_group(account, meter);
}

static void add_stretch(GmAccount *account, uint32_t line, unsigned kind, GmList *ends,
                        GmMeter *meter)
{
    const GmLines *lines = account->lines;
    const uint32_t start = account->entries.count;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++)
        add_fact(account, lines->cell_at[slot] * GM_FACTS + kind, meter);
    if (account->entries.count > start)
        gm_list_push(ends, account->entries.count, meter);
}

// A line of the set pays twice for a peak. One across pays for a peak, and for a start of its own.
static void group_by_line(GmCensus *census, GmAccount *account, unsigned set_axis, GmMeter *meter)
{
    GmList *ends = &census->stretch_ends[set_axis];
    for (uint32_t line = 0; line < account->lines->count; line++) {
        const unsigned axis = line < account->lines->row_count ? GM_AXIS_ROW : GM_AXIS_COLUMN;
        census->lines_along[set_axis][line] = axis == set_axis;
        add_stretch(account, line, GM_FACT_PEAK + axis, ends, meter);
        add_stretch(account, line, (axis == set_axis ? GM_FACT_PEAK : GM_FACT_START_ONLY) + axis,
                    ends, meter);
    }
    gm_account_end_group(account, meter);
}

void gm_census_init(GmCensus *census, GmAccount *account, const GmLedger *ledger, int64_t loss,
                    GmArena *arena, GmMeter *meter)
{
    *census = (GmCensus){.first_group = account->group_ends.count};
    group_unspent(account, ledger, loss - 1 - gm_ledger_loss(ledger), meter);
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        census->lines_along[axis] = gm_arena_array(arena, account->lines->count, sizeof(bool));
        if (gm_meter_allocated(meter, arena))
            group_by_line(census, account, axis, meter);
    }
}

void gm_census_free(GmCensus *census)
{
    for (unsigned axis = 0; axis < GM_AXES; axis++)
        gm_list_free(&census->stretch_ends[axis]);
}

static bool can_count_to(int64_t count)
{
    return count >= 1 && count <= GM_MAX_CERTIFIED_COUNT;
}

static void limit_unspent(GmCounting *counting, uint32_t group, int64_t too_many)
{
    const GmAccount *account = counting->account;
    if (gm_account_is_empty(account, group) || !can_count_to(too_many))
        return;
    const GmCounter all = gm_count_all(counting, gm_account_first(account, group),
                                       gm_account_last(account, group), (uint32_t)too_many);
    gm_count_deny(counting, &all, (uint32_t)too_many);
}

// A sequential counter of the stretches in which some entry holds.
static void limit_stretches(GmCounting *counting, uint32_t group, const GmList *ends,
                            int64_t too_many)
{
    if (ends->count == 0 || !can_count_to(too_many))
        return;
    GmCounter so_far =
        gm_count_any(counting, gm_account_first(counting->account, group), ends->items[0] - 1);
    for (uint32_t i = 1; i < ends->count; i++) {
        const GmCounter next = gm_count_any(counting, ends->items[i - 1], ends->items[i] - 1);
        so_far = gm_count_both(counting, &so_far, &next, (uint32_t)too_many);
    }
    gm_count_deny(counting, &so_far, (uint32_t)too_many);
}

bool gm_census_certify(const GmCensus *census, GmCounting *counting, int64_t base, int64_t loss,
                       GmBuffer *text)
{
    const GmAccount *account = counting->account;
    const GmLines *lines = account->lines;
    GmBuffer claim = {0};
    bool refuted = false;
    if (gm_counting_begin(counting, census->first_group, census->first_group + GROUPS - 1)) {
        gm_account_write_group(account, census->first_group, &claim);
        limit_unspent(counting, census->first_group, loss - base);
        for (unsigned axis = 0; axis < GM_AXES; axis++) {
            const uint32_t group = census->first_group + 1 + axis;
            const uint32_t set_size =
                axis == GM_AXIS_ROW ? lines->row_count : lines->count - lines->row_count;
            gm_account_write_set(account, census->lines_along[axis], &claim);
            gm_account_write_group(account, group, &claim);
            limit_stretches(counting, group, &census->stretch_ends[axis], loss - set_size);
        }
        gm_buffer_printf(&claim, "loss %" PRId64, loss);
        if (claim.failed)
            counting->meter->status = GM_NO_MEMORY;
        refuted = gm_refute(&counting->axioms, gm_buffer_text(&claim), text);
    }
    gm_counting_end(counting);
    gm_buffer_free(&claim);
    return refuted;
}
