// The catalog of pieces. The plain forward search is the judge.
#include "sokoban/grids.h"

#include "sokoban/search/ring.h"

#include <stdlib.h>

enum { LANE_LENGTH = 4, BENCH_SIDE = PIECE_SIDE + 4 * LANE_LENGTH };

static const Point BENCH_ANCHOR = {BENCH_SIDE / 2, BENCH_SIDE / 2};

static Point beyond(const Port *port, int32_t distance)
{
    return point_toward(point_plus(BENCH_ANCHOR, port->outer), port->outward, distance);
}

// The square that fills a port's lane, `distance` and one more cells beyond the port.
static GmCell square_beyond(const Port *port, int32_t distance)
{
    return cell_of(beyond(port, distance + (port->outward == UP || port->outward == LEFT)));
}

// One gadget between two dead-end lanes, with the storage in the second.
static GmSokobanGrid gadget_on_bench(const Shape *shape)
{
    GmSokobanGrid grid = {.rows = BENCH_SIDE, .columns = BENCH_SIDE};
    memset(grid.wall, true, sizeof grid.wall);
    gm_sokoban_carve(&grid, shape, BENCH_ANCHOR);
    for (const Port *port = shape->ports; port < shape->ports + PORTS; port++)
        for (int32_t i = 0; i < 2 * LANE_LENGTH; i++)
            grid.wall[index_in(
                &grid, point_toward(beyond(port, i / 2), port_across(port), i % 2))] = false;
    grid.storage = square_beyond(&shape->ports[EXIT], 1);
    return grid;
}

START_TEST(a_gadget_lets_the_box_through_only_from_the_far_side)
{
    static Catalog catalog;
    gm_sokoban_catalog_init(&catalog);
    uint32_t gadgets = 0;
    for (const Shape *shape = catalog.shapes; shape < catalog.shapes + catalog.count; shape++) {
        if (shape->role != ROLE_GADGET)
            continue;
        GmSokobanGrid grid = gadget_on_bench(shape);
        grid.box = square_beyond(&shape->ports[ENTRY], 0);
        grid.player = cell_of(beyond(&shape->ports[ENTRY], 2));
        ck_assert_uint_eq(recount(&grid), GM_SOKOBAN_UNSOLVABLE);

        grid.box = square_beyond(&shape->ports[ENTRY], -2);
        grid.player = cell_of(beyond(&shape->ports[EXIT], 0));
        ck_assert_uint_ne(recount(&grid), GM_SOKOBAN_UNSOLVABLE);
        gadgets++;
    }
    ck_assert_uint_gt(gadgets, 0);
    ck_assert_uint_eq(gadgets % SYMMETRIES, 0);
}
END_TEST

START_TEST(every_shape_keeps_to_the_limits)
{
    static Catalog catalog;
    gm_sokoban_catalog_init(&catalog);
    ck_assert_uint_le(catalog.count, MAX_SHAPES);
    for (const Shape *shape = catalog.shapes; shape < catalog.shapes + catalog.count; shape++) {
        ck_assert(shape->cell_count <= MAX_PIECE_CELLS && shape->wall_count <= MAX_PIECE_WALLS);
        for (const Point *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++)
            ck_assert(cell->row >= 0 && cell->row < PIECE_SIDE && abs(cell->column) < PIECE_SIDE);
    }
}
END_TEST

START_TEST(no_shape_is_listed_twice)
{
    static Catalog catalog;
    gm_sokoban_catalog_init(&catalog);
    for (const Shape *a = catalog.shapes; a < catalog.shapes + catalog.count; a++)
        for (const Shape *b = catalog.shapes; b < a; b++)
            ck_assert(a->role != b->role || memcmp(a->cells, b->cells, sizeof a->cells) != 0 ||
                      memcmp(a->ports, b->ports, sizeof a->ports) != 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_gadget_lets_the_box_through_only_from_the_far_side);
    tcase_add_test(tests, every_shape_keeps_to_the_limits);
    tcase_add_test(tests, no_shape_is_listed_twice);
}
