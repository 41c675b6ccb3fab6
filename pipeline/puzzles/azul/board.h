// A whole board: split into components for the campaign, and put together from their results.
#ifndef PUZZLES_AZUL_BOARD_H
#define PUZZLES_AZUL_BOARD_H

#include "engine/campaign.h"

#include <gridmill/azul.h>

typedef struct {
    GmAzulBoard board;
    GmAzulSplit split;
} AzulWork;

void azul_work_free(AzulWork *work);

// Splits the board and asks for a search of each component, which `waiter` then waits for. Sets
// the waiter's size to what making the answer takes. The caller frees *searches.
GmStatus azul_work_start(AzulWork *work, Campaign *campaign, Task *waiter, Search ***searches,
                         GmError *error);

typedef struct {
    GmAzulOrder order;
    int64_t score; // by the rules
    int64_t bound;
    size_t proved; // components whose score, by the rules, equals their bound
} AzulAnswer;

// Joins the searches' orders and checks the whole. The caller frees the order, even on failure.
GmStatus azul_work_answer(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                          GmError *error);

// Fills in the figures for an order from elsewhere, against the best bounds ever journalled.
GmStatus azul_work_judge(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                         GmError *error);

#endif
