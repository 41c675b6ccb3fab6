// Winning Checkers as an Euler trail, in time linear in the board.
//
// A jump moves two rows and two columns, so a king only ever stands in rows of one parity, and can
// only take checkers in the others. Call the playable squares of its rows stops. They fall into two
// lattices that no jump connects, and a checker is one edge of each:
//
//     a . b . a
//     . o . o .      the left checker joins a to a, and b to b
//     b . a . b
//
// A win is a trail over all the edges of one lattice that starts at a king and meets no other.
#include <gridmill/checkers.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// A stop's jumps are four bits, in the lexicographic order of where they land.
enum { UP_LEFT = 1, UP_RIGHT = 2, DOWN_LEFT = 4, DOWN_RIGHT = 8, LATTICES = 2 };

typedef struct {
    const GmCheckersBoard *board;
    GmCell first;   // the first stop: (0, 1) or (1, 0)
    size_t width;   // stops in a row, rounded up
    uint8_t *jumps; // for each stop, the checkers still next to it
} Stops;

// What decides whether a lattice can have a winning trail.
typedef struct {
    size_t odd_stops; // those with an odd number of jumps; only a trail's ends can be
    size_t kings;     // those next to a checker; one that stays behind would block its capture
    GmCell king;
} Lattice;

static uint8_t *jumps_at(const Stops *stops, GmCell square)
{
    return &stops->jumps[square.row / 2 * stops->width + square.column / 2];
}

static bool is_odd(unsigned jumps)
{
    return 0x6996 >> jumps & 1; // the parities of 0 to 15
}

static size_t count_checkers(const GmCheckersBoard *board)
{
    size_t count = 0;
    for (size_t row = 0; row < board->side; row++) {
        const char *squares = board->squares + row * board->side;
        uint16_t in_row = 0; // narrow, so that the compiler adds many at once
        for (size_t column = 0; column < board->side; column++)
            in_row = (uint16_t)(in_row + (squares[column] == 'o'));
        count += in_row;
    }
    return count;
}

// Gives `jump` to each of `count` stops in a row whose checker is there, and counts those.
static size_t mark_jumps(uint8_t *restrict jumps, const char *restrict checkers, size_t count,
                         uint8_t jump)
{
    uint16_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        const bool present = checkers[2 * i] == 'o';
        jumps[i] |= (uint8_t)(present * jump);
        marked = (uint16_t)(marked + present);
    }
    return marked;
}

// Returns how many checkers lie between stops. The others, on the rim or in a row of stops, can
// never be taken.
static size_t link_stops(const Stops *stops)
{
    const uint32_t side = stops->board->side;
    const uint32_t left = stops->first.column;
    const size_t count = (side - 1 - left) / 2;
    size_t linked = 0;
    for (uint32_t top = stops->first.row; top + 2 < side; top += 2) {
        const char *checkers = stops->board->squares + (size_t)(top + 1) * side + left + 1;
        uint8_t *above = jumps_at(stops, (GmCell){top, left});
        uint8_t *below = above + stops->width;
        linked += mark_jumps(above, checkers, count, DOWN_RIGHT);
        mark_jumps(above + 1, checkers, count, DOWN_LEFT);
        mark_jumps(below, checkers, count, UP_RIGHT);
        mark_jumps(below + 1, checkers, count, UP_LEFT);
    }
    return linked;
}

static Lattice survey(const Stops *stops, uint32_t number)
{
    const uint32_t side = stops->board->side;
    Lattice lattice = {0};
    for (uint32_t row = stops->first.row; row < side; row += 2) {
        const char *squares = stops->board->squares + (size_t)row * side;
        const uint32_t left = stops->first.column + (row / 2 + number) % 2 * 2;
        for (GmCell stop = {row, left}; stop.column < side; stop.column += 4) {
            const unsigned jumps = *jumps_at(stops, stop);
            lattice.odd_stops += is_odd(jumps);
            if (squares[stop.column] == 'K' && jumps != 0) {
                lattice.kings++;
                lattice.king = stop;
            }
        }
    }
    return lattice;
}

// Euler's condition. Whether the edges hang together shows when they are walked.
static bool may_win(const Stops *stops, const Lattice *lattice)
{
    return lattice->kings == 1 && lattice->odd_stops == 2 * is_odd(*jumps_at(stops, lattice->king));
}

// Makes the first of the jumps that are left at `from`, and returns where it lands.
static GmCell take_first_jump(const Stops *stops, GmCell from)
{
    uint8_t *jumps = jumps_at(stops, from);
    const unsigned left = *jumps;
    *jumps = (uint8_t)(left & (left - 1));

    GmCell to = {from.row + 2, from.column + 2};
    uint8_t back = UP_LEFT;
    if (left & UP_LEFT) {
        to = (GmCell){from.row - 2, from.column - 2};
        back = DOWN_RIGHT;
    } else if (left & UP_RIGHT) {
        to.row = from.row - 2;
        back = DOWN_LEFT;
    } else if (left & DOWN_LEFT) {
        to.column = from.column - 2;
        back = UP_RIGHT;
    }
    *jumps_at(stops, to) &= (uint8_t)~back;
    return to;
}

// Hierholzer's algorithm. Always taking the first jump, and moving a dead end to the tail of the
// trail, gives the lexicographically smallest trail. The open walk grows from the front of `trail`
// and the finished tail from its back; they never overlap, as each jump adds just one square.
static bool walk(const Stops *stops, GmCell king, GmCell *trail, size_t length)
{
    size_t open = 0;
    size_t tail = length;
    for (GmCell square = king; open + 1 < tail;) {
        if (*jumps_at(stops, square)) {
            trail[open++] = square;
            square = take_first_jump(stops, square);
            trail[open] = square;
        } else if (open > 0) {
            trail[--tail] = square;
            square = trail[--open];
        } else {
            return false;
        }
    }
    return true;
}

static bool precedes(GmCell a, GmCell b)
{
    return a.row != b.row ? a.row < b.row : a.column < b.column;
}

static GmStatus find_trail(const Stops *stops, size_t checkers, GmCheckersPath *path,
                           GmError *error)
{
    const Lattice lattices[LATTICES] = {survey(stops, 0), survey(stops, 1)};
    const size_t first = precedes(lattices[1].king, lattices[0].king);
    for (size_t i = 0; i < LATTICES; i++) {
        const Lattice *lattice = &lattices[(first + i) % LATTICES];
        if (!may_win(stops, lattice))
            continue;
        GmCell *trail = malloc((checkers + 1) * sizeof *trail);
        if (!trail)
            return gm_fail_memory(error);
        if (walk(stops, lattice->king, trail, checkers + 1)) {
            *path = (GmCheckersPath){checkers + 1, trail};
            break;
        }
        free(trail);
    }
    return GM_OK;
}

GmStatus gm_checkers_solve(const GmCheckersBoard *board, GmCheckersPath *path, GmError *error)
{
    *path = (GmCheckersPath){0};
    const char *checker = memchr(board->squares, 'o', (size_t)board->side * board->side);
    if (!checker)
        return GM_OK;

    const uint32_t parity = (uint32_t)(checker - board->squares) / board->side % 2;
    Stops stops = {.board = board, .first = {1 - parity, parity}, .width = (board->side + 1) / 2};
    stops.jumps = calloc(stops.width, stops.width);
    if (!stops.jumps)
        return gm_fail_memory(error);

    const size_t checkers = count_checkers(board);
    const GmStatus status =
        link_stops(&stops) == checkers ? find_trail(&stops, checkers, path, error) : GM_OK;
    free(stops.jumps);
    return status;
}
