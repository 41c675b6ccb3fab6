// Places and directions on a grid. Places are signed, so that they may lie outside it.
#ifndef GM_SOKOBAN_GEOMETRY_H
#define GM_SOKOBAN_GEOMETRY_H

#include <gridmill/sokoban.h>

typedef struct {
    int32_t row;
    int32_t column;
} Point;

typedef enum { UP, RIGHT, DOWN, LEFT } Direction;

enum {
    DIRECTIONS = 4,
    // A symmetry of the square is any set of these three, applied in this order.
    FLIP_ROWS = 1,
    FLIP_COLUMNS = 2,
    TRANSPOSE = 4,
    SYMMETRIES = 8,
};

static inline Direction reverse_of(Direction direction)
{
    return (Direction)(direction ^ 2);
}

static inline bool same_point(Point a, Point b)
{
    return a.row == b.row && a.column == b.column;
}

static inline Point point_plus(Point a, Point b)
{
    return (Point){a.row + b.row, a.column + b.column};
}

static inline Point point_minus(Point a, Point b)
{
    return (Point){a.row - b.row, a.column - b.column};
}

static inline Point point_toward(Point from, Direction direction, int32_t distance)
{
    static const Point unit[DIRECTIONS] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    return (Point){from.row + distance * unit[direction].row,
                   from.column + distance * unit[direction].column};
}

// Where a point goes under a symmetry of the rectangle from (0, 0) to `last`.
static inline Point point_turned(Point point, Point last, uint32_t symmetry)
{
    if (symmetry & FLIP_ROWS)
        point.row = last.row - point.row;
    if (symmetry & FLIP_COLUMNS)
        point.column = last.column - point.column;
    return symmetry & TRANSPOSE ? (Point){point.column, point.row} : point;
}

static inline Point point_of(GmCell cell)
{
    return (Point){(int32_t)cell.row, (int32_t)cell.column};
}

static inline GmCell cell_of(Point point)
{
    return (GmCell){(uint32_t)point.row, (uint32_t)point.column};
}

static inline bool is_inside(const GmSokobanGrid *grid, Point point)
{
    return (uint32_t)point.row < grid->rows && (uint32_t)point.column < grid->columns;
}

// The index of a point that is inside the grid.
static inline uint32_t index_in(const GmSokobanGrid *grid, Point point)
{
    return (uint32_t)point.row * grid->columns + (uint32_t)point.column;
}

static inline bool is_floor(const GmSokobanGrid *grid, Point point)
{
    return is_inside(grid, point) && !grid->wall[index_in(grid, point)];
}

// Whether a point is floor, or beside floor.
static inline bool touches_floor(const GmSokobanGrid *grid, Point point)
{
    bool touches = is_floor(grid, point);
    for (Direction side = UP; side <= LEFT; side++)
        touches |= is_floor(grid, point_toward(point, side, 1));
    return touches;
}

// The same puzzle under a symmetry of the square.
GmSokobanGrid gm_sokoban_turned(const GmSokobanGrid *grid, uint32_t symmetry);

// The symmetry that undoes another.
static inline uint32_t inverse_of(uint32_t symmetry)
{
    const bool flips_one_way = !(symmetry & FLIP_ROWS) != !(symmetry & FLIP_COLUMNS);
    return symmetry & TRANSPOSE && flips_one_way ? symmetry ^ (FLIP_ROWS | FLIP_COLUMNS) : symmetry;
}

#endif
