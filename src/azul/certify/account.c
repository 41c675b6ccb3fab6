#include "azul/certify/account.h"

#include "azul/certify/statement.h"

bool gm_account_open(GmAccount *account, const GmLedger *ledger, uint32_t cores, GmMeter *meter)
{
    account->fact_count = account->graph->cell_count * GM_FACTS;
    uint32_t entry = 0;
    for (uint32_t core = 0; core < cores; core++) {
        for (; entry < ledger->core_ends.items[core]; entry++) {
            const uint32_t term = gm_account_term(account, ledger, ledger->entries.items[entry]);
            if (term == GM_NONE)
                return false;
            gm_account_add(account, term, meter);
        }
        gm_account_end_group(account, meter);
    }
    return gm_meter_ok(meter);
}

void gm_account_free(GmAccount *account)
{
    gm_list_free(&account->entries);
    gm_list_free(&account->group_at);
    gm_list_free(&account->group_ends);
}

void gm_account_add(GmAccount *account, uint32_t term, GmMeter *meter)
{
    gm_list_push(&account->entries, term, meter);
    gm_list_push(&account->group_at, account->group_ends.count, meter);
}

void gm_account_end_group(GmAccount *account, GmMeter *meter)
{
    gm_list_push(&account->group_ends, account->entries.count, meter);
}

uint32_t gm_account_term(const GmAccount *account, const GmLedger *ledger, uint32_t term)
{
    if (term >= ledger->first_count_term)
        return account->fact_count + (term - ledger->first_count_term);
    const uint32_t cell = term / GM_CELL_TERMS;
    const unsigned axis = gm_ledger_independent_axis(ledger, cell);
    if (axis == GM_AXES && term % GM_CELL_TERMS == GM_TERM_SECOND_START)
        return GM_NONE;
    const unsigned facts[GM_CELL_TERMS] = {
        [GM_TERM_ROW_PEAK] = GM_FACT_PEAK + GM_AXIS_ROW,
        [GM_TERM_COLUMN_PEAK] = GM_FACT_PEAK + GM_AXIS_COLUMN,
        [GM_TERM_SECOND_START] = GM_FACT_PEAK + axis,
        [GM_TERM_LONE_START] = axis < GM_AXES ? GM_FACT_START_ONLY + (axis ^ 1) : GM_FACT_START,
    };
    return cell * GM_FACTS + facts[term % GM_CELL_TERMS];
}

void gm_account_write_set(const GmAccount *account, const bool *independent, GmBuffer *text)
{
    const GmLines *lines = account->lines;
    const uint32_t cell_count = account->graph->cell_count;
    gm_buffer_puts(text, "set ");
    char *roles = gm_buffer_reserve(text, cell_count);
    if (!roles)
        return;
    for (uint32_t cell = 0; cell < cell_count; cell++)
        roles[cell] = (char)(independent[gm_lines_through(lines, cell, GM_AXIS_ROW)]      ? '-'
                             : independent[gm_lines_through(lines, cell, GM_AXIS_COLUMN)] ? '|'
                                                                                          : '.');
    gm_buffer_commit(text, cell_count);
    gm_buffer_puts(text, "\n");
}

void gm_account_write_group(const GmAccount *account, uint32_t group, GmBuffer *text)
{
    if (gm_account_is_empty(account, group))
        return;
    const uint32_t first = gm_account_first(account, group);
    const uint32_t last = gm_account_last(account, group);
    char *end = gm_statement_begin(text, "group", last - first + 1);
    if (!end)
        return;
    for (uint32_t i = first; i <= last; i++)
        end = gm_statement_add(end, false, account->entries.items[i]);
    gm_statement_end(text, end);
}
