// Checkers as a search of one job.
//
// A record is "impossible", or the king's first row and column, from 0, and then a digit for each
// jump, placed as on a number pad:
//
//     7   9
//       K          "7 2 793" starts at row 7, column 2, and jumps up-left, up-right, down-right
//     1   3

#include <gridmill/checkers.h>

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
    bool solved;
} Search;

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
    Search *search = calloc(1, sizeof *search);
    if (search)
        search->board = board;
    return search;
}

static void destroy(void *search)
{
    if (search)
        gm_checkers_path_free(&((Search *)search)->path);
    free(search);
}

static bool finished(const void *search)
{
    return ((const Search *)search)->solved;
}

static uint32_t jobs(const void *search, uint32_t step)
{
    (void)search, (void)step;
    return 1;
}

static GmJobSize job_size(const void *search, uint32_t step, uint32_t job)
{
    (void)step, (void)job;
    const size_t side = ((const Search *)search)->board->side;
    return (GmJobSize){(double)(side * side) * SECONDS_PER_SQUARE, side * side * BYTES_PER_SQUARE};
}

static GmStatus run(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    (void)step, (void)job, (void)stop;
    GmCheckersPath path;
    const GmStatus status = gm_checkers_solve(((const Search *)search)->board, &path, error);
    if (status != GM_OK)
        return status;
    encode(&path, record);
    gm_checkers_path_free(&path);
    return gm_buffer_status(record, error);
}

static GmStatus fold(void *context, const char *record, GmError *error)
{
    Search *search = context;
    GmCheckersPath path;
    GmStatus status = decode(record, &path, error);
    if (status == GM_OK)
        status = gm_checkers_check(search->board, &path, error);
    if (status != GM_OK) {
        gm_checkers_path_free(&path);
        return status;
    }
    gm_checkers_path_free(&search->path);
    search->path = path;
    search->solved = true;
    return GM_OK;
}

static void save(const void *search, GmBuffer *record)
{
    encode(gm_checkers_search_path(search), record);
}

static GmStanding standing(const void *search)
{
    (void)search;
    return (GmStanding){0};
}

const GmCheckersPath *gm_checkers_search_path(const void *search)
{
    return &((const Search *)search)->path;
}

const GmSearchKind *gm_checkers_search_kind(void)
{
    static const GmSearchKind kind = {
        .scoring = GM_NO_SCORES,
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
    return &kind;
}
