// The pictures of the pieces, and their eight orientations.
#include "sokoban/search/pieces.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { PICTURE_SIDE = PIECE_SIDE + 2 };

// '.' is floor, 'S' is floor that holds the storage, and '#' is not part of the piece.
// 'i' marks the last cells of the piece before, and 'o' the first cells of the piece after.
typedef struct {
    Role role;
    const char *rows[PICTURE_SIDE];
} Picture;

// How a gadget works, by the first of them:
//
//     # # 2 .     The player pushes from 1 until the box fills the port. One more push would jam
//     . B B .     it against the far wall, and it can only leave downward. So he walks back along
//     1 B B .     the track, through the corridor and up the rest of the track, to push from 2.
//     # . . .     Then he is behind the box again.
//     # # o o
//
// The first gadget fills the lattice. The others fit its borders and odd corners; of some sixty
// small rooms that work as gadgets, they are the ones that good grids turn out to use.
// clang-format off
static const Picture pictures[] = {
    {ROLE_CORRIDOR, {"i.o"}},
    {ROLE_CORRIDOR, {"i.",
                     "#o"}},
    {ROLE_LANE, {"i.o",
                 "i.o"}},
    {ROLE_START, {"i.o",
                  "#.o"}},
    {ROLE_FINISH, {"##o",
                   "i..",
                   "iSS",
                   "#SS"}},
    {ROLE_GADGET, {"##..",
                   "i...",
                   "i...",
                   "#...",
                   "##oo"}},
    {ROLE_GADGET, {"##..",
                   "i...",
                   "i...",
                   "#...",
                   "#oo#"}},
    {ROLE_GADGET, {"##...#",
                   "i..#.#",
                   "i....o",
                   "#....o"}},
    {ROLE_GADGET, {"##..#",
                   "i...#",
                   "i...#",
                   "#...o",
                   "##..o"}},
    {ROLE_GADGET, {"##..#",
                   "i...#",
                   "i...#",
                   "#....",
                   "##...",
                   "###oo"}},
    {ROLE_GADGET, {"#oo#",
                   "i...",
                   "i...",
                   "#...",
                   "##.."}},
    {ROLE_GADGET, {"##...#",
                   "i..#.#",
                   "i.....",
                   "#.....",
                   "####oo"}},
};
// clang-format on

// A picture in one orientation.
typedef struct {
    char marks[PICTURE_SIDE][PICTURE_SIDE];
} Canvas;

static Canvas turn_picture(const Picture *picture, uint32_t symmetry)
{
    Canvas canvas;
    memset(&canvas, '#', sizeof canvas);
    const Point last = {PICTURE_SIDE - 1, PICTURE_SIDE - 1};
    for (Point at = {0, 0}; at.row < PICTURE_SIDE && picture->rows[at.row]; at.row++) {
        for (at.column = 0; picture->rows[at.row][at.column]; at.column++) {
            const Point turned = point_turned(at, last, symmetry);
            canvas.marks[turned.row][turned.column] = picture->rows[at.row][at.column];
        }
    }
    return canvas;
}

static char mark_at(const Canvas *canvas, Point at)
{
    if (at.row < 0 || at.row >= PICTURE_SIDE || at.column < 0 || at.column >= PICTURE_SIDE)
        return '#';
    return canvas->marks[at.row][at.column];
}

static bool in_piece(const Canvas *canvas, Point at)
{
    return mark_at(canvas, at) == '.' || mark_at(canvas, at) == 'S';
}

// The first point in reading order that bears one of `marks`.
static Point first_marked(const Canvas *canvas, const char *marks)
{
    int32_t i = 0;
    while (!strchr(marks, canvas->marks[i / PICTURE_SIDE][i % PICTURE_SIDE]))
        i++;
    return (Point){i / PICTURE_SIDE, i % PICTURE_SIDE};
}

static void read_cells(const Canvas *canvas, Point anchor, Shape *shape)
{
    for (Point at = {-1, -1}; at.row <= PICTURE_SIDE; at.row++) {
        for (at.column = -1; at.column <= PICTURE_SIDE; at.column++) {
            bool beside = false;
            for (Direction direction = UP; direction <= LEFT; direction++)
                beside |= in_piece(canvas, point_toward(at, direction, 1));
            if (in_piece(canvas, at))
                shape->cells[shape->cell_count++] = point_minus(at, anchor);
            else if (beside && mark_at(canvas, at) == '#')
                shape->walls[shape->wall_count++] = point_minus(at, anchor);
        }
    }
    assert(shape->cell_count <= MAX_PIECE_CELLS && shape->wall_count <= MAX_PIECE_WALLS);
}

