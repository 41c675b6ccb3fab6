// The Azul stage: for each board, the best order that is known of each of its components.

#include "engine/history.h"
#include "os/console.h"
#include "puzzles/azul/board.h"
#include "puzzles/azul/certificate_file.h"
#include "puzzles/azul/certify.h"
#include "puzzles/azul/commands.h"
#include "puzzles/azul/import.h"
#include "puzzles/azul/picture.h"
#include "puzzles/azul/view.h"
#include "puzzles/puzzle.h"
#include "run/publish.h"

#include <inttypes.h>

// The summary lists this many open components of a board; `azul inspect` lists all.
enum { MOST_LISTED = 200 };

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
    input->answer_size = azul_answer_size(work);
    const GmStatus status = certificate_survey(input, error);
    if (status != GM_OK)
        return status;
    return azul_work_start(work, &input->stage->workload, &input->goal, &input->searches,
                           &input->search_count, error);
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

static GmStatus audit(const Site *site, const InputFile *file, const void *work,
                      const json_t *entry, json_t *facts, GmError *error)
{
    const json_int_t gap = json_integer_value(json_object_get(entry, "bound")) -
                           json_integer_value(json_object_get(entry, "score"));
    if (entry && (gap < 0 || gap != json_integer_value(json_object_get(entry, "gap")) ||
                  (gap == 0) != json_is_true(json_object_get(entry, "optimal"))))
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: its score, bound, gap and \"optimal\" in summary.json do not agree",
                       file->path);
    return certificate_audit(site, file, &((const AzulWork *)work)->board, entry, facts, error);
}

static json_t *facts_of(const AzulWork *work, const AzulAnswer *answer, bool kept)
{
    const GmAzulBoard *board = &work->board;
    const GmStanding whole = answer->whole;
    json_t *facts =
        json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:b, s:b}", "rows",
                  (json_int_t)board->rows, "columns", (json_int_t)board->columns, "cells",
                  (json_int_t)board->cell_count, "components", (json_int_t)work->split.count,
                  "proved", (json_int_t)answer->proved, "score", (json_int_t)whole.score, "bound",
                  (json_int_t)whole.bound, "gap", (json_int_t)(whole.bound - whole.score),
                  "optimal", whole.bound == whole.score, "kept", kept);
    double credit;
    if (gm_azul_credit(board, whole.score, &credit)) {
        json_object_set_new(facts, "baseline", json_integer(board->baseline));
        json_object_set_new(facts, "target", json_integer(board->target));
        json_object_set_new(facts, "credit", json_real(credit));
        add_points(board, whole.score, facts);
    }
    return facts;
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

static void remark_on(const Input *input, const AzulAnswer *answer, bool stays)
{
    const GmAzulBoard *board = &((const AzulWork *)input->work)->board;
    if (stays && stage_may_remark(input->stage))
        console_warning("%s stays: it scores %" PRId64 ", and this run has found nothing better",
                        stage_path(input->stage, answer_file_name(input->file).text).text,
                        answer->whole.score);
    if (board->target > board->baseline && board->target > answer->whole.bound &&
        stage_may_remark(input->stage))
        console_warning("%s: its target of %" PRId64 " lies above the bound of %" PRId64
                        ", so no order reaches it; the header may belong to another board",
                        input->file->path, board->target, answer->whole.bound);
}

static GmStatus write_answer(Input *input, const AzulAnswer *answer, GmError *error)
{
    const AzulWork *work = input->work;
    // The file that was found beat the journal, and nothing since has beaten the file.
    const bool stays = input->found_score > 0 && input->found_score == answer->whole.score;
    Answer published = {
        .facts = facts_of(work, answer, stays || answer->kept > 0),
        .draw = draw,
        .subject = &(Placement){&work->board, &answer->order},
    };
    certificate_describe(input, published.facts);
    GmStatus status = history_describe(input->searches, input->search_count, "score", answer->whole,
                                       published.facts, error);
    if (json_object_set_new(published.facts, "open",
                            azul_list_open(work, input->searches, answer, MOST_LISTED)) != 0)
        status = gm_fail_memory(error);
    if (status != GM_OK) {
        json_decref(published.facts);
        return status;
    }
    if (input->stage->is_final)
        remark_on(input, answer, stays && answer->kept > 0);
    gm_azul_order_format(&answer->order, &published.text);
    return publish_answer(input, &published, error);
}

// A certificate may outlast the search that it was made from, and prove more than today's.
static GmStatus heed_certificate(const Input *input, AzulAnswer *answer, GmError *error)
{
    const AzulWork *work = input->work;
    if (!work->is_certified || work->certified_bound >= answer->whole.bound)
        return GM_OK;
    if (work->certified_bound < answer->whole.score)
        return gm_fail(error, GM_BAD_INPUT,
                       "a fault in gridmill: %s has an order that beats its certificate",
                       input->file->path);
    answer->whole.bound = work->certified_bound;
    const int64_t gap = answer->whole.bound - answer->whole.score;
    answer->proved = 0;
    for (GmStanding *part = answer->parts; part < answer->parts + work->split.count; part++) {
        if (part->bound > part->score + gap)
            part->bound = part->score + gap;
        answer->proved += part->bound == part->score;
    }
    return GM_OK;
}

static GmStatus publish(Input *input, GmError *error)
{
    AzulAnswer answer;
    GmStatus status = azul_answer_make(input->work, input->searches, &answer, error);
    if (status == GM_OK)
        status = heed_certificate(input, &answer, error);
    if (status == GM_OK)
        status = write_answer(input, &answer, error);
    azul_answer_free(&answer);
    return status;
}

static const AnswerPerInput ANSWERS = {
    .publish = publish,
    .check = check,
    .picture = ".png",
    .archive = "submission.zip",
    .adopt = azul_adopt,
    .audit = audit,
    .certify = azul_certify,
    .retire_orphans = certificates_retire_orphans,
};

static const StageKind STAGE = {
    .solver = AZUL_SOLVER,
    .maker = "gridmill azul generate --outputs",
    .begins_like_input = gm_azul_board_begins,
    .work_size = sizeof(AzulWork),
    .read = read_board,
    .free_work = free_work,
    .need = need,
    .each = &ANSWERS,
    .start_from = azul_start_from,
    .free_own = azul_free_index,
};

static const Command *const COMMANDS[] = {&AZUL_GENERATE_COMMAND, &AZUL_SOLVE_COMMAND,
                                          &AZUL_SCORE_COMMAND,    &AZUL_INSPECT_COMMAND,
                                          &AZUL_RENDER_COMMAND,   NULL};

const Puzzle AZUL_PUZZLE = {&STAGE, &AZUL_VIEW, COMMANDS};
