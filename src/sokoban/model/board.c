#include "sokoban/model/board.h"

void gm_sokoban_board_load(Board *board, const GmSokobanGrid *grid)
{
    const int32_t down = (int32_t)grid->columns + 2 * BOARD_MARGIN;
    *board = (Board){
        .cell_count = ((int32_t)grid->rows + 2 * BOARD_MARGIN) * down,
        .step = {-down, 1, down, -1},
        .contact = {-down, 1 - down, 2, down + 2, 2 * down, 2 * down + 1, -1, down - 1},
    };
    for (GmCell at = {0, 0}; at.row < grid->rows; at.row++)
        for (at.column = 0; at.column < grid->columns; at.column++)
            board->floor[board_cell(board, at)] = !grid->wall[at.row * grid->columns + at.column];
}
