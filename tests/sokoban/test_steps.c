// The steps of the search, one by one. The plain forward search is the judge.
#include "sokoban/grids.h"

#include "sokoban/search/build.h"
#include "sokoban/search/forecast.h"
#include "sokoban/search/plan.h"
#include "sokoban/search/pool.h"
#include "sokoban/search/refine.h"

#include <stdlib.h>

// ---- The pieces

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

// ---- Routes, building and refining

static void expect_self_avoiding(const Route *route)
{
    Route copy = {.unused = all_rooms(route->lattice)};
    for (uint32_t i = 0; i < route->length; i++) {
        const Point step =
            point_minus(place_of(route->rooms[i]), place_of(route->rooms[i - (i > 0)]));
        ck_assert_int_eq(abs(step.row) + abs(step.column), i > 0);
        ck_assert(gm_sokoban_route_extend(&copy, route->rooms[i]));
    }
    ck_assert_mem_eq(&copy.unused, &route->unused, sizeof copy.unused);
}

// Every walk-around that a ring claims is forced, if its estimate is out by much less than one.
static uint32_t expect_true_ring(const Ring *ring)
{
    const uint32_t moves = recount(&ring->grid);
    const int64_t error = (int64_t)moves - gm_sokoban_ring_estimate(ring);
    ck_assert_int_le(llabs(error), 24 + 2 * ring->walk_arounds);
    ck_assert_uint_eq(ring->grid.rows + ring->grid.columns, GM_SOKOBAN_MAX_SIDE_SUM);
    return moves;
}

START_TEST(a_route_becomes_a_ring_with_a_walk_around_for_each_turn)
{
    GmRandom random = {(uint64_t)_i};
    Route route;
    ck_assert(gm_sokoban_plan(&route, (uint32_t)_i % 4, &random, NULL));
    if (_i % 3 == 0)
        ck_assert(gm_sokoban_replan(&route, 1, &random, NULL));
    expect_self_avoiding(&route);
    const Model model = gm_sokoban_model(route.lattice, &random);
    ck_assert(gm_sokoban_forecast(&model, &route).buildable);

    GmSokobanGrid grid;
    gm_sokoban_build(&route, &grid);
    Workshop *workshop = gm_sokoban_workshop_new();
    ck_assert(gm_sokoban_workshop_load(workshop, &grid));
    uint32_t turns = 0;
    for (uint32_t i = 2; i < route.length; i++)
        turns += route.rooms[i] + route.rooms[i - 2] != 2 * route.rooms[i - 1];
    ck_assert_uint_eq(workshop->ring.walk_arounds, turns + 1);
    expect_true_ring(&workshop->ring);
    gm_sokoban_workshop_free(workshop);
}
END_TEST

START_TEST(refining_lengthens_the_solution_and_keeps_the_ring_true)
{
    GmRandom random = {(uint64_t)_i};
    Route route;
    GmSokobanGrid grid;
    gm_sokoban_plan(&route, 5, &random, NULL);
    gm_sokoban_build(&route, &grid);
    Workshop *workshop = gm_sokoban_workshop_new();
    ck_assert(gm_sokoban_workshop_load(workshop, &grid));
    const uint32_t walk_arounds = workshop->ring.walk_arounds;
    uint32_t moves = recount(&grid);
    for (Refinement kind = REFINE_FILL; kind <= REFINE_ANNEAL; kind++) {
        ck_assert(gm_sokoban_refine(workshop, kind, 30, &random, NULL));
        const uint32_t before = moves;
        moves = expect_true_ring(&workshop->ring);
        ck_assert(moves > before || kind == REFINE_ANNEAL);
        ck_assert(workshop->ring.walk_arounds == walk_arounds || kind != REFINE_FILL);
    }
    gm_sokoban_workshop_free(workshop);
}
END_TEST

START_TEST(the_record_is_a_ring_in_every_orientation)
{
    const GmSokobanGrid record = grid_in_file(RECORD_FILE);
    const GmSokobanGrid turned = gm_sokoban_turned(&record, (uint32_t)_i);
    Workshop *workshop = gm_sokoban_workshop_new();
    ck_assert(gm_sokoban_workshop_load(workshop, &turned));
    ck_assert_uint_eq(recount(&turned), recount(&record));
    expect_true_ring(&workshop->ring);
    gm_sokoban_workshop_free(workshop);
}
END_TEST

// ---- Pools

START_TEST(a_pool_holds_the_best_of_the_best_families)
{
    enum { FAMILIES = 3 * POOL_SIZE };
    GmRandom random = {1};
    Pool pool = {0};
    uint32_t best[FAMILIES] = {0};
    for (uint32_t offer = 0; offer < 300; offer++) {
        Candidate newcomer = {.moves = 1 + offer + gm_random_below(&random, 50)};
        newcomer.family = gm_random_below(&random, FAMILIES);
        gm_sokoban_pool_offer(&pool, &newcomer);
        if (newcomer.moves > best[newcomer.family])
            best[newcomer.family] = newcomer.moves;

        bool held[FAMILIES] = {false};
        for (uint32_t i = 0; i < pool.count; i++) {
            const Candidate *member = &pool.members[i];
            ck_assert(!held[member->family] && member->moves == best[member->family]);
            ck_assert(i == 0 || member->moves <= member[-1].moves);
            held[member->family] = true;
        }
        const uint32_t bar = pool.count == POOL_SIZE ? pool.members[POOL_SIZE - 1].moves : 0;
        for (uint32_t family = 0; family < FAMILIES; family++)
            ck_assert(held[family] || best[family] <= bar);
    }
    gm_sokoban_pool_offer(&pool, &(Candidate){.moves = 1, .era = 1});
    ck_assert_uint_eq(pool.members[0].era, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_gadget_lets_the_box_through_only_from_the_far_side);
    tcase_add_test(tests, every_shape_keeps_to_the_limits);
    tcase_add_test(tests, no_shape_is_listed_twice);
    tcase_add_loop_test(tests, a_route_becomes_a_ring_with_a_walk_around_for_each_turn, 0, 24);
    tcase_add_loop_test(tests, refining_lengthens_the_solution_and_keeps_the_ring_true, 0, 4);
    tcase_add_loop_test(tests, the_record_is_a_ring_in_every_orientation, 0, SYMMETRIES);
    tcase_add_test(tests, a_pool_holds_the_best_of_the_best_families);
}
