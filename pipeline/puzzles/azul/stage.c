// The Azul stage: a checked order for each board, unless a better one is there already.

#include "os/console.h"
#include "puzzles/azul/board.h"
#include "puzzles/azul/puzzle.h"
#include "stages/answers.h"
#include "stages/effort.h"
#include "stages/kinds.h"

#include <inttypes.h>

static GmStatus read_board(FILE *stream, const char *name, void *work, GmError *error)
{
    return gm_azul_board_read(stream, name, &((AzulWork *)work)->board, error);
}

static void free_work(void *work)
{
    azul_work_free(work);
}

static GmStatus need(Input *input, GmError *error)
{
    AzulWork *work = input->work;
    const GmAzulBoard *board = &work->board;
    const int64_t header[] = {board->rows, board->columns, board->baseline, board->target};
    input->content = key_join(key_of(header, sizeof header),
                              key_of(board->occupied, (size_t)board->rows * board->columns));
    const GmStatus status =
        azul_work_start(work, &input->stage->campaign, &input->deliver, &input->searches, error);
    input->search_count = work->split.count;
    return status;
}

static GmStatus check(const void *work, FILE *answer, const char *name, json_t *facts,
                      GmError *error)
{
    const GmAzulBoard *board = &((const AzulWork *)work)->board;
    GmAzulOrder order;
    GmStatus status = gm_azul_order_read(answer, name, board, &order, error);
    if (status != GM_OK)
        return status;
    int64_t score = 0;
    status = gm_azul_score(board, &order, &score, NULL, error);
    json_object_set_new(facts, "score", json_integer(score));
    gm_azul_order_free(&order);
    return status;
}

// Replaces `answer` by the one in the file, if that is valid and scores more. A file that cannot
// be read may be either, so that is a failure, and the file is left alone.
static GmStatus prefer_better_file(const Input *input, const char *path, AzulAnswer *answer,
                                   bool *kept, GmError *error)
{
    const AzulWork *work = input->work;
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status != GM_OK)
        return status;
    AzulAnswer present = {0};
    status = gm_azul_order_read(stream, path, &work->board, &present.order, error);
    fclose(stream);
    if (status != GM_OK)
        return status == GM_BAD_INPUT ? GM_OK : status;

    status = azul_work_judge(work, input->searches, &present, error);
    *kept = status == GM_OK && present.score > answer->score;
    if (*kept) {
        console_warning("%s stays: it scores %" PRId64 ", and this run's answer only %" PRId64,
                        path, present.score, answer->score);
        gm_azul_order_free(&answer->order);
        *answer = present;
    } else {
        gm_azul_order_free(&present.order);
    }
    return status;
}

static json_t *facts_of(const AzulWork *work, const AzulAnswer *answer, bool kept)
{
    const GmAzulBoard *board = &work->board;
    json_t *facts =
        json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:b, s:b}", "rows",
                  (json_int_t)board->rows, "columns", (json_int_t)board->columns, "cells",
                  (json_int_t)board->cell_count, "components", (json_int_t)work->split.count,
                  "proved", (json_int_t)answer->proved, "score", (json_int_t)answer->score, "bound",
                  (json_int_t)answer->bound, "gap", (json_int_t)(answer->bound - answer->score),
                  "optimal", answer->bound == answer->score, "kept", kept);
    double credit;
    if (gm_azul_credit(board, answer->score, &credit)) {
        json_object_set_new(facts, "credit", json_real(credit));
        json_object_set_new(facts, "points", json_real(credit * GM_AZUL_POINTS_PER_BOARD));
    }
    return facts;
}

static GmStatus draw(const Input *input, const void *order, GmBuffer *png, GmError *error)
{
    return input->stage->site->painter.azul(&((const AzulWork *)input->work)->board, order, png,
                                            error);
}

static GmStatus write_best(Input *input, AzulAnswer *answer, GmError *error)
{
    const Path path = answer_path(input->stage->site, input->stage->name, input->file->name);
    GmBuffer text = {0};
    gm_azul_order_format(&answer->order, &text);
    GmStatus status = GM_OK;
    bool kept = false;
    if (file_exists(path.text) && !file_holds(path.text, &text))
        status = prefer_better_file(input, path.text, answer, &kept, error);
    if (kept) {
        // The same bytes as the file's, unless an editor has been at it.
        gm_buffer_clear(&text);
        gm_azul_order_format(&answer->order, &text);
    }
    if (status == GM_OK)
        status = answer_write(input, &text, facts_of(input->work, answer, kept), error);
    gm_buffer_free(&text);
    return status;
}

static GmStatus deliver(Input *input, GmError *error)
{
    AzulAnswer answer;
    GmStatus status = azul_work_answer(input->work, input->searches, &answer, error);
    if (status == GM_OK)
        status = write_best(input, &answer, error);
    if (status == GM_OK)
        status = effort_describe(input->searches, input->search_count, AZUL_PUZZLE.scoring, "score",
                                 input->entry, error);
    if (status == GM_OK)
        status = answer_draw(input, draw, &answer.order, error);
    gm_azul_order_free(&answer.order);
    return status;
}

const StageKind AZUL_STAGE = {
    .puzzle = &AZUL_PUZZLE,
    .work_size = sizeof(AzulWork),
    .read = read_board,
    .free_work = free_work,
    .need = need,
    .deliver = deliver,
    .check = check,
    .picture = ".png",
    .archive = "submission.zip",
    .maker = "gridmill azul generate --outputs",
};
