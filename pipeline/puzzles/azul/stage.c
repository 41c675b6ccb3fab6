// The Azul stage: for each board, the best order that is known of each of its components.
#include "puzzles/azul/azul.h"

#include "engine/progress.h"
#include "os/console.h"

#include <inttypes.h>

// The summary lists this many open components of a board; `azul inspect` lists all.
enum { MOST_LISTED = 200 };

static GmStatus read_board(FILE *stream, const char *name, void *work, GmError *error)
{
    return gm_azul_board_read(stream, name, &((AzulWork *)work)->board, error);
}

static GmStatus need(Answer *answer, GmError *error)
{
    const GmAzulBoard *board = &((const AzulWork *)answer->work)->board;
    const int64_t header[] = {board->rows, board->columns, board->baseline, board->target};
    answer->content = key_join(key_of(header, sizeof header),
                               key_of(board->occupied, (size_t)board->rows * board->columns));
    certificate_recall(answer);
    return azul_need_components(answer, error);
}

static void add_points(const GmAzulBoard *board, int64_t score, json_t *facts)
{
    double credit;
    if (gm_azul_credit(board, score, &credit)) {
        json_object_set_new(facts, "points", json_real(credit * GM_AZUL_POINTS_PER_BOARD));
        json_object_set_new(facts, "most_points", json_real(GM_AZUL_POINTS_PER_BOARD));
    }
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
    add_points(board, score, facts);
    gm_azul_order_free(&order);
    return status;
}

typedef struct {
    const GmAzulBoard *board;
    const GmAzulOrder *order;
} Placement;

static GmStatus draw(const void *subject, GmBuffer *png, GmError *error)
{
    const Placement *placement = subject;
    return picture_azul(placement->board, placement->order, png, error);
}

static GmStatus write_answer(Answer *answer, GmError *error)
{
    const AzulWork *work = answer->work;
    GmAzulOrder order;
    GmBuffer text = {0};
    GmStatus status = azul_join(answer, &order, error);
    if (status == GM_OK) {
        gm_azul_order_format(&order, &text);
        status = answer_write(answer, &text, error);
    }
    gm_buffer_free(&text);
    if (status == GM_OK)
        answer_draw(answer, draw, &(Placement){&work->board, &order});
    gm_azul_order_free(&order);
    return status;
}

static void describe(Answer *answer, json_t *entry)
{
    const AzulWork *work = answer->work;
    const GmAzulBoard *board = &work->board;
    json_object_update_new(
        entry, json_pack("{s:I, s:I, s:I, s:I, s:b}", "rows", (json_int_t)board->rows, "columns",
                         (json_int_t)board->columns, "cells", (json_int_t)board->cell_count,
                         "components", (json_int_t)work->split.count, "kept", work->kept > 0));
    azul_describe(answer, "open", MOST_LISTED, entry);
    const GmStanding whole = {json_integer_at(entry, "score"), json_integer_at(entry, "bound")};
    double credit;
    if (gm_azul_credit(board, whole.score, &credit)) {
        json_set_integer(entry, "baseline", board->baseline);
        json_set_integer(entry, "target", board->target);
        json_object_set_new(entry, "credit", json_real(credit));
        add_points(board, whole.score, entry);
    }
    if (json_object_get(entry, "certified_bound"))
        json_object_set_new(entry, "certificate", json_text(certificate_name(answer).text));
    history_describe(answer->searches, answer->search_count, "score", whole, entry);
}

static void remark_on(Answer *answer)
{
    Stage *stage = answer->stage;
    const AzulWork *work = answer->work;
    const GmAzulBoard *board = &work->board;
    const Goal goal = answer_goal(answer);
    if (work->kept > 0 && work->found_score == goal.standing.score && stage_may_remark(stage))
        console_warning("%s stays: it scores %" PRId64 ", and this run has found nothing better",
                        answer_path(answer).text, goal.standing.score);
    if (board->target > board->baseline && board->target > goal_bound(&goal) &&
        stage_may_remark(stage))
        console_warning("%s: its target of %" PRId64 " lies above the bound of %" PRId64
                        ", so no order reaches it; the header may belong to another board",
                        answer->input->path, board->target, goal_bound(&goal));
}

static GmStatus close_stage(Stage *stage, GmError *error)
{
    for (Answer *answer = stage->answers; answer < stage->answers + stage->answer_count; answer++)
        if (answer->written > 0)
            remark_on(answer);
    return certificates_close(stage, error);
}

static const Command *const COMMANDS[] = {&AZUL_GENERATE_COMMAND, &AZUL_SOLVE_COMMAND,
                                          &AZUL_SCORE_COMMAND,    &AZUL_INSPECT_COMMAND,
                                          &AZUL_RENDER_COMMAND,   NULL};

const Puzzle AZUL_PUZZLE = {
    .name = "azul",
    .subjects = "shapes",
    .kind = gm_azul_search_kind,
    .view = &AZUL_VIEW,
    .begins_like_input = gm_azul_board_begins,
    .work_size = sizeof(AzulWork),
    .read = read_board,
    .need = need,
    .check = check,
    .write = write_answer,
    .describe = describe,
    .commands = COMMANDS,
    .maker = "gridmill azul generate --outputs",
    .picture = ".png",
    .archive = "submission.zip",
    .free_work = azul_work_free,
    .is_stranger = azul_is_stranger,
    .adopt = azul_adopt,
    .start_from = azul_start_from,
    .prove = proof_start,
    .review = certificate_review,
    .close = close_stage,
    .audit = certificate_audit,
};
