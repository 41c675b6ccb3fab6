// Checks a checkers answer in linear time, sharing no code with the solver. An answer is right if
// its jumps are legal and take every checker, no earlier king can win, and no smaller jump could
// have been made on the way.
#include <gridmill/checkers.h>

#include "base/arena.h"

#include <inttypes.h>
#include <string.h>

// A square is its row-major index here, so a smaller index is a smaller square.
typedef struct {
    const GmCheckersBoard *board;
    const GmCheckersPath *path;
    uint32_t area;
    uint32_t checkers;
    GmArena arena;
    GmError *error;
} Referee;

static uint32_t square_at(const Referee *referee, size_t step)
{
    const GmCell cell = referee->path->squares[step];
    return cell.row * referee->board->side + cell.column;
}

static GmStatus fail_at(const Referee *referee, size_t step, const char *cause)
{
    const GmCell cell = referee->path->squares[step];
    return gm_fail(referee->error, GM_BAD_INPUT,
                   "square %zu of the path, %" PRIu64 " %" PRIu64 ", %s", step + 1,
                   (uint64_t)cell.row + 1, (uint64_t)cell.column + 1, cause);
}

static bool two_apart(uint32_t a, uint32_t b)
{
    return a + 2 == b || b + 2 == a;
}

// Plays one step on `squares`. Returns what forbids it, or NULL.
static const char *play(const Referee *referee, char *squares, size_t step)
{
    const GmCell cell = referee->path->squares[step];
    if (cell.row >= referee->board->side || cell.column >= referee->board->side)
        return "is off the board";
    const uint32_t to = square_at(referee, step);
    if (step == 0)
        return squares[to] == 'K' ? NULL : "holds no king";

    const GmCell previous = referee->path->squares[step - 1];
    const uint32_t from = square_at(referee, step - 1);
    if (!two_apart(previous.row, cell.row) || !two_apart(previous.column, cell.column))
        return "is not one jump from the square before";
    if (squares[(from + to) / 2] != 'o')
        return "is reached by a jump over no checker";
    if (squares[to] != '+')
        return "is not empty";
    squares[from] = squares[(from + to) / 2] = '+';
    squares[to] = 'K';
    return NULL;
}

static GmStatus check_jumps(Referee *referee)
{
    char *squares = gm_arena_array(&referee->arena, referee->area, 1);
    if (!squares)
        return gm_fail_memory(referee->error);
    memcpy(squares, referee->board->squares, referee->area);

    for (size_t step = 0; step < referee->path->count; step++) {
        const char *fault = play(referee, squares, step);
        if (fault)
            return fail_at(referee, step, fault);
    }
    if (referee->path->count - 1 < referee->checkers)
        return gm_fail(referee->error, GM_BAD_INPUT,
                       "the path takes only %zu of the %" PRIu32 " checkers",
                       referee->path->count - 1, referee->checkers);
    return GM_OK;
}

// Lists the squares that lie across a checker from `square`, whatever stands on them.
static unsigned list_landings(const GmCheckersBoard *board, uint32_t square, uint32_t landings[4])
{
    const int32_t side = (int32_t)board->side;
    unsigned count = 0;
    for (int32_t down = -2; down <= 2; down += 4) {
        for (int32_t right = -2; right <= 2; right += 4) {
            const int32_t row = (int32_t)square / side + down;
            const int32_t column = (int32_t)square % side + right;
            if (row < 0 || row >= side || column < 0 || column >= side)
                continue;
            const uint32_t landing = (uint32_t)(row * side + column);
            if (board->squares[(square + landing) / 2] == 'o')
                landings[count++] = landing;
        }
    }
    return count;
}

