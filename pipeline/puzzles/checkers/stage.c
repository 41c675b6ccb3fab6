// The checkers stage: the smallest winning sequence of each board.
#include "puzzles/checkers/checkers.h"

#include "engine/progress.h"

// Only the ratio of two boards' times matters, for sharing them out among shards.
static const double SECONDS_PER_SQUARE = 2e-8;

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

static GmStatus need(Answer *answer, GmError *error)
{
    const GmCheckersBoard *board = answer->work;
    answer->content = key_of(board->squares, area_of(board));
    scheduler_claim_memory(&answer->stage->workload.engine->scheduler, 3 * area_of(board));
    const Subject subject = {answer->content, board,
                             .seconds = (double)area_of(board) * SECONDS_PER_SQUARE};
    return answer_need(answer, &subject) ? GM_OK : gm_fail_memory(error);
}

static void add_facts(const GmCheckersPath *path, json_t *facts)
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
    add_facts(&path, facts);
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

// A search that has a result is finished, so its state no longer changes.
static Game game_of(const Answer *answer)
{
    return (Game){answer->work, gm_checkers_search_path(answer->searches[0]->state)};
}

static GmStatus write_answer(Answer *answer, GmError *error)
{
    const Game game = game_of(answer);
    GmBuffer text = {0};
    gm_checkers_path_format(game.path, &text);
    const GmStatus status = answer_write(answer, &text, error);
    gm_buffer_free(&text);
    if (status == GM_OK)
        answer_draw(answer, draw, &game);
    return status;
}

static void describe(Answer *answer, json_t *entry)
{
    const Game game = game_of(answer);
    int64_t checkers = 0;
    for (size_t i = 0; i < area_of(game.board); i++)
        checkers += game.board->squares[i] == 'o';
    json_set_integer(entry, "side", game.board->side);
    json_set_integer(entry, "checkers", checkers);
    add_facts(game.path, entry);
    history_describe(answer->searches, 1, NULL, (GmStanding){0}, entry);
}

static const Command *const COMMANDS[] = {&CHECKERS_SOLVE_COMMAND, &CHECKERS_RENDER_COMMAND, NULL};

const Puzzle CHECKERS_PUZZLE = {
    .name = "checkers",
    .subjects = "boards",
    .kind = gm_checkers_search_kind,
    .view = &CHECKERS_VIEW,
    .begins_like_input = gm_checkers_board_begins,
    .work_size = sizeof(GmCheckersBoard),
    .read = read_board,
    .need = need,
    .check = check,
    .write = write_answer,
    .describe = describe,
    .commands = COMMANDS,
    .picture = ".svg",
    .free_work = free_board,
};
