#include "board.h"

#include <stdlib.h>

enum { EMPTY, UNCLAIMED, CLAIMED };

static uint32_t square_count(const Board *board)
{
    return (board->rows + 2) * board->width;
}

bool board_has_cell(const Board *board, uint32_t square)
{
    return board->state[square] != EMPTY;
}

uint32_t board_beside(const Board *board, uint32_t square, unsigned side)
{
    const uint32_t step = side / 2 == ROW ? 1 : board->width;
    return side == LEFT || side == UP ? square - step : square + step;
}

static void read_header(Board *board, Input *input)
{
    board->rows = (uint32_t)read_number(input, 1, MAX_SIDE, "the number of rows");
    board->columns = (uint32_t)read_number(input, 1, MAX_SIDE, "the number of columns");
    board->width = board->columns + 1;
    if ((uint64_t)board->rows * board->columns > MAX_SQUARES)
        reject(input, "the board has more than %d squares", MAX_SQUARES);
    for (int i = 0; i < 2 && line_has_more(input); i++)
        read_number(input, INT64_MIN, INT64_MAX, "the baseline or target");
    end_line(input);
}

static void read_row(Board *board, Input *input, uint32_t row)
{
    require(input, !at_end_of_file(input), "the board has too few rows");
    for (uint32_t column = 1; column <= board->columns; column++) {
        const int symbol = read_symbol(input);
        const bool is_cell = symbol == 'X' || symbol == 'x';
        require(input, is_cell || symbol == '.', "a square must be 'X' or '.'");
        board->state[row * board->width + column] = is_cell ? UNCLAIMED : EMPTY;
        board->cell_count += is_cell;
        board->checksum = (uint32_t)crc32(board->checksum, (const Bytef *)(is_cell ? "X" : "."), 1);
    }
    end_line(input);
}

// The sum of 1 + 2 + ... + length for the line that starts here and leads away from this side.
static int64_t ceiling_of_line(const Board *board, uint32_t square, unsigned side)
{
    if (board_has_cell(board, board_beside(board, square, side)))
        return 0;
    int64_t length = 0;
    for (; board_has_cell(board, square); square = board_beside(board, square, side ^ 1))
        length++;
    return length * (length + 1) / 2;
}

void board_read(Board *board, Input *input)
{
    read_header(board, input);
    board->state = renew(input, board->state, square_count(board), sizeof *board->state);
    board->cell_at = renew(input, board->cell_at, square_count(board), sizeof *board->cell_at);
    for (uint32_t row = 1; row <= board->rows; row++)
        read_row(board, input, row);
    require(input, at_end_of_file(input), "the board has too many rows");
    for (uint32_t square = 0; square < square_count(board); square++)
        if (board_has_cell(board, square))
            board->ceiling +=
                ceiling_of_line(board, square, LEFT) + ceiling_of_line(board, square, UP);
}

void board_free(Board *board)
{
    free(board->state);
    free(board->cell_at);
    free(board->piece);
}

static uint32_t read_cell(const Board *board, Input *input)
{
    const int64_t row = read_number(input, 1, board->rows, "the row");
    const int64_t column = read_number(input, 1, board->columns, "the column");
    const uint32_t square = (uint32_t)(row * board->width + column);
    require(input, board_has_cell(board, square), "the board has no cell there");
    return square;
}

static int compare_squares(const void *left, const void *right)
{
    const uint32_t *first = left;
    const uint32_t *second = right;
    return (*first > *second) - (*first < *second);
}

static void claim(Board *board, Input *input, Shape *shape, uint32_t square)
{
    if (board->state[square] == UNCLAIMED) {
        board->state[square] = CLAIMED;
        PUSH(input, *shape, MAX_SQUARES, square);
    }
}

void board_claim_shape(Board *board, Input *input, Shape *shape)
{
    shape->count = 0;
    claim(board, input, shape, read_cell(board, input));
    require(input, shape->count > 0, "this component has been counted already");
    for (uint32_t i = 0; i < shape->count; i++)
        for (unsigned side = 0; side < SIDES; side++)
            claim(board, input, shape, board_beside(board, shape->items[i], side));
    qsort(shape->items, shape->count, sizeof *shape->items, compare_squares);
    for (uint32_t cell = 0; cell < shape->count; cell++)
        board->cell_at[shape->items[cell]] = cell;
}

bool shapes_are_equal(const Shape *first, const Shape *second)
{
    if (first->count != second->count)
        return false;
    for (uint32_t cell = 0; cell < first->count; cell++)
        if (first->items[cell] - first->items[0] != second->items[cell] - second->items[0])
            return false;
    return true;
}

// Places a cell, and returns the length of the piece of placed cells that it lies in on this axis.
// `piece` is 0 where nothing is placed, and holds a piece's length at both its ends.
static uint32_t join_pieces(Board *board, uint32_t square, unsigned axis)
{
    const uint32_t step = axis == ROW ? 1 : board->width;
    const uint32_t before = board->piece[square - step][axis];
    const uint32_t after = board->piece[square + step][axis];
    const uint32_t length = before + 1 + after;
    board->piece[square][axis] = length;
    board->piece[square - before * step][axis] = length;
    board->piece[square + after * step][axis] = length;
    return length;
}

int64_t board_score_order(Board *board, Input *input)
{
    board->piece = renew(input, board->piece, square_count(board), sizeof *board->piece);
    int64_t score = 0;
    uint32_t placed = 0;
    for (; !at_end_of_file(input); placed++) {
        const uint32_t square = read_cell(board, input);
        require(input, board->piece[square][ROW] == 0, "this cell is placed twice");
        const uint32_t across = join_pieces(board, square, ROW);
        const uint32_t down = join_pieces(board, square, COLUMN);
        score += across == 1 && down == 1 ? 1 : (across > 1 ? across : 0) + (down > 1 ? down : 0);
        end_line(input);
    }
    require(input, placed == board->cell_count, "the order leaves out a cell");
    return score;
}
