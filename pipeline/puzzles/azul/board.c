#include "puzzles/azul/board.h"

#include <gridmill/azul_search.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    // What stays in memory for the whole run: a shape's cells and its best order, and its search.
    HELD_BYTES_PER_CELL = 16,
    HELD_BYTES_PER_COMPONENT = 700,
    // What joining, checking, writing and drawing an answer take besides.
    ANSWER_BYTES_PER_CELL = 48,
    ANSWER_BYTES_PER_SQUARE = 12,
};

// The same work in time, with packing, and with settling for a plain order at a time limit.
static const double ANSWER_SECONDS_PER_CELL = 0.5e-6;

void azul_work_free(AzulWork *work)
{
    gm_azul_board_free(&work->board);
    gm_azul_split_free(&work->split);
}

static size_t area_of(const GmAzulBoard *board)
{
    return (size_t)board->rows * board->columns;
}

static void budget_for(const AzulWork *work, Batch *batch, Task *waiter)
{
    const size_t cells = work->board.cell_count;
    const size_t area = area_of(&work->board);
    waiter->size = (GmJobSize){
        .seconds = (double)cells * ANSWER_SECONDS_PER_CELL,
        .bytes = cells * ANSWER_BYTES_PER_CELL + area * ANSWER_BYTES_PER_SQUARE,
    };
    batch_reserve_time(batch, waiter->size.seconds);
    scheduler_claim_memory(&batch->scheduler, area + cells * HELD_BYTES_PER_CELL +
                                                  work->split.count * HELD_BYTES_PER_COMPONENT);
}

GmStatus azul_work_start(AzulWork *work, Campaign *campaign, Task *waiter, Search ***searches,
                         GmError *error)
{
    const GmStatus status = gm_azul_split(&work->board, &work->split, error);
    if (status != GM_OK)
        return status;
    budget_for(work, campaign->batch, waiter);
    *searches = calloc(work->split.count + 1, sizeof(Search *));
    if (!*searches)
        return gm_fail_memory(error);

    for (size_t i = 0; i < work->split.count; i++) {
        const GmAzulShape *shape = &work->split.components[i].shape;
        const Subject subject = {
            .key = key_of(shape->cells, shape->count * sizeof *shape->cells),
            .data = shape,
            .weight = gm_azul_expected_seconds(*shape),
        };
        (*searches)[i] = campaign_need(campaign, &subject, waiter);
        if (!(*searches)[i])
            return gm_fail_memory(error);
    }
    return GM_OK;
}

static GmCell on_board(const GmAzulComponent *component, size_t index)
{
    const GmCell cell = component->shape.cells[index];
    return (GmCell){component->origin.row + cell.row, component->origin.column + cell.column};
}

static int64_t score_of(const AzulWork *work, const GmAzulComponent *component,
                        const uint32_t *gains)
{
    int64_t score = 0;
    for (size_t i = 0; i < component->shape.count; i++) {
        const GmCell cell = on_board(component, i);
        score += gains[(size_t)cell.row * work->board.columns + cell.column];
    }
    return score;
}

static int64_t own_bound(const Search *search)
{
    return search->view.standing.bound;
}

static GmStatus judge(const AzulWork *work, Search *const *searches,
                      int64_t (*bound_of)(const Search *), AzulAnswer *answer, GmError *error)
{
    uint32_t *gains = calloc(area_of(&work->board) + 1, sizeof *gains);
    if (!gains)
        return gm_fail_memory(error);
    GmStatus status = gm_azul_score(&work->board, &answer->order, &answer->score, gains, error);
    answer->bound = 0;
    answer->proved = 0;
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        const GmAzulComponent *component = &work->split.components[i];
        const int64_t score = score_of(work, component, gains);
        const int64_t bound = bound_of(searches[i]);
        answer->bound += bound;
        answer->proved += score == bound;
        if (score > bound)
            status = gm_fail(error, GM_BAD_INPUT,
                             "a fault in gridmill: the component at row %u, column %u scores "
                             "%" PRId64 ", above its bound of %" PRId64,
                             on_board(component, 0).row + 1, on_board(component, 0).column + 1,
                             score, bound);
    }
    free(gains);
    return status;
}

GmStatus azul_work_answer(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                          GmError *error)
{
    GmAzulOrder *order = &answer->order;
    *order = (GmAzulOrder){.cells = calloc(work->board.cell_count + 1, sizeof(GmCell))};
    if (!order->cells)
        return gm_fail_memory(error);
    for (size_t i = 0; i < work->split.count; i++) {
        const GmAzulComponent *component = &work->split.components[i];
        const uint32_t *indices = gm_azul_search_order(searches[i]->state);
        for (size_t turn = 0; turn < component->shape.count; turn++)
            order->cells[order->count++] = on_board(component, indices[turn]);
    }
    return judge(work, searches, own_bound, answer, error);
}

GmStatus azul_work_judge(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                         GmError *error)
{
    return judge(work, searches, search_best_bound, answer, error);
}
