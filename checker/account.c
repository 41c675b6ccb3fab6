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
    account->base = account->first_live_entry = 0;
    account->entries.count = account->groups.count = 0;
    account->credits.items = renew(input, account->credits.items, account->fact_count, 1);
    account->credits.count = account->credits.capacity = account->fact_count;
}

void account_free(Account *account)
{
    free(account->shape.items);
    free(account->credits.items);
    free(account->entries.items);
    free(account->groups.items);
}

// Only while a set is being read, and for a cell that has had its turn.
static bool has_role(const Account *account, uint32_t cell, unsigned role)
{
    return memcmp(&account->credits.items[FACTS * cell], CREDITS[role], FACTS) == 0;
}

// A line is in the set with all its cells or with none, and is counted at its first cell. No two
// lines of the set cross, since a cell has only one role.
static inline void check_line(Account *account, Input *input, uint32_t cell, unsigned side,
                              unsigned role)
{
    const Board *board = account->board;
    const uint32_t before = board_beside(board, account->shape.items[cell], side);
    const bool in_set = has_role(account, cell, role);
    if (board_has_cell(board, before))
        require(input, has_role(account, board->cell_at[before], role) == in_set,
                "the set holds only a part of a line");
    else
        account->base += in_set;
}

void account_read_set(Account *account, Input *input)
{
    account->base = 0;
    for (uint32_t cell = 0; cell < account->shape.count; cell++) {
        const int symbol = read_symbol(input);
        const unsigned role = symbol == '-' ? IN_ROW : symbol == '|' ? IN_COLUMN : IN_NEITHER;
        require(input, role != IN_NEITHER || symbol == '.',
                "a cell of a set must be '-', '|' or '.'");
        memcpy(&account->credits.items[FACTS * cell], CREDITS[role], FACTS);
        check_line(account, input, cell, LEFT, IN_ROW);
        check_line(account, input, cell, UP, IN_COLUMN);
    }
    for (; account->first_live_entry < account->entries.count; account->first_live_entry++)
        account->credits.items[account->fact_count + account->first_live_entry] = 0;
}

// If k entries hold, so do just k of the new terms: the sum of the credits that hold is unchanged.
void account_read_group(Account *account, Input *input)
{
    const uint32_t group = account->groups.count;
    const uint32_t last_term = account->credits.count - 1;
    PUSH(input, account->groups, MAX_ENTRIES, (Group){account->entries.count, account->base});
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