static Port read_port(const Canvas *canvas, Point anchor, const char *mark, Flow flow_if_wide)
{
    Port port = {.outer = first_marked(canvas, mark), .outward = UP};
    while (!in_piece(canvas, port_inner(&port)))
        port.outward++;
    const bool wide = mark_at(canvas, point_toward(port.outer, port_across(&port), 1)) == *mark;
    port.flow = wide ? flow_if_wide : FLOW_PLAYER;
    port.outer = point_minus(port.outer, anchor);
    return port;
}

// No piece makes the player turn back, so the shortest walk is a plain distance.
static void measure_walk(Shape *shape)
{
    Port *entry = &shape->ports[ENTRY];
    Port *exit = &shape->ports[EXIT];
    shape->steps = UINT32_MAX;
    for (int32_t in = 0; in <= (entry->flow != FLOW_PLAYER); in++) {
        for (int32_t out = 0; out <= (exit->flow != FLOW_PLAYER); out++) {
            const Point way = point_minus(point_toward(exit->outer, port_across(exit), out),
                                          point_toward(port_inner(entry), port_across(entry), in));
            const uint32_t steps = (uint32_t)(abs(way.row) + abs(way.column));
            if (steps < shape->steps) {
                shape->steps = steps;
                entry->file = (uint32_t)in;
                exit->file = (uint32_t)out;
            }
        }
    }
}

static Shape read_shape(uint32_t picture, uint32_t symmetry)
{
    const Canvas canvas = turn_picture(&pictures[picture], symmetry);
    const Point anchor = first_marked(&canvas, ".S");
    Shape shape = {.role = pictures[picture].role, .picture = picture};
    read_cells(&canvas, anchor, &shape);
    shape.ports[ENTRY] = read_port(&canvas, anchor, "i", FLOW_BOX_IN);
    shape.ports[EXIT] = read_port(&canvas, anchor, "o", FLOW_BOX_OUT);
    measure_walk(&shape);
    if (shape.role == ROLE_START)
        shape.square = point_minus(first_marked(&canvas, ".o"), anchor);
    if (shape.role == ROLE_FINISH)
        shape.square = point_minus(first_marked(&canvas, "S"), anchor);
    return shape;
}

static bool same_port(const Port *a, const Port *b)
{
    return same_point(a->outer, b->outer) && a->outward == b->outward && a->flow == b->flow;
}

// A symmetric picture has fewer than eight orientations.
static bool is_listed(const Catalog *catalog, const Shape *shape)
{
    for (uint32_t i = catalog->count; i-- > 0 && catalog->shapes[i].picture == shape->picture;) {
        const Port *ports = catalog->shapes[i].ports;
        for (uint32_t first = ENTRY; first <= EXIT; first++)
            if (same_port(&ports[first], &shape->ports[ENTRY]) &&
                same_port(&ports[1 - first], &shape->ports[EXIT]) &&
                !memcmp(catalog->shapes[i].cells, shape->cells, sizeof shape->cells))
                return true;
    }
    return false;
}

static void list_as_fitting(Catalog *catalog, uint32_t index)
{
    const Shape *shape = &catalog->shapes[index];
    uint32_t rows[PIECE_SIDE] = {0};
    for (uint32_t cell = 0; cell < shape->cell_count; cell++)
        rows[shape->cells[cell].row] |= 1U << (shape->cells[cell].column + SPAN / 2);
    for (uint32_t row = 0; row < PIECE_SIDE; row++)
        for (uint32_t vacant = rows[row]; vacant < 1 << SPAN; vacant = (vacant + 1) | rows[row])
            catalog->fitting[row][vacant].words[index / 64] |= UINT64_C(1) << index % 64;
}

void gm_sokoban_catalog_init(Catalog *catalog)
{
    memset(catalog, 0, sizeof *catalog);
    catalog->shapes[FOREIGN_SHAPE].role = ROLE_FOREIGN;
    for (uint32_t picture = 0; picture < sizeof pictures / sizeof pictures[0]; picture++) {
        for (uint32_t symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            const Shape shape = read_shape(picture, symmetry);
            if (is_listed(catalog, &shape))
                continue;
            assert(catalog->count < FOREIGN_SHAPE);
            catalog->shapes[catalog->count] = shape;
            list_as_fitting(catalog, catalog->count++);
        }
    }
}
