// The checkers stage: the smallest winning sequence of each board.

#include "puzzles/checkers/puzzle.h"
#include "stages/answers.h"
#include "stages/effort.h"
#include "stages/kinds.h"

static size_t area_of(const GmCheckersBoard *board)
{
    return (size_t)board->side * board->side;
}

static GmStatus read_board(FILE *stream, const char *name, void *board, GmError *error)
{
    return gm_checkers_board_read(stream, name, board, error);
}

static void free_board(void *board)
{
    gm_checkers_board_free(board);
}

static GmStatus need(Input *input, GmError *error)
{
    const GmCheckersBoard *board = input->work;
    input->content = key_of(board->squares, area_of(board));
    scheduler_claim_memory(&input->stage->campaign.batch->scheduler, 3 * area_of(board));
    return stage_need_one(input, &(Subject){input->content, board, (double)area_of(board)}, error);
}

static void describe(const GmCheckersPath *path, json_t *facts)
{
    const bool possible = path->count > 0;
    json_object_set_new(facts, "possible", json_boolean(possible));
    json_object_set_new(facts, "jumps", json_integer(possible ? (json_int_t)path->count - 1 : 0));
}

static GmStatus check(const void *board, FILE *answer, const char *name, json_t *facts,
                      GmError *error)
{
    GmCheckersPath path;
    GmStatus status = gm_checkers_path_read(answer, name, &path, error);
    if (status != GM_OK)
        return status;
    GmError cause;
    status = gm_checkers_check(board, &path, &cause);
    if (status != GM_OK)
        gm_fail(error, status, "%s: %s", name, cause.message);
    describe(&path, facts);
    gm_checkers_path_free(&path);
    return status;
}

static GmStatus draw(const Input *input, const void *path, GmBuffer *svg, GmError *error)
{
    return input->stage->site->painter.checkers(input->work, path, svg, error);
}

static GmStatus deliver(Input *input, GmError *error)
{
    const GmCheckersBoard *board = input->work;
    const GmCheckersPath *path = checkers_puzzle_path(input->searches[0]->state);
    json_int_t checkers = 0;
    for (size_t i = 0; i < area_of(board); i++)
        checkers += board->squares[i] == 'o';
    json_t *facts = json_pack("{s:I, s:I}", "side", (json_int_t)board->side, "checkers", checkers);
    describe(path, facts);

    GmBuffer text = {0};
    gm_checkers_path_format(path, &text);
    GmStatus status = answer_write(input, &text, facts, error);
    gm_buffer_free(&text);
    if (status == GM_OK)
        status = effort_describe(input->searches, 1, NO_SCORE, NULL, input->entry, error);
    return status == GM_OK ? answer_draw(input, draw, path, error) : status;
}

const StageKind CHECKERS_STAGE = {
    .puzzle = &CHECKERS_PUZZLE,
    .work_size = sizeof(GmCheckersBoard),
    .read = read_board,
    .free_work = free_board,
    .need = need,
    .deliver = deliver,
    .check = check,
    .picture = ".svg",
};
