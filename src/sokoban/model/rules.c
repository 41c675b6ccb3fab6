// The statement's rules, for a grid that a program has put together.
#include "sokoban/model/solve.h"

// A square that stands on the grid: the player, the box or the storage.
typedef struct {
    const char *name;
    GmCell corner;
    uint32_t side;
} Square;

static bool lies_on_floor(const GmSokobanGrid *grid, const Square *square)
{
    const GmCell corner = square->corner;
    if (corner.row >= grid->rows || square->side > grid->rows - corner.row ||
        corner.column >= grid->columns || square->side > grid->columns - corner.column)
        return false;
    for (uint32_t row = corner.row; row < corner.row + square->side; row++)
        for (uint32_t column = corner.column; column < corner.column + square->side; column++)
            if (grid->wall[row * grid->columns + column])
                return false;
    return true;
}

static bool overlap(const Square *a, const Square *b)
{
    return a->corner.row < b->corner.row + b->side && b->corner.row < a->corner.row + a->side &&
           a->corner.column < b->corner.column + b->side &&
           b->corner.column < a->corner.column + a->side;
}

GmStatus gm_sokoban_grid_check(const GmSokobanGrid *grid, GmError *error)
{
    if (grid->rows == 0 || grid->columns == 0 ||
        (uint64_t)grid->rows + grid->columns > GM_SOKOBAN_MAX_SIDE_SUM)
        return gm_fail(error, GM_BAD_INPUT,
                       "rows and columns must be at least 1 each and at most %d together",
                       GM_SOKOBAN_MAX_SIDE_SUM);
    const Square squares[] = {
        {"player", grid->player, 1}, {"box", grid->box, 2}, {"storage", grid->storage, 2}};
    for (size_t i = 0; i < sizeof squares / sizeof squares[0]; i++) {
        if (!lies_on_floor(grid, &squares[i]))
            return gm_fail(error, GM_BAD_INPUT, "the %s lies on a wall or outside the grid",
                           squares[i].name);
        for (size_t j = 0; j < i; j++)
            if (overlap(&squares[i], &squares[j]))
                return gm_fail(error, GM_BAD_INPUT, "the %s overlaps the %s", squares[i].name,
                               squares[j].name);
    }
    return GM_OK;
}
