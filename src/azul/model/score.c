// The statement's rules: what an order scores, and what credit a score earns.
//
// A new cell can only touch a stretch of placed cells at one of its ends. So only the ends need to
// know the stretch's length, and a placement takes constant time:
//
//     3 ? 3 . 2 2     becomes     6 ? ? ? ? 6
#include <gridmill/azul.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ACROSS, DOWN, AXES };

typedef struct {
    uint32_t length[AXES]; // 0 until the cell is placed; exact while it ends its stretch
} Square;

// Joins a new cell to the stretches on either side, and returns their joint length. The cell is at
// `position` of a line of `size` squares that lie `stride` apart.
static inline uint32_t join(Square *square, int axis, size_t stride, uint32_t position,
                            uint32_t size)
{
    const uint32_t before = position > 0 ? (square - stride)->length[axis] : 0;
    const uint32_t after = position + 1 < size ? (square + stride)->length[axis] : 0;
    const uint32_t length = before + 1 + after;
    square->length[axis] = length;
    (square - before * stride)->length[axis] = length;
    (square + after * stride)->length[axis] = length;
    return length;
}

static uint32_t gain_of(uint32_t across, uint32_t down)
{
    if (across == 1 && down == 1)
        return 1;
    return (across > 1 ? across : 0) + (down > 1 ? down : 0);
}

// What forbids placing this cell now, or NULL.
static const char *objection(const GmAzulBoard *board, const Square *squares, GmCell cell)
{
    if (cell.row >= board->rows || cell.column >= board->columns)
        return "off the board";
    const size_t index = (size_t)cell.row * board->columns + cell.column;
    if (!board->occupied[index])
        return "empty on the board";
    return squares[index].length[ACROSS] > 0 ? "a duplicate: it is already placed" : NULL;
}

GmStatus gm_azul_score(const GmAzulBoard *board, const GmAzulOrder *order, int64_t *score,
                       uint32_t *gains, GmError *error)
{
    if (order->count != board->cell_count)
        return gm_fail(error, GM_BAD_INPUT, "the order places %zu cells, but the board has %zu",
                       order->count, board->cell_count);
    Square *squares = calloc((size_t)board->rows * board->columns, sizeof *squares);
    if (!squares)
        return gm_fail_memory(error);

    int64_t total = 0;
    for (size_t step = 0; step < order->count; step++) {
        const GmCell cell = order->cells[step];
        const char *fault = objection(board, squares, cell);
        if (fault) {
            free(squares);
            return gm_fail(error, GM_BAD_INPUT, "placement %zu: cell %" PRIu64 " %" PRIu64 " is %s",
                           step + 1, (uint64_t)cell.row + 1, (uint64_t)cell.column + 1, fault);
        }
        const size_t index = (size_t)cell.row * board->columns + cell.column;
        const uint32_t across = join(&squares[index], ACROSS, 1, cell.column, board->columns);
        const uint32_t down = join(&squares[index], DOWN, board->columns, cell.row, board->rows);
        const uint32_t gain = gain_of(across, down);
        total += gain;
        if (gains)
            gains[index] = gain;
    }
    free(squares);
    *score = total;
    return GM_OK;
}

bool gm_azul_credit(const GmAzulBoard *board, int64_t score, double *credit)
{
    if (board->target <= board->baseline)
        return false;

    const double baseline = (double)board->baseline;
    if (score < board->baseline)
        *credit = 0;
    else if (score >= board->target)
        *credit = 1;
    else
        *credit =
            0.1 + 0.9 * pow(((double)score - baseline) / ((double)board->target - baseline), 10);
    return true;
}
