#include "azul/bound/account.h"

#include <stdlib.h>
#include <string.h>

// A term on its way into a group.
typedef struct {
    uint32_t term;
    uint32_t copies;
    uint32_t family;
    uint32_t middle; // the term in the middle of its stretch
} Member;

typedef struct {
    const uint32_t *terms;
    uint32_t size;
} Stretch;

GmAccount gm_account_start(const GmGraph *graph, const GmLines *lines, GmMeter *meter)
{
    return (GmAccount){
        .graph = graph, .lines = lines, .meter = meter, .fact_count = graph->cell_count * GM_FACTS};
}

void gm_account_free(GmAccount *account)
{
    gm_list_free(&account->entries);
    gm_list_free(&account->group_at);
    gm_list_free(&account->stretch_end);
    gm_list_free(&account->original);
    gm_list_free(&account->group_ends);
}

static int compare(uint32_t first, uint32_t second)
{
    return (first > second) - (first < second);
}

static int compare_members(const void *left, const void *right)
{
    const Member *first = left;
    const Member *second = right;
    if (first->middle != second->middle)
        return compare(first->middle, second->middle);
    if (first->family != second->family)
        return compare(first->family, second->family);
    if (first->copies != second->copies)
        return compare(first->copies, second->copies);
    return compare(first->term, second->term);
}

static uint32_t stretch_size(const Member *members, uint32_t count)
{
    uint32_t size = 1;
    while (size < count && members[size].family == members->family &&
           members[size].copies == members->copies)
        size++;
    return size;
}

static void add_stretch(GmAccount *account, const Member *members, uint32_t size)
{
    const uint32_t end = account->entries.count + size;
    for (uint32_t i = 0; i < size; i++) {
        gm_list_push(&account->original, account->entries.count, account->meter);
        gm_list_push(&account->entries, members[i].term, account->meter);
        gm_list_push(&account->group_at, account->group_ends.count, account->meter);
        gm_list_push(&account->stretch_end, end, account->meter);
    }
}

// Stretches follow in the order of their middle cells, so that a totalizer adds up neighbours
// first.
static void add_group(GmAccount *account, Member *members, uint32_t count)
{
    qsort(members, count, sizeof *members, compare_members);
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = stretch_size(members + first, count - first);
        for (uint32_t i = 0; i < size; i++)
            members[first + i].middle = members[first + size / 2].term;
    }
    qsort(members, count, sizeof *members, compare_members);
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = stretch_size(members + first, count - first);
        for (uint32_t copy = 0; copy < members[first].copies; copy++)
            add_stretch(account, members + first, size);
    }
    gm_list_push(&account->group_ends, account->entries.count, account->meter);
    gm_meter_tick(account->meter, 8 * (uint64_t)count);
}

static Member member_of(const GmAccount *account, uint32_t term, uint32_t copies)
{
    const uint32_t family =
        term < account->fact_count ? gm_fact_family(account->lines, term) : term;
    return (Member){term, copies, family, 0};
}

void gm_account_add_cores(GmAccount *account, const GmLedger *ledger, uint32_t cores)
{
    GmArena arena = {0};
    Member *members = gm_arena_array(&arena, ledger->entries.count, sizeof *members);
    const uint32_t first_count = account->fact_count + account->entries.count;
    for (uint32_t core = 0; gm_meter_allocated(account->meter, &arena) && core < cores; core++) {
        uint32_t count = 0;
        for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
             i++) {
            const uint32_t term = ledger->entries.items[i];
            members[count++] = member_of(account,
                                         term < ledger->first_count_term
                                             ? gm_ledger_fact(ledger, term)
                                             : first_count + (term - ledger->first_count_term),
                                         1);
        }
        add_group(account, members, count);
    }
    gm_arena_free(&arena);
}

// Leaves out facts that no order makes true. Returns how many it has listed.
static uint32_t list_unspent_facts(const GmAccount *account, const GmLedger *ledger, uint32_t cell,
                                   uint32_t most_copies, Member *members)
{
    uint32_t copies[GM_FACTS] = {0};
    for (uint32_t term = gm_ledger_first_term(ledger, cell);
         term < gm_ledger_first_term(ledger, cell + 1); term++)
        if (!ledger->spent.items[term] && gm_ledger_fact(ledger, term) != GM_NONE)
            copies[gm_ledger_fact(ledger, term) % GM_FACTS]++;
    uint32_t count = 0;
    for (unsigned kind = 0; kind < GM_FACTS; kind++)
        if (copies[kind] > 0 && gm_facts_possible(account->graph->links[cell]) >> kind & 1U)
            members[count++] = member_of(account, cell * GM_FACTS + kind,
                                         (uint32_t)gm_least(copies[kind], most_copies));
    return count;
}

void gm_account_add_rest(GmAccount *account, const GmLedger *ledger, uint32_t slack)
{
    GmArena arena = {0};
    Member *members =
        gm_arena_array(&arena, account->fact_count + ledger->entries.count, sizeof *members);
    if (gm_meter_allocated(account->meter, &arena)) {
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < account->graph->cell_count; cell++)
            count += list_unspent_facts(account, ledger, cell, slack + 1, members + count);
        const uint32_t first_count =
            account->fact_count + account->entries.count - ledger->entries.count;
        for (uint32_t core = 0; core < gm_ledger_core_count(ledger); core++) {
            uint32_t taken = 0;
            for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
                 i++)
                if (!ledger->spent.items[ledger->first_count_term + i] && taken++ <= slack)
                    members[count++] = member_of(account, first_count + i, 1);
        }
        add_group(account, members, count);
    }
    gm_arena_free(&arena);
}

static int compare_terms(const Stretch *first, const Stretch *second)
{
    return first->size != second->size
               ? compare(first->size, second->size)
               : memcmp(first->terms, second->terms, first->size * sizeof *first->terms);
}

static int compare_stretches(const void *left, const void *right)
{
    const Stretch *first = left;
    const Stretch *second = right;
    const int by_terms = compare_terms(first, second);
    return by_terms != 0 ? by_terms
                         : (first->terms > second->terms) - (first->terms < second->terms);
}

void gm_account_find_originals(GmAccount *account)
{
    GmArena arena = {0};
    const uint32_t *terms = account->entries.items;
    Stretch *stretches = gm_arena_array(&arena, account->entries.count, sizeof *stretches);
    if (gm_meter_allocated(account->meter, &arena)) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < account->entries.count; i = account->stretch_end.items[i])
            stretches[count++] = (Stretch){terms + i, account->stretch_end.items[i] - i};
        qsort(stretches, count, sizeof *stretches, compare_stretches);
        for (uint32_t i = 1; i < count; i++)
            if (compare_terms(&stretches[i - 1], &stretches[i]) == 0)
                account->original.items[stretches[i].terms - terms] =
                    account->original.items[stretches[i - 1].terms - terms];
        gm_meter_tick(account->meter, 16 * (uint64_t)count);
    }
    gm_arena_free(&arena);
}
