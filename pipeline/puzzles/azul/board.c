#include "puzzles/azul/azul.h"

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

void azul_work_free(void *context)
{
    AzulWork *work = context;
    gm_azul_board_free(&work->board);
    gm_azul_split_free(&work->split);
    free(work->scores);
    free(work->review.misfit);
}

static size_t area_of(const GmAzulBoard *board)
{
    return (size_t)board->rows * board->columns;
}

static double points_for(const void *board, int64_t score)
{
    double credit = 0;
    gm_azul_credit(board, score, &credit);
    return credit * GM_AZUL_POINTS_PER_BOARD;
}

GmStatus azul_need_components(Answer *answer, GmError *error)
{
    AzulWork *work = answer->work;
    const GmAzulBoard *board = &work->board;
    const GmStatus status = gm_azul_split(board, &work->split, error);
    if (status != GM_OK)
        return status;
    scheduler_claim_memory(&answer->stage->workload.engine->scheduler,
                           area_of(board) + board->cell_count * HELD_BYTES_PER_CELL +
                               work->split.count * HELD_BYTES_PER_COMPONENT);
    answer->size = (GmJobSize){
        .seconds = (double)board->cell_count * ANSWER_SECONDS_PER_CELL,
        .bytes =
            board->cell_count * ANSWER_BYTES_PER_CELL + area_of(board) * ANSWER_BYTES_PER_SQUARE,
    };
    if (board->target > board->baseline)
        answer->goal.marking =
            (Marking){board->target, GM_AZUL_POINTS_PER_BOARD, points_for, board};

    for (size_t i = 0; i < work->split.count; i++) {
        const GmAzulShape *shape = &work->split.components[i].shape;
        const Subject subject = {
            .key = azul_key_of(*shape),
            .data = shape,
            .seconds = gm_azul_expected_seconds(*shape),
        };
        if (!answer_need(answer, &subject))
            return gm_fail_memory(error);
    }
    return GM_OK;
}

// The rows and columns that a shape spans.
static GmCell extent_of(GmAzulShape shape)
{
    GmCell extent = {0};
    for (const GmCell *cell = shape.cells; cell < shape.cells + shape.count; cell++) {
        extent.row = cell->row < extent.row ? extent.row : cell->row + 1;
        extent.column = cell->column < extent.column ? extent.column : cell->column + 1;
    }
    return extent;
}

GmStatus azul_board_with(GmAzulShape shape, GmAzulBoard *board, GmError *error)
{
    const GmCell extent = extent_of(shape);
    *board = (GmAzulBoard){.rows = extent.row, .columns = extent.column};
    if (area_of(board) == 0 || area_of(board) > GM_AZUL_MAX_AREA)
        return gm_fail(error, GM_BAD_INPUT, "no board has just these cells");
    board->occupied = calloc(area_of(board) + 1, 1);
    if (!board->occupied)
        return gm_fail_memory(error);
    for (size_t i = 0; i < shape.count; i++) {
        uint8_t *square = &board->occupied[azul_square_of(board, shape.cells[i])];
        board->cell_count += !*square;
        *square = 1;
    }
    return GM_OK;
}

// ---- The order ----

GmStatus azul_score_components(const AzulWork *work, const GmAzulOrder *order, int64_t **scores,
                               GmError *error)
{
    uint32_t *gains = calloc(area_of(&work->board) + 1, sizeof *gains);
    *scores = calloc(work->split.count + 1, sizeof **scores);
    int64_t whole;
    if (!gains || !*scores) {
        free(gains);
        return gm_fail_memory(error);
    }
    const GmStatus status = gm_azul_score(&work->board, order, &whole, gains, error);
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        const GmAzulComponent *component = &work->split.components[i];
        for (size_t cell = 0; cell < component->shape.count; cell++)
            (*scores)[i] += gains[azul_square_of(&work->board, azul_on_board(component, cell))];
    }
    free(gains);
    return status;
}

typedef struct {
    GmAzulOrder *order;
    const GmAzulComponent *component;
    size_t kept;
} Joining;

static void join_part(const void *search, bool is_kept, void *context)
{
    Joining *joining = context;
    GmAzulOrder *order = joining->order;
    const uint32_t *indices = gm_azul_search_order(search);
    for (size_t turn = 0; turn < joining->component->shape.count; turn++)
        order->cells[order->count++] = azul_on_board(joining->component, indices[turn]);
    joining->kept += is_kept;
}

