#include "sokoban/model/geometry.h"

static GmCell turned_square(GmCell corner, int32_t side, Point last, uint32_t symmetry)
{
    last = point_minus(last, (Point){side - 1, side - 1});
    return cell_of(point_turned(point_of(corner), last, symmetry));
}

GmSokobanGrid gm_sokoban_turned(const GmSokobanGrid *grid, uint32_t symmetry)
{
    const Point last = {(int32_t)grid->rows - 1, (int32_t)grid->columns - 1};
    GmSokobanGrid turned = {
        .rows = symmetry & TRANSPOSE ? grid->columns : grid->rows,
        .columns = symmetry & TRANSPOSE ? grid->rows : grid->columns,
        .player = turned_square(grid->player, 1, last, symmetry),
        .box = turned_square(grid->box, 2, last, symmetry),
        .storage = turned_square(grid->storage, 2, last, symmetry),
    };
    for (Point at = {0, 0}; at.row <= last.row; at.row++)
        for (at.column = 0; at.column <= last.column; at.column++)
            turned.wall[index_in(&turned, point_turned(at, last, symmetry))] = !is_floor(grid, at);
    return turned;
}
