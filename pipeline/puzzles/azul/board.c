#include "puzzles/azul/board.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    // What stays in memory for the whole run: a shape's cells and its best order, and its search.
    HELD_BYTES_PER_CELL = 16,
    HELD_BYTES_PER_COMPONENT = 800,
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

GmJobSize azul_answer_size(const AzulWork *work)
{
    const size_t cells = work->board.cell_count;
    return (GmJobSize){
        .seconds = (double)cells * ANSWER_SECONDS_PER_CELL,
        .bytes = cells * ANSWER_BYTES_PER_CELL + area_of(&work->board) * ANSWER_BYTES_PER_SQUARE,
    };
}

static double points_for(const void *board, int64_t score)
{
    double credit = 0;
    gm_azul_credit(board, score, &credit);
    return credit * GM_AZUL_POINTS_PER_BOARD;
}

GmStatus azul_work_start(AzulWork *work, Workload *workload, Goal *goal, Search ***searches,
                         size_t *count, GmError *error)
{
    const GmAzulBoard *board = &work->board;
    const GmStatus status = gm_azul_split(board, &work->split, error);
    if (status != GM_OK)
        return status;
    *searches = calloc(work->split.count + 1, sizeof(Search *));
    if (!*searches)
        return gm_fail_memory(error);
    scheduler_claim_memory(&workload->context.batch->scheduler,
                           area_of(board) + board->cell_count * HELD_BYTES_PER_CELL +
                               work->split.count * HELD_BYTES_PER_COMPONENT);
    if (board->target > board->baseline)
        goal->marking = (Marking){board->target, GM_AZUL_POINTS_PER_BOARD, points_for, board};

    for (*count = 0; *count < work->split.count; ++*count) {
        const GmAzulShape *shape = &work->split.components[*count].shape;
        const Subject subject = {
            .key = key_of(shape->cells, shape->count * sizeof *shape->cells),
            .data = shape,
            .weight = gm_azul_expected_seconds(*shape),
        };
        (*searches)[*count] = workload_need(workload, &subject, goal);
        if (!(*searches)[*count]) {
            ++*count; // the workload may hold the shape all the same
            return gm_fail_memory(error);
        }
    }
    return GM_OK;
}

GmStatus azul_score_components(const AzulWork *work, const GmAzulOrder *order, int64_t **scores,
                               GmError *error)
{
    uint32_t *gains = calloc(area_of(&work->board) + 1, sizeof *gains);
    *scores = calloc(work->split.count + 1, sizeof **scores);
    int64_t whole;
    const GmStatus status = gains && *scores
                                ? gm_azul_score(&work->board, order, &whole, gains, error)
                                : gm_fail_memory(error);
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        const GmAzulComponent *component = &work->split.components[i];
        for (size_t cell = 0; cell < component->shape.count; cell++)
            (*scores)[i] += gains[azul_square_of(&work->board, azul_on_board(component, cell))];
    }
    free(gains);
    return status;
}

typedef struct {
    AzulAnswer *answer;
    const GmAzulComponent *component;
    GmStanding *part;
} Joining;

static void join_part(const void *search, bool is_kept, void *context)
{
    const Joining *joining = context;
    GmAzulOrder *order = &joining->answer->order;
    const uint32_t *indices = gm_azul_search_order(search);
    for (size_t turn = 0; turn < joining->component->shape.count; turn++)
        order->cells[order->count++] = azul_on_board(joining->component, indices[turn]);
    joining->part->bound = gm_azul_search_bound(search);
    joining->answer->kept += is_kept;
}

// The scores are taken from the rules, whatever the searches say.
static GmStatus judge(const AzulWork *work, AzulAnswer *answer, GmError *error)
{
    int64_t *scores;
    GmStatus status = azul_score_components(work, &answer->order, &scores, error);
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        GmStanding *part = &answer->parts[i];
        const GmCell first = azul_on_board(&work->split.components[i], 0);
        part->score = scores[i];
        standing_add(&answer->whole, *part, 1, GM_SCORES_ADD_UP);
        answer->proved += part->score == part->bound;
        if (part->score > part->bound)
            status = gm_fail(error, GM_BAD_INPUT,
                             "a fault in gridmill: the component at row %u, column %u scores "
                             "%" PRId64 ", above its bound of %" PRId64,
                             first.row + 1, first.column + 1, part->score, part->bound);
    }
    free(scores);
    return status;
}

GmStatus azul_answer_make(const AzulWork *work, Search *const *searches, AzulAnswer *answer,
                          GmError *error)
{
    *answer = (AzulAnswer){
        .order.cells = calloc(work->board.cell_count + 1, sizeof(GmCell)),
        .parts = calloc(work->split.count + 1, sizeof(GmStanding)),
    };
    GmStatus status = answer->order.cells && answer->parts ? GM_OK : gm_fail_memory(error);
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        Joining joining = {answer, &work->split.components[i], &answer->parts[i]};
        status = search_look(searches[i], join_part, &joining, error);
    }
    return status == GM_OK ? judge(work, answer, error) : status;
}

void azul_answer_free(AzulAnswer *answer)
{
    gm_azul_order_free(&answer->order);
    free(answer->parts);
}

GmCell azul_extent_of(const GmAzulComponent *component)
{
    const GmAzulShape shape = component->shape;
    GmCell extent = {shape.cells[shape.count - 1].row + 1, 0};
    for (size_t i = 0; i < shape.count; i++)
        if (shape.cells[i].column >= extent.column)
            extent.column = shape.cells[i].column + 1;
    return extent;
}

static int compare_gaps(const void *left, const void *right)
{
    const GmStanding *a = *(const GmStanding *const *)left;
    const GmStanding *b = *(const GmStanding *const *)right;
    if (a->bound - a->score != b->bound - b->score)
        return a->bound - a->score > b->bound - b->score ? -1 : 1;
    return (a > b) - (a < b);
}

static json_t *describe_component(const AzulWork *work, size_t index, GmStanding part,
                                  SearchView view)
{
    const GmAzulComponent *component = &work->split.components[index];
    const GmCell extent = azul_extent_of(component);
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o}", "index",
                     (json_int_t)index, "row", (json_int_t)component->origin.row + 1, "column",
                     (json_int_t)component->origin.column + 1, "rows", (json_int_t)extent.row,
                     "columns", (json_int_t)extent.column, "cells",
                     (json_int_t)component->shape.count, "score", (json_int_t)part.score, "bound",
                     (json_int_t)part.bound, "gap", (json_int_t)(part.bound - part.score), "rounds",
                     (json_int_t)view.rounds, "seconds", json_seconds(view.seconds));
}

json_t *azul_list_open(const AzulWork *work, Search *const *searches, const AzulAnswer *answer,
                       size_t most)
{
    const GmStanding **open = calloc(work->split.count - answer->proved + 1, sizeof(GmStanding *));
    if (!open)
        return NULL;
    size_t count = 0;
    for (const GmStanding *part = answer->parts; part < answer->parts + work->split.count; part++)
        if (part->score < part->bound)
            open[count++] = part;
    qsort(open, count, sizeof(GmStanding *), compare_gaps);

    json_t *list = json_array();
    for (size_t i = 0; i < count && i < most; i++) {
        const size_t index = (size_t)(open[i] - answer->parts);
        json_array_append_new(
            list, describe_component(work, index, *open[i], search_view(searches[index])));
    }
    free(open);
    return list;
}
