// A record is "impossible", or the king's first row and column, from 0, and then a digit for each
// jump, placed as on a number pad:
//
//     7   9
//       K          "7 2 793" starts at row 7, column 2, and jumps up-left, up-right, down-right
//     1   3

#include "puzzles/checkers/puzzle.h"

#include <stdlib.h>
#include <string.h>

// Solving and checking, for each square of the board.
enum { BYTES_PER_SQUARE = 16 };
static const double SECONDS_PER_SQUARE = 1e-8;

static const char IMPOSSIBLE[] = "impossible";
static const char JUMPS[] = "7913";

typedef struct {
    const GmCheckersBoard *board;
    GmCheckersPath path;
} State;

static void encode(const GmCheckersPath *path, GmBuffer *record)
{
    if (path->count == 0) {
        gm_buffer_puts(record, IMPOSSIBLE);
        return;
    }
    const GmCell *squares = path->squares;
    gm_buffer_printf(record, "%u %u ", squares[0].row, squares[0].column);
    for (size_t i = 1; i < path->count; i++) {
        const bool down = squares[i].row > squares[i - 1].row;
        const bool right = squares[i].column > squares[i - 1].column;
        gm_buffer_append(record, &JUMPS[2 * down + right], 1);
    }
}

// Whatever the text, this gives some path; the rules then say whether it is an answer.
static GmStatus decode(const char *record, GmCheckersPath *path, GmError *error)
{
    *path = (GmCheckersPath){0};
    if (strcmp(record, IMPOSSIBLE) == 0)
        return GM_OK;
    char *rest;
    GmCell square = {.row = (uint32_t)strtoul(record, &rest, 10)};
    square.column = (uint32_t)strtoul(rest, &rest, 10);
    rest += strspn(rest, " ");
    const size_t jumps = strspn(rest, JUMPS);
    path->squares = calloc(jumps + 1, sizeof square);
    if (!path->squares)
        return gm_fail_memory(error);
    path->squares[path->count++] = square;
    for (size_t i = 0; i < jumps; i++) {
        square.row = rest[i] == '1' || rest[i] == '3' ? square.row + 2 : square.row - 2;
        square.column = rest[i] == '9' || rest[i] == '3' ? square.column + 2 : square.column - 2;
        path->squares[path->count++] = square;
    }
    return GM_OK;
}

static void revision(GmBuffer *name)
{
    gm_buffer_printf(name, "checkers %d", GM_CHECKERS_REVISION);
}

static uint32_t steps(uint32_t effort)
{
    (void)effort;
    return 1;
}

static void *create(const void *board, uint64_t seed)
{
    (void)seed;
    State *state = calloc(1, sizeof *state);
    if (state)
        state->board = board;
    return state;
}

static void destroy(void *state)
{
    gm_checkers_path_free(&((State *)state)->path);
    free(state);
}

static bool finished(const void *state)
{
    (void)state;
    return true;
}

static uint32_t jobs(const void *state, uint32_t step)
{
    (void)state, (void)step;
    return 1;
}

static GmJobSize job_size(const void *state, uint32_t step, uint32_t job)
{
    (void)step, (void)job;
    const size_t side = ((const State *)state)->board->side;
    return (GmJobSize){(double)(side * side) * SECONDS_PER_SQUARE, side * side * BYTES_PER_SQUARE};
}

static GmStatus run(const void *state, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    (void)step, (void)job, (void)stop;
    GmCheckersPath path;
    const GmStatus status = gm_checkers_solve(((const State *)state)->board, &path, error);
    if (status == GM_OK) {
        encode(&path, record);
        gm_checkers_path_free(&path);
    }
    return status;
}

static GmStatus fold(void *context, const char *record, GmError *error)
{
    State *state = context;
    gm_checkers_path_free(&state->path);
    const GmStatus status = decode(record, &state->path, error);
    return status == GM_OK ? gm_checkers_check(state->board, &state->path, error) : status;
}

static void save(const void *state, GmBuffer *record)
{
    encode(checkers_puzzle_path(state), record);
}

static Standing standing(const void *state)
{
    (void)state;
    return (Standing){0};
}

const GmCheckersPath *checkers_puzzle_path(const void *state)
{
    return &((const State *)state)->path;
}

const Puzzle CHECKERS_PUZZLE = {
    .name = "checkers",
    .subjects = "boards",
    .scoring = NO_SCORE,
    .first_seeded_round = UINT32_MAX,
    .revision = revision,
    .steps = steps,
    .create = create,
    .destroy = destroy,
    .finished = finished,
    .jobs = jobs,
    .job_size = job_size,
    .run = run,
    .fold = fold,
    .save = save,
    .standing = standing,
};
