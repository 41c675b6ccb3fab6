// The account of what every order of one shape must lose.
//
// A term is a statement about an order. Each function here keeps this true of every order:
//
//     scale * loss >= base + the sum of the credits of the terms that hold
#ifndef CHECKER_ACCOUNT_H
#define CHECKER_ACCOUNT_H

#include "board.h"

enum { MAX_ENTRIES = 1 << 23, MAX_SCALE = 16 };

// The first terms are facts about cells, numbered FACTS * cell + kind.
enum {
    ROW_PEAK,          // both neighbours in the row come earlier
    COLUMN_PEAK,       // both in the column do
    START,             // none in the row does, or none in the column
    ROW_ONLY_START,    // none in the row does, but one in the column
    COLUMN_ONLY_START, // the reverse
    FACTS,
};

// Groups of terms stand one after another in a list of entries. Each entry also makes a new term,
// numbered fact_count + entry: a group's k-th entry makes "at least k of its entries hold".
typedef struct {
    uint32_t term;
    uint32_t group;
} Entry;

typedef struct {
    uint32_t first_entry;
    // For every order, scale * loss >= base + the number of its entries that hold.
    uint32_t scale;
    uint32_t base;
} Group;

typedef struct {
    const Board *board;
    Shape shape;
    uint32_t fact_count;
    uint32_t scale;
    uint32_t base;
    uint8_t *roles;        // by cell, in the last set
    LIST(uint8_t) credits; // by term
    LIST(Entry) entries;
    LIST(Group) groups;
    uint32_t first_live_entry; // the terms of earlier ones lost their credit to a new set
} Account;

// Starts on the shape that has just been claimed, with no base and no credit.
void account_open(Account *account, Input *input);
void account_free(Account *account);

// Each reads the rest of its statement.
void account_read_set(Account *account, Input *input);
void account_read_add(Account *account, Input *input);
void account_read_group(Account *account, Input *input);

// Moves the credit of "at least 1 of the last group's entries holds" to the base. The caller must
// go on to prove that term for every order.
void account_take_core(Account *account, Input *input);

// What every order loses at least, if that is so for scale * loss and this total.
static inline uint32_t least_loss(uint32_t total, uint32_t scale)
{
    return (total + scale - 1) / scale;
}

#endif
