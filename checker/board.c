#include "board.h"

#include <stdlib.h>
#include <string.h>

static uint32_t square_count(const Board *board)
{
    return (board->rows + 2) * board->width;
}

static void read_header(Board *board, Input *input)
{
    require(input, !at_end_of_file(input), "the file is empty");
    require(input, *input->next >= '0' && *input->next <= '9',
            "a title or other text stands before the number of rows");
    board->rows = (uint32_t)read_number(input, 1, MAX_SIDE, "the number of rows");
    board->columns = (uint32_t)read_number(input, 1, MAX_SIDE, "the number of columns");
    board->width = board->columns + 1;
    input->squares = (uint64_t)board->rows * board->columns;
    if (input->squares > MAX_SQUARES)
        reject(input, "the board has more than %d squares", MAX_SQUARES);
    for (int i = 0; i < 2 && line_has_more(input); i++)
        read_number(input, INT64_MIN, INT64_MAX, "the baseline or target");
    end_line(input);
}

static void read_row(Board *board, Input *input, uint32_t row)
{
    require(input, !at_end_of_file(input), "the board has too few rows");
    uint8_t *squares = &board->state[row * board->width + 1];
    uint32_t across = 0;
    for (uint32_t column = 0; column < board->columns; column++) {
        const int symbol = read_symbol(input);
        const bool is_cell = symbol == 'X' || symbol == 'x';
        require(input, is_cell || symbol == '.', "a square must be 'X' or '.'");
        squares[column] = is_cell ? UNCLAIMED : EMPTY;
        board->cell_count += is_cell;
        // The k-th cell of a line adds k to the ceiling.
        across = is_cell * (across + 1);
        board->heights[column] = is_cell * (board->heights[column] + 1);
        board->ceiling += across + board->heights[column];
    }
    board->checksum = (uint32_t)crc32(board->checksum, squares, board->columns);
    end_line(input);
}

void board_read(Board *board, Input *input)
{
    read_header(board, input);
    board->state = renew(input, board->state, square_count(board), sizeof *board->state);
    memset(board->state, EMPTY, square_count(board));
    board->heights = renew(input, board->heights, board->columns, sizeof *board->heights);
    board->cell_at = renew(input, board->cell_at, square_count(board), sizeof *board->cell_at);
    for (uint32_t row = 1; row <= board->rows; row++)
        read_row(board, input, row);
    require(input, at_end_of_file(input), "the board has too many rows");
}

void board_free(Board *board)
{
    free(board->state);
    free(board->heights);
    free(board->row_heads.items);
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

static inline void claim_row(Board *board, Input *input, uint32_t square)
{
    if (board->state[square] != UNCLAIMED)
        return;
    while (board_has_cell(board, square - 1))
        square--;
    PUSH(input, board->row_heads, MAX_SQUARES, square);
    for (; board_has_cell(board, square); square++)
        board->state[square] = CLAIMED;
}

// It goes by whole rows, which leaves fewer things to sort than cells would.
void board_claim_shape(Board *board, Input *input, Shape *shape)
{
    shape->count = board->row_heads.count = 0;
    claim_row(board, input, read_cell(board, input));
    require(input, board->row_heads.count > 0, "this component has been counted already");
    for (uint32_t i = 0; i < board->row_heads.count; i++) {
        for (uint32_t square = board->row_heads.items[i]; board_has_cell(board, square); square++) {
            claim_row(board, input, board_beside(board, square, UP));
            claim_row(board, input, board_beside(board, square, DOWN));
        }
    }
    qsort(board->row_heads.items, board->row_heads.count, sizeof(uint32_t), compare_squares);
    for (uint32_t i = 0; i < board->row_heads.count; i++) {
        for (uint32_t square = board->row_heads.items[i]; board_has_cell(board, square); square++) {
            board->cell_at[square] = shape->count;
            PUSH(input, *shape, MAX_SQUARES, square);
        }
    }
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
