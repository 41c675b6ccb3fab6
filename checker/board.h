// The board, its components, and the rules that score an order.
//
// Squares are numbered row by row, with an empty row above and below the board and an empty column
// before it. So every cell has four squares beside it, at -1, +1, -width and +width.
#ifndef CHECKER_BOARD_H
#define CHECKER_BOARD_H

#include "input.h"

enum { MAX_SIDE = 1000000, MAX_SQUARES = 64000000 };

// A side's axis is `side / 2`, and its opposite is `side ^ 1`.
enum { LEFT, RIGHT, UP, DOWN, SIDES };
enum { ROW, COLUMN, AXES };

// What is on a square. The first two are the characters that the checksum is made of.
enum { EMPTY = '.', UNCLAIMED = 'X', CLAIMED = 'x' };

typedef struct {
    uint32_t rows;
    uint32_t columns;
    uint32_t width;
    uint32_t checksum; // CRC-32 of the rows, without line ends
    uint32_t cell_count;
    int64_t ceiling;          // the sum of 1 + 2 + ... + length over all lines of cells
    uint8_t *state;           // by square
    uint32_t *heights;        // by column, while reading: the length of its line so far
    LIST(uint32_t) row_heads; // while claiming a shape: the first square of each of its rows
    uint32_t *cell_at;        // by claimed square: the number of the cell within its shape
    uint32_t (*piece)[AXES];  // by square, for scoring an order
} Board;

// The squares of a component, in rising order. A cell's number is its place in this list.
typedef LIST(uint32_t) Shape;

void board_read(Board *board, Input *input);
void board_free(Board *board);

static inline bool board_has_cell(const Board *board, uint32_t square)
{
    return board->state[square] != EMPTY;
}

static inline uint32_t board_beside(const Board *board, uint32_t square, unsigned side)
{
    const uint32_t step = side / 2 == ROW ? 1 : board->width;
    return side == LEFT || side == UP ? square - step : square + step;
}

// Reads a row and a column, and finds the component there. Each can be claimed only once.
void board_claim_shape(Board *board, Input *input, Shape *shape);
// Whether one shape is the other, moved.
bool shapes_are_equal(const Shape *first, const Shape *second);

// Reads an order, which must place every cell once, and returns its score.
int64_t board_score_order(Board *board, Input *input);

#endif
