#include "account.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TERMS = FACTS * MAX_SQUARES + MAX_ENTRIES };

// A cell's role says which of its two lines is in the independent set. A line with p peaks has
// p + 1 starts, so there a peak costs a second point. Any other start costs its cell one.
enum { IN_ROW, IN_COLUMN, IN_NEITHER, ROLES };
static const uint8_t CREDITS[ROLES][FACTS] = {
    [IN_ROW] = {[ROW_PEAK] = 2, [COLUMN_PEAK] = 1, [COLUMN_ONLY_START] = 1},
    [IN_COLUMN] = {[ROW_PEAK] = 1, [COLUMN_PEAK] = 2, [ROW_ONLY_START] = 1},
    [IN_NEITHER] = {[ROW_PEAK] = 1, [COLUMN_PEAK] = 1, [START] = 1},
};

void account_open(Account *account, Input *input)
{
    account->fact_count = FACTS * account->shape.count;
    account->scale = 1;
    account->base = account->first_live_entry = 0;
    account->entries.count = account->groups.count = 0;
    account->roles = renew(input, account->roles, account->shape.count, 1);
    account->credits.items = renew(input, account->credits.items, account->fact_count, 1);
    account->credits.count = account->credits.capacity = account->fact_count;
}

void account_free(Account *account)
{
    free(account->shape.items);
    free(account->roles);
    free(account->credits.items);
    free(account->entries.items);
    free(account->groups.items);
}

// A line is in the set with all its cells or with none, and is counted at its first cell. No two
// lines of the set cross, since a cell has only one role.
static inline void check_line(Account *account, Input *input, uint32_t cell, unsigned side,
                              unsigned role)
{
    const Board *board = account->board;
    const uint32_t before = board_beside(board, account->shape.items[cell], side);
    const bool in_set = account->roles[cell] == role;
    if (board_has_cell(board, before))
        require(input, (account->roles[board->cell_at[before]] == role) == in_set,
                "the set holds only a part of a line");
    else
        account->base += in_set;
}

// The set's own inequality, with a scale of 1, is added to the account's.
void account_read_add(Account *account, Input *input)
{
    require(input, ++account->scale <= MAX_SCALE, "the limit MAX_SCALE is passed");
    for (uint32_t cell = 0; cell < account->shape.count; cell++) {
        const int symbol = read_symbol(input);
        const uint8_t role = symbol == '-' ? IN_ROW : symbol == '|' ? IN_COLUMN : IN_NEITHER;
        require(input, role != IN_NEITHER || symbol == '.',
                "a cell of a set must be '-', '|' or '.'");
        account->roles[cell] = role;
        for (uint32_t kind = 0; kind < FACTS; kind++)
            account->credits.items[FACTS * cell + kind] += CREDITS[role][kind];
        check_line(account, input, cell, LEFT, IN_ROW);
        check_line(account, input, cell, UP, IN_COLUMN);
    }
}

void account_read_set(Account *account, Input *input)
{
    account->scale = account->base = 0;
    memset(account->credits.items, 0, account->fact_count);
    for (; account->first_live_entry < account->entries.count; account->first_live_entry++)
        account->credits.items[account->fact_count + account->first_live_entry] = 0;
    account_read_add(account, input);
}

// If k entries hold, so do just k of the new terms: the sum of the credits that hold is unchanged.
void account_read_group(Account *account, Input *input)
{
    const uint32_t group = account->groups.count;
    const uint32_t last_term = account->credits.count - 1;
    PUSH(input, account->groups, MAX_ENTRIES,
         (Group){account->entries.count, account->scale, account->base});
    do {
        const uint32_t term = (uint32_t)read_number(input, 0, last_term, "a term");
        if (account->credits.items[term] == 0)
            reject(input, "term %u has no credit left", term);
        account->credits.items[term]--;
        PUSH(input, account->entries, MAX_ENTRIES, (Entry){term, group});
        PUSH(input, account->credits, MAX_TERMS, 1);
    } while (line_has_more(input));
}

void account_take_core(Account *account, Input *input)
{
    require(input, account->groups.count > 0, "a core needs a group");
    const Group *group = &account->groups.items[account->groups.count - 1];
    uint8_t *credit = &account->credits.items[account->fact_count + group->first_entry];
    require(input, *credit > 0, "the last group has no credit left for a core");
    --*credit;
    account->base++;
}
