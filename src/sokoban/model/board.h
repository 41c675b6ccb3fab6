// A grid laid out for fast searches. Cells are numbered in reading order, inside two rings of wall,
// and a box is known by its top left cell. The eight cells beside it are its contact cells:
//
//       0 1
//     6 B B 2
//     7 B B 3
//       4 5
#ifndef GM_SOKOBAN_BOARD_H
#define GM_SOKOBAN_BOARD_H

#include "sokoban/model/geometry.h"

enum {
    BOARD_MARGIN = 2,
    // The board is largest when it is square.
    MAX_BOARD_SIDE = GM_SOKOBAN_MAX_SIDE_SUM / 2 + 2 * BOARD_MARGIN,
    MAX_BOARD_CELLS = MAX_BOARD_SIDE * MAX_BOARD_SIDE,
    CONTACTS = 2 * DIRECTIONS,
};

typedef struct {
    int32_t cell_count;
    int32_t step[DIRECTIONS];  // from a cell to its neighbour
    int32_t contact[CONTACTS]; // from a box to a contact cell
    uint8_t floor[MAX_BOARD_CELLS];
} Board;

void gm_sokoban_board_load(Board *board, const GmSokobanGrid *grid);

static inline int32_t board_cell(const Board *board, GmCell cell)
{
    return ((int32_t)cell.row + BOARD_MARGIN) * board->step[DOWN] + (int32_t)cell.column +
           BOARD_MARGIN;
}

static inline Direction side_of(uint32_t contact)
{
    return (Direction)(contact / 2);
}

// How many of the two contact cells on a side are floor.
static inline int32_t floor_beside(const Board *board, int32_t box, Direction side)
{
    return board->floor[box + board->contact[2 * side]] +
           board->floor[box + board->contact[2 * side + 1]];
}

#endif
