#include "azul/certify/census.h"

#include "azul/certify/refute.h"

#include <inttypes.h>
#include <string.h>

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

// Ends a stretch of the group that is being made, unless it is empty.
static void end_stretch(const GmAccount *account, GmList *ends, GmMeter *meter)
{
    const uint32_t start = ends->count > 0 ? ends->items[ends->count - 1]
                                           : gm_account_first(account, account->group_ends.count);
    if (account->entries.count > start)
        gm_list_push(ends, account->entries.count, meter);
}

// A start on no line of the set may be that of either of its lines, and so stands alone.
static void add_unspent(GmAccount *account, const GmLedger *ledger, uint32_t line, unsigned kind,
                        GmList *ends, GmMeter *meter)
{
    const GmLines *lines = account->lines;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++) {
        const uint32_t term = lines->cell_at[slot] * GM_CELL_TERMS + kind;
        if (ledger->spent.items[term] || gm_ledger_line_of(ledger, term) != line)
            continue;
        const uint32_t fact = gm_account_term(account, ledger, term);
        if (fact == GM_NONE)
            continue;
        const bool alone = fact % GM_FACTS == GM_FACT_START;
        if (alone)
            end_stretch(account, ends, meter);
        add_fact(account, fact, meter);
        if (alone)
            end_stretch(account, ends, meter);
    }
    end_stretch(account, ends, meter);
}

// Once `allowed` of a core's unspent counts are true, its higher ones no longer matter.
static void group_unspent(GmAccount *account, const GmLedger *ledger, int64_t allowed, GmList *ends,
                          GmMeter *meter)
{
    for (uint32_t line = 0; line < account->lines->count; line++)
        for (unsigned kind = 0; kind < GM_CELL_TERMS; kind++)
            add_unspent(account, ledger, line, kind, ends, meter);
    for (uint32_t core = 0; core < gm_ledger_core_count(ledger); core++) {
        int64_t taken = 0;
        for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
             i++) {
            if (!ledger->spent.items[ledger->first_count_term + i] && taken++ <= allowed)
                gm_account_add(account, account->fact_count + i, meter);
            end_stretch(account, ends, meter);
        }
    }
    gm_account_end_group(account, meter);
}

static void add_stretch(GmAccount *account, uint32_t line, unsigned kind, GmList *ends,
                        GmMeter *meter)
{
    const GmLines *lines = account->lines;
    for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++)
        add_fact(account, lines->cell_at[slot] * GM_FACTS + kind, meter);
    end_stretch(account, ends, meter);
}

// A line of the set pays twice for a peak. One across pays for a peak, and for a start of its own.
static void group_by_line(GmCensus *census, GmAccount *account, unsigned set_axis, GmMeter *meter)
{
    GmList *ends = &census->stretch_ends[1 + set_axis];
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
    group_unspent(account, ledger, loss - 1 - gm_ledger_loss(ledger), &census->stretch_ends[0],
                  meter);
    for (unsigned axis = 0; axis < GM_AXES; axis++) {
        census->lines_along[axis] = gm_arena_array(arena, account->lines->count, sizeof(bool));
        if (gm_meter_allocated(meter, arena))
            group_by_line(census, account, axis, meter);
    }
}

void gm_census_free(GmCensus *census)
{
    for (unsigned group = 0; group < GM_CENSUS_GROUPS; group++)
        gm_list_free(&census->stretch_ends[group]);
}

// Whether the stretch from `first` to before ends[0] is said again by the next one.
static bool is_repeated(const GmAccount *account, uint32_t first, const uint32_t *ends)
{
    const uint32_t *terms = account->entries.items;
    const uint32_t length = ends[0] - first;
    return ends[1] - ends[0] == length &&
           memcmp(terms + first, terms + ends[0], length * sizeof *terms) == 0;
}

// A totalizer of `count` stretches from this entry on. It never parts a stretch from its repeat.
// NOLINTNEXTLINE(misc-no-recursion)
static GmCounter count_stretches(GmCounting *counting, uint32_t first, const uint32_t *ends,
                                 uint32_t count, uint32_t height)
{
    const GmAccount *account = counting->account;
    if (count == 1 || height == 1)
        return gm_count_any(counting, first, ends[count - 1] - 1);
    uint32_t half = count / 2;
    if (is_repeated(account, half > 1 ? ends[half - 2] : first, ends + half - 1)) {
        if (count == 2)
            return gm_count_twice(counting, first, ends[0] - 1);
        half++;
    }
    const GmCounter left = count_stretches(counting, first, ends, half, height);
    const GmCounter right =
        count_stretches(counting, ends[half - 1], ends + half, count - half, height);
    return gm_count_both(counting, &left, &right, height);
}

static void limit_group(const GmCensus *census, GmCounting *counting, uint32_t group,
                        int64_t too_many)
{
    const GmList *ends = &census->stretch_ends[group - census->first_group];
    if (ends->count == 0 || too_many < 1 || too_many > GM_MAX_CERTIFIED_COUNT)
        return;
    const GmCounter all = count_stretches(counting, gm_account_first(counting->account, group),
                                          ends->items, ends->count, (uint32_t)too_many);
    gm_count_deny(counting, &all, (uint32_t)too_many);
}

bool gm_census_certify(const GmCensus *census, GmCounting *counting, int64_t base, int64_t loss,
                       GmBuffer *text)
{
    const GmAccount *account = counting->account;
    const GmLines *lines = account->lines;
    GmBuffer claim = {0};
    bool refuted = false;
    if (gm_counting_begin(counting, census->first_group,
                          census->first_group + GM_CENSUS_GROUPS - 1)) {
        gm_account_write_group(account, census->first_group, &claim);
        limit_group(census, counting, census->first_group, loss - base);
        for (unsigned axis = 0; axis < GM_AXES; axis++) {
            const uint32_t group = census->first_group + 1 + axis;
            const uint32_t set_size =
                axis == GM_AXIS_ROW ? lines->row_count : lines->count - lines->row_count;
            gm_account_write_set(account, census->lines_along[axis], &claim);
            gm_account_write_group(account, group, &claim);
            limit_group(census, counting, group, loss - set_size);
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
