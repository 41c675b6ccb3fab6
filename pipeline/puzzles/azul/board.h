// A whole board: split into components for the workload, and put together from their results.
#ifndef PUZZLES_AZUL_BOARD_H
#define PUZZLES_AZUL_BOARD_H

#include "engine/workload.h"
#include "os/json.h"

#include <gridmill/azul_search.h>

#define AZUL_SOLVER                           \
    {                                         \
        "azul", "shapes", gm_azul_search_kind \
    }

typedef struct {
    GmAzulBoard board;
    GmAzulSplit split;
    bool is_certified;
    int64_t certified_bound;
} AzulWork;

void azul_work_free(AzulWork *work);

// Splits the board and asks for a search of each component, towards the goal, whose marking it
// sets. *count says how many it got. The caller frees *searches.
GmStatus azul_work_start(AzulWork *work, Workload *workload, Goal *goal, Search ***searches,
                         size_t *count, GmError *error);
// What joining, checking, writing and drawing its answer take.
GmJobSize azul_answer_size(const AzulWork *work);

static inline GmCell azul_on_board(const GmAzulComponent *component, size_t index)
{
    const GmCell cell = component->shape.cells[index];
    return (GmCell){component->origin.row + cell.row, component->origin.column + cell.column};
}

static inline size_t azul_square_of(const GmAzulBoard *board, GmCell cell)
{
    return (size_t)cell.row * board->columns + cell.column;
}

// Checks an order by the rules, and gives the score of each component. The caller frees *scores.
GmStatus azul_score_components(const AzulWork *work, const GmAzulOrder *order, int64_t **scores,
                               GmError *error);

typedef struct {
    GmAzulOrder order;
    GmStanding *parts; // for each component: its score, by the rules, and its bound
    GmStanding whole;
    size_t proved; // components whose score equals their bound
    size_t kept;   // those whose order is from an earlier answer, and beats their search's
} AzulAnswer;

// Joins the best orders that the searches know, and checks the whole. Call azul_answer_free() even
// after a failure.
GmStatus azul_answer_make(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                          GmError *error);
void azul_answer_free(AzulAnswer *answer);

// The first `most` of the open components, by falling gap, as a JSON array. NULL if memory ran out.
json_t *azul_list_open(const AzulWork *work, Search *const *searches, const AzulAnswer *answer,
                       size_t most);
// The rows and columns that a component spans.
GmCell azul_extent_of(const GmAzulComponent *component);

#endif
