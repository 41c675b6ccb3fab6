// From a route to a first grid.
//
// Each turn of the route is drawn in the frame of its room. Here the box comes from the left and
// leaves downward, and (0, 0) is the middle of the room:
//
//               ahead  -2 -1  0  1
//       aside  -1       #  #  .  .
//               0       l  B  B  .      B  where the box stops
//               1       l  B  B  .      l  the lane, which runs back to the door before
//               2       #  d  d  d      d  the door, in the line of wall between two rooms
#include "sokoban/route.h"

#include <string.h>

enum { SPARE_LINES = GM_SOKOBAN_MAX_SIDE_SUM + 2 - LATTICE_SIDE_SUM * ROOM_PITCH };

// The middle cell of each row and each column of rooms.
typedef struct {
    int32_t rows[MAX_LATTICE_SIDE];
    int32_t columns[MAX_LATTICE_SIDE];
} Lattice;

typedef struct {
    Point middle;
    Direction ahead;
    Direction aside;
} Turn;

// Puts `spare` extra lines between, before or after the rooms. Returns the length in cells.
static uint32_t space_out(int32_t *middles, int32_t rooms, uint32_t spare, GmRandom *random)
{
    for (int32_t i = 0; i < rooms; i++)
        middles[i] = i * ROOM_PITCH + 1;
    for (uint32_t line = 0; line < spare; line++) {
        const bool at_border = gm_random_below(random, 2);
        const uint32_t gap = at_border ? gm_random_below(random, 2) * (uint32_t)rooms
                                       : gm_random_below(random, (uint32_t)rooms);
        for (int32_t i = (int32_t)gap; i < rooms; i++)
            middles[i]++;
    }
    return (uint32_t)rooms * ROOM_PITCH - 1 + spare;
}

static Direction direction_between(Point from, Point to)
{
    Direction direction = UP;
    while (!same_point(point_toward(from, direction, 1), to))
        direction++;
    return direction;
}

static uint32_t list_turns(const Route *route, const Lattice *lattice, Turn *turns)
{
    uint32_t count = 0;
    for (uint32_t i = 1; i + 1 < route->length; i++) {
        const Point room = route->rooms[i];
        const Turn turn = {{lattice->rows[room.row], lattice->columns[room.column]},
                           direction_between(route->rooms[i - 1], room),
                           direction_between(room, route->rooms[i + 1])};
        if (turn.ahead != turn.aside)
            turns[count++] = turn;
    }
    return count;
}

static Point in_frame(const Turn *turn, int32_t ahead, int32_t aside)
{
    return point_toward(point_toward(turn->middle, turn->ahead, ahead), turn->aside, aside);
}

static void carve_block(GmSokobanGrid *grid, const Turn *turn, int32_t first_ahead,
                        int32_t last_ahead, int32_t first_aside, int32_t last_aside)
{
    for (int32_t ahead = first_ahead; ahead <= last_ahead; ahead++)
        for (int32_t aside = first_aside; aside <= last_aside; aside++)
            grid->wall[index_in(grid, in_frame(turn, ahead, aside))] = false;
}

// The top left cell of the 2x2 square that reaches from (ahead, aside) to (ahead + 1, aside + 1).
static GmCell square_at(const Turn *turn, int32_t ahead, int32_t aside)
{
    const Point a = in_frame(turn, ahead, aside);
    const Point b = in_frame(turn, ahead + 1, aside + 1);
    return cell_of(
        (Point){a.row < b.row ? a.row : b.row, a.column < b.column ? a.column : b.column});
}

static void carve_track(GmSokobanGrid *grid, const Turn *turns, uint32_t count)
{
    carve_block(grid, &turns[0], -2, -2, 0, 1);
    grid->box = square_at(&turns[0], -2, 0);
    grid->player = cell_of(in_frame(&turns[0], 0, 0));
    for (uint32_t i = 0; i < count; i++) {
        const Turn *turn = &turns[i];
        for (int32_t ahead = -2; !is_floor(grid, in_frame(turn, ahead, 0)); ahead--)
            carve_block(grid, turn, ahead, ahead, 0, 1);
        if (i + 1 < count) {
            carve_block(grid, turn, -1, 1, 0, 2);
            carve_block(grid, turn, 0, 1, -1, -1);
        } else {
            carve_block(grid, turn, -1, 1, 0, 1);
            carve_block(grid, turn, 0, 1, -1, -1);
            grid->storage = square_at(turn, 0, -1);
        }
    }
}

static bool touches_floor(const GmSokobanGrid *grid, Point at)
{
    bool touches = false;
    for (Direction direction = UP; direction <= LEFT; direction++)
        touches |= is_floor(grid, point_toward(at, direction, 1));
    return touches;
}

// A shortest path that touches the track only at its two ends. Being shortest, it does not touch
// itself either. The spare rooms that join the route's ends make sure that there is one.
static void carve_corridor(GmSokobanGrid *grid, Point from, Point to)
{
    Point queue[GM_SOKOBAN_MAX_AREA];
    Direction way_back[GM_SOKOBAN_MAX_AREA] = {UP};
    bool seen[GM_SOKOBAN_MAX_AREA] = {false};
    queue[0] = from;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        for (Direction direction = UP; direction <= LEFT; direction++) {
            const Point next = point_toward(queue[head], direction, 1);
            if (!is_inside(grid, next) || seen[index_in(grid, next)] ||
                (touches_floor(grid, next) && !same_point(next, to)))
                continue;
            seen[index_in(grid, next)] = true;
            way_back[index_in(grid, next)] = reverse_of(direction);
            queue[tail++] = next;
        }
    }
    for (Point at = to; !same_point(at, from);
         at = point_toward(at, way_back[index_in(grid, at)], 1))
        grid->wall[index_in(grid, at)] = false;
    grid->wall[index_in(grid, from)] = false;
}

void gm_sokoban_route_build(const Route *route, GmRandom *random, GmSokobanGrid *grid)
{
    Lattice lattice;
    const uint32_t spare_rows = gm_random_below(random, SPARE_LINES + 1);
    grid->rows = space_out(lattice.rows, route->size.row, spare_rows, random);
    grid->columns =
        space_out(lattice.columns, route->size.column, SPARE_LINES - spare_rows, random);
    memset(grid->wall, true, sizeof grid->wall);

    Turn turns[MAX_ROOMS] = {0};
    const uint32_t count = list_turns(route, &lattice, turns);
    carve_track(grid, turns, count);
    carve_corridor(grid, in_frame(&turns[count - 1], 1, 2), in_frame(&turns[0], -3, 0));
}