// By Euler's theorem, a king wins if its jumps reach every checker and no other king, and it can
// leave every square that it enters, but for one. Kings in one region fail together, so `reached`
// carries over from king to king.
static bool king_wins(const Referee *referee, uint32_t king, bool *reached, uint32_t *queue)
{
    size_t jump_ends = 0;
    size_t other_kings = 0;
    size_t other_odd_squares = 0;
    reached[king] = true;
    queue[0] = king;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint32_t landings[4];
        const unsigned count = list_landings(referee->board, queue[head], landings);
        jump_ends += count;
        other_kings += head > 0 && referee->board->squares[queue[head]] == 'K';
        other_odd_squares += head > 0 && count % 2 == 1;
        for (unsigned i = 0; i < count; i++) {
            if (!reached[landings[i]])
                queue[tail++] = landings[i];
            reached[landings[i]] = true;
        }
    }
    return jump_ends == 2 * (size_t)referee->checkers && other_kings == 0 && other_odd_squares <= 1;
}

static GmStatus check_earlier_kings(Referee *referee)
{
    bool *reached = gm_arena_array(&referee->arena, referee->area, sizeof *reached);
    uint32_t *queue = gm_arena_array(&referee->arena, referee->checkers + 1, sizeof *queue);
    if (!reached || !queue)
        return gm_fail_memory(referee->error);

    const GmCheckersBoard *board = referee->board;
    const bool has_path = referee->path->count > 0;
    const uint32_t end = has_path ? square_at(referee, 0) : referee->area;
    for (uint32_t king = 0; king < end; king++)
        if (board->squares[king] == 'K' && !reached[king] &&
            king_wins(referee, king, reached, queue))
            return gm_fail(referee->error, GM_BAD_INPUT,
                           "%s: the king on %" PRIu32 " %" PRIu32 " wins",
                           has_path ? "the path is not the smallest" : "it is not impossible",
                           king / board->side + 1, king % board->side + 1);
    return GM_OK;
}

// The king has a choice only on a square that it visits again. On the first visit it could instead
// take the jump by which it comes back, running the loop backwards. Or it could take the jump by
// which it leaves next time, provided that the rest of the path touches the loop.
static GmStatus check_choices(Referee *referee)
{
    const uint32_t count = (uint32_t)referee->path->count;
    uint32_t *visit_of = gm_arena_array(&referee->arena, referee->area, sizeof *visit_of);
    uint32_t *next_visit = gm_arena_array(&referee->arena, count, sizeof *next_visit); // 0: none
    uint32_t *latest_open = gm_arena_array(&referee->arena, count, sizeof *latest_open);
    if (!visit_of || !next_visit || !latest_open)
        return gm_fail_memory(referee->error);

    for (uint32_t step = count; step-- > 0;) {
        next_visit[step] = visit_of[square_at(referee, step)];
        visit_of[square_at(referee, step)] = step;
    }
    // latest_open[step] is 1 + the last step so far whose square is visited after `step`, or 0.
    for (uint32_t step = 0; step < count; step++) {
        uint32_t open = step + 1;
        while (open > 0 && next_visit[open - 1] <= step)
            open = open > 1 ? latest_open[open - 2] : 0;
        latest_open[step] = open;
    }

    for (uint32_t step = 0; step + 1 < count; step++) {
        const uint32_t chosen = square_at(referee, step + 1);
        for (uint32_t back = next_visit[step]; back > 0; back = next_visit[back]) {
            const bool loop_can_wait = latest_open[back] > step;
            if (square_at(referee, back - 1) < chosen ||
                (loop_can_wait && square_at(referee, back + 1) < chosen))
                return fail_at(referee, step + 1, "is not the smallest that still wins");
        }
    }
    return GM_OK;
}

GmStatus gm_checkers_check(const GmCheckersBoard *board, const GmCheckersPath *path, GmError *error)
{
    Referee referee = {
        .board = board, .path = path, .area = board->side * board->side, .error = error};
    for (uint32_t square = 0; square < referee.area; square++)
        referee.checkers += board->squares[square] == 'o';

    GmStatus status = path->count > 0 ? check_jumps(&referee) : GM_OK;
    if (status == GM_OK)
        status = check_earlier_kings(&referee);
    if (status == GM_OK && path->count > 0)
        status = check_choices(&referee);
    gm_arena_free(&referee.arena);
    return status;
}