// The scores are taken from the rules, whatever the searches say.
static GmStatus check_scores(Answer *answer, const int64_t *scores, GmError *error)
{
    const AzulWork *work = answer->work;
    int64_t score = 0;
    for (size_t i = 0; i < work->split.count; i++) {
        const GmCell first = azul_on_board(&work->split.components[i], 0);
        const int64_t bound = search_view(answer->searches[i]).standing.bound;
        if (scores[i] > bound)
            return gm_fail(error, GM_BAD_INPUT,
                           "a fault in gridmill: the component at row %u, column %u scores "
                           "%" PRId64 ", above its bound of %" PRId64,
                           first.row + 1, first.column + 1, scores[i], bound);
        score += scores[i];
    }
    const Goal goal = answer_goal(answer);
    if (goal.is_certified && goal.certified_bound < score)
        return gm_fail(error, GM_BAD_INPUT,
                       "a fault in gridmill: %s has an order that beats its certificate",
                       answer->input->path);
    return GM_OK;
}

GmStatus azul_join(Answer *answer, GmAzulOrder *order, GmError *error)
{
    AzulWork *work = answer->work;
    *order = (GmAzulOrder){.cells = calloc(work->board.cell_count + 1, sizeof(GmCell))};
    GmStatus status = order->cells ? GM_OK : gm_fail_memory(error);
    Joining joining = {.order = order};
    for (size_t i = 0; status == GM_OK && i < work->split.count; i++) {
        joining.component = &work->split.components[i];
        status = search_look(answer->searches[i], join_part, &joining, error);
    }
    if (status != GM_OK)
        return status;
    int64_t *scores;
    status = azul_score_components(work, order, &scores, error);
    free(work->scores);
    work->scores = scores;
    work->kept = joining.kept;
    return status == GM_OK ? check_scores(answer, scores, error) : status;
}

// ---- The figures ----

typedef struct {
    size_t index;
    int64_t gap;
} Open;

static int compare_gaps(const void *left, const void *right)
{
    const Open *a = left;
    const Open *b = right;
    if (a->gap != b->gap)
        return a->gap > b->gap ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static json_t *describe_component(const Answer *answer, Open open)
{
    const AzulWork *work = answer->work;
    const GmAzulComponent *component = &work->split.components[open.index];
    const GmCell extent = extent_of(component->shape);
    const SearchView view = search_view(answer->searches[open.index]);
    const int64_t score = work->scores[open.index];
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o}", "index",
                     (json_int_t)open.index, "row", (json_int_t)component->origin.row + 1, "column",
                     (json_int_t)component->origin.column + 1, "rows", (json_int_t)extent.row,
                     "columns", (json_int_t)extent.column, "cells",
                     (json_int_t)component->shape.count, "score", (json_int_t)score, "bound",
                     (json_int_t)score + open.gap, "gap", (json_int_t)open.gap, "rounds",
                     (json_int_t)view.rounds, "seconds", json_seconds(view.seconds));
}

// A component is open until the checker has accepted that nothing beats its order.
static size_t find_open(const Answer *answer, GmStanding *whole, Open *open)
{
    const AzulWork *work = answer->work;
    size_t count = 0;
    for (size_t i = 0; i < work->split.count; i++) {
        const SearchView view = search_view(answer->searches[i]);
        whole->score += work->scores[i];
        whole->bound += view.standing.bound;
        if (!view.accepted || view.standing.score != work->scores[i])
            open[count++] = (Open){i, view.standing.bound - work->scores[i]};
    }
    qsort(open, count, sizeof *open, compare_gaps);
    return count;
}

void azul_describe(Answer *answer, const char *key, size_t most, json_t *entry)
{
    const AzulWork *work = answer->work;
    const Goal goal = answer_goal(answer);
    Open *open = allocate(work->split.count, sizeof *open);
    GmStanding whole = {0};
    size_t count = find_open(answer, &whole, open);
    // A certificate may outlast the search that it was made from, and prove more than today's.
    if (goal.is_certified && goal.certified_bound < whole.bound)
        whole.bound = goal.certified_bound;
    const int64_t gap = whole.bound - whole.score;
    const bool is_optimal = goal.is_certified && goal.certified_bound == whole.score;
    count = is_optimal ? 0 : count;

    json_t *list = json_array();
    for (size_t i = 0; i < count && i < most; i++)
        json_array_append_new(
            list, describe_component(answer,
                                     (Open){open[i].index, open[i].gap < gap ? open[i].gap : gap}));
    free(open);
    json_object_update_new(entry,
                           json_pack("{s:I, s:I, s:I, s:I, s:b, s:o}", "proved",
                                     (json_int_t)(work->split.count - count), "score",
                                     (json_int_t)whole.score, "bound", (json_int_t)whole.bound,
                                     "gap", (json_int_t)gap, "optimal", is_optimal, key, list));
    if (goal.is_certified)
        json_set_integer(entry, "certified_bound", goal.certified_bound);
}
