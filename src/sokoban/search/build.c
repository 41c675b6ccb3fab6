// Each turn of the route is drawn in the frame of its room. Here the box comes from the left and
// leaves downward, and (0, 0) is the middle of the room:
//
//               ahead  -2 -1  0  1
//       aside  -1       #  #  .  .
//               0       l  B  B  .      B  where the box stops
//               1       l  B  B  .      l  the lane, which runs back to the door before
//               2       #  d  d  d      d  the door, in the line of wall between two rooms
#include "sokoban/search/build.h"

#include <string.h>

typedef struct {
    Point middle;
    Direction ahead;
    Direction aside;
} Turn;

static Point middle_of(Room room, Lattice lattice)
{
    const Point place = place_of(room);
    return (Point){lattice.margins[UP] + place.row * ROOM_PITCH + 1,
                   lattice.margins[LEFT] + place.column * ROOM_PITCH + 1};
}

static uint32_t list_turns(const Route *route, Turn *turns)
{
    uint32_t count = 0;
    for (uint32_t i = 1; i + 1 < route->length; i++) {
        const Room room = route->rooms[i];
        const Turn turn = {middle_of(room, route->lattice),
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

// A cell in a line of wall counts for the room before it, and a margin for the room beside it.
static int32_t lattice_line(int32_t cell_line, int32_t margin, int32_t rooms)
{
    const int32_t line = (cell_line - margin) / ROOM_PITCH;
    return line < rooms ? line : rooms - 1;
}

static bool is_open_to_corridor(const Route *route, const GmSokobanGrid *grid, Point at)
{
    const Point place = {
        lattice_line(at.row, route->lattice.margins[UP], ROOM_ROWS),
        lattice_line(at.column, route->lattice.margins[LEFT], room_columns(route->lattice))};
    return !has_room(&route->cut_off, room_at(place)) && !touches_floor(grid, at);
}

// A shortest path that touches the track only at its two ends. Being shortest, it does not touch
// itself either. A buildable route has one; any other gives an unsolvable grid.
static void carve_corridor(const Route *route, GmSokobanGrid *grid, Point from, Point to)
{
    Point queue[GM_SOKOBAN_MAX_AREA];
    Direction way_back[GM_SOKOBAN_MAX_AREA] = {UP};
    bool seen[GM_SOKOBAN_MAX_AREA] = {false};
    queue[0] = from;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        for (Direction direction = UP; direction <= LEFT; direction++) {
            const Point next = point_toward(queue[head], direction, 1);
            if (!is_inside(grid, next) || seen[index_in(grid, next)] ||
                !(same_point(next, to) || is_open_to_corridor(route, grid, next)))
                continue;
            seen[index_in(grid, next)] = true;
            way_back[index_in(grid, next)] = reverse_of(direction);
            queue[tail++] = next;
        }
    }
    if (!seen[index_in(grid, to)])
        return;
    for (Point at = to; !same_point(at, from);
         at = point_toward(at, way_back[index_in(grid, at)], 1))
        grid->wall[index_in(grid, at)] = false;
    grid->wall[index_in(grid, from)] = false;
}

void gm_sokoban_build(const Route *route, GmSokobanGrid *grid)
{
    const uint8_t *margins = route->lattice.margins;
    grid->rows = ROOM_ROWS * ROOM_PITCH - 1U + margins[UP] + margins[DOWN];
    grid->columns =
        (uint32_t)room_columns(route->lattice) * ROOM_PITCH - 1U + margins[LEFT] + margins[RIGHT];
    memset(grid->wall, true, sizeof grid->wall);

    Turn turns[ROOMS] = {0};
    const uint32_t count = list_turns(route, turns);
    carve_track(grid, turns, count);
    carve_corridor(route, grid, in_frame(&turns[count - 1], 1, 2), in_frame(&turns[0], -3, 0));
}
