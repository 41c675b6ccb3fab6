// The checkers stage: the smallest winning sequence of each board.

#include "engine/history.h"
#include "puzzles/checkers/commands.h"
#include "puzzles/checkers/picture.h"
#include "puzzles/checkers/view.h"
#include "puzzles/puzzle.h"
#include "run/publish.h"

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
    scheduler_claim_memory(&stage_batch(input->stage)->scheduler, 3 * area_of(board));
    const Subject subject = {input->content, board, .weight = (double)area_of(board)};
    return stage_need_one(input, &subject, error);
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

typedef struct {
    const GmCheckersBoard *board;
    const GmCheckersPath *path;
} Game;

static GmStatus draw(const void *subject, GmBuffer *svg, GmError *error)
{
    const Game *game = subject;
    return picture_checkers(game->board, game->path, svg, error);
}

static GmStatus publish(Input *input, GmError *error)
{
    // A search that has a result is finished, so its state no longer changes.
    const Game game = {input->work, gm_checkers_search_path(input->searches[0]->state)};
    json_int_t checkers = 0;
    for (size_t i = 0; i < area_of(game.board); i++)
        checkers += game.board->squares[i] == 'o';
    Answer answer = {
        .facts =
            json_pack("{s:I, s:I}", "side", (json_int_t)game.board->side, "checkers", checkers),
        .draw = draw,
        .subject = &game,
    };
    describe(game.path, answer.facts);
    gm_checkers_path_format(game.path, &answer.text);
    answer.text.failed |=
        history_describe(input->searches, 1, NULL, (GmStanding){0}, answer.facts, error) != GM_OK;
    return publish_answer(input, &answer, error);
}

static const AnswerPerInput ANSWERS = {.publish = publish, .check = check, .picture = ".svg"};

static const StageKind STAGE = {
    .solver = {"checkers", "boards", gm_checkers_search_kind},
    .begins_like_input = gm_checkers_board_begins,
    .work_size = sizeof(GmCheckersBoard),
    .read = read_board,
    .free_work = free_board,
    .need = need,
    .each = &ANSWERS,
};

static const Command *const COMMANDS[] = {&CHECKERS_SOLVE_COMMAND, &CHECKERS_RENDER_COMMAND, NULL};

const Puzzle CHECKERS_PUZZLE = {&STAGE, &CHECKERS_VIEW, COMMANDS};
