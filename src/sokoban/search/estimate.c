// Planar duality stands in for the player's walks. Walls that touch, even at a corner, form one
// body: the outer wall, the largest other body, which is the inner wall, or an island. There are
// two ways round the box from one contact cell to another, and:
//
// - if one body touches the box on both ways, the player cannot get there;
// - else, if the outer wall touches it on one way and the inner wall on the other, he must walk
//   round the whole loop;
// - else the walk is short, and counts for nothing.
//
// The fewest walk-arounds are then a 0-1 breadth-first search over (box, contact cell).
#include "sokoban/search/estimate.h"

#include <string.h>

// A set of bodies. Islands share its bits, which now and then makes two of them look like one.
typedef uint64_t Bodies;

enum { NO_BODY, OUTER, INNER, FIRST_ISLAND, BODY_BITS = 64 };

enum {
    RIM = 12,            // the cells round a box: its contact cells, and four corners
    POSITION_WORK = 12,  // the time for a box position, in cells
    MAX_ARRIVALS = 2048, // between two walk-arounds. More are dropped: that floor is no maze.
};

// Clockwise from the top left corner.
static const uint8_t RIM_PLACES[CONTACTS] = {1, 2, 4, 5, 8, 7, 11, 10};

// The player stands at a contact cell of the box.
typedef struct {
    uint16_t box;
    uint8_t contact;
    uint16_t pushes;
} Arrival;

typedef struct {
    const Board *board;
    int32_t rim[RIM];
    uint8_t body[MAX_BOARD_CELLS];
    uint8_t reached[MAX_BOARD_CELLS]; // for each box, a bit for each contact cell
    uint16_t queue[MAX_BOARD_CELLS];
    Arrival arrivals[MAX_ARRIVALS]; // after the present number of walk-arounds
    uint32_t arrival_count;
    Arrival deferred[MAX_ARRIVALS]; // after one more
    uint32_t deferred_count;
} Estimator;

// ---- Walls

// Returns the body's size.
static uint32_t paint_body(Estimator *estimator, uint8_t *unpainted, int32_t from, uint8_t body)
{
    const int32_t down = estimator->board->step[DOWN];
    const int32_t steps[] = {-down - 1, -down, 1 - down, -1, 1, down - 1, down, down + 1};
    uint32_t tail = 1;
    estimator->queue[0] = (uint16_t)from;
    unpainted[from] = 0;
    for (uint32_t head = 0; head < tail; head++) {
        const int32_t cell = estimator->queue[head];
        estimator->body[cell] = body;
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
            estimator->queue[tail] = (uint16_t)(cell + steps[i]);
            tail += unpainted[cell + steps[i]];
            unpainted[cell + steps[i]] = 0;
        }
    }
    return tail;
}

// Returns a cell of the inner wall, or 0 if all walls are outer.
static int32_t paint_walls(Estimator *estimator)
{
    // The board's first and last rows stay out, so that every cell painted has eight neighbours.
    const Board *board = estimator->board;
    const int32_t first = board->step[DOWN] + 1;
    const int32_t end = board->cell_count - first;
    uint8_t unpainted[MAX_BOARD_CELLS] = {0};
    for (int32_t cell = first; cell < end; cell++)
        unpainted[cell] = !board->floor[cell];
    memset(estimator->body, NO_BODY, sizeof estimator->body);
    paint_body(estimator, unpainted, first, OUTER);

    uint32_t islands = 0;
    uint32_t largest_size = 0;
    int32_t largest = 0;
    for (int32_t cell = first; cell < end; cell++) {
        if (!unpainted[cell])
            continue;
        const uint32_t body = FIRST_ISLAND + islands++ % (BODY_BITS - FIRST_ISLAND);
        const uint32_t size = paint_body(estimator, unpainted, cell, (uint8_t)body);
        if (size > largest_size) {
            largest_size = size;
            largest = cell;
        }
    }
    for (int32_t cell = first; cell < end; cell++)
        unpainted[cell] = !board->floor[cell];
    if (largest)
        paint_body(estimator, unpainted, largest, INNER);
    return largest;
}

// ---- The box's journey

// The player's walk to the nearest contact cell. False if he cannot reach one.
static bool approach(Estimator *estimator, int32_t player, int32_t box, Estimate *estimate)
{
    const Board *board = estimator->board;
    uint16_t steps[MAX_BOARD_CELLS] = {0}; // plus 1
    uint32_t tail = 1;
    estimator->queue[0] = (uint16_t)player;
    steps[player] = 1;
    for (uint32_t head = 0; head < tail; head++) {
        const int32_t cell = estimator->queue[head];
        for (uint32_t contact = 0; contact < CONTACTS; contact++) {
            if (cell == box + board->contact[contact]) {
                estimate->approach = steps[cell] - 1U;
                estimator->deferred[0] = (Arrival){(uint16_t)box, (uint8_t)contact, 0};
                estimator->deferred_count = 1;
                return true;
            }
        }
        for (Direction side = UP; side <= LEFT; side++) {
            const int32_t next = cell + board->step[side];
            if (board->floor[next] && !steps[next]) {
                steps[next] = (uint16_t)(steps[cell] + 1);
                estimator->queue[tail++] = (uint16_t)next;
            }
        }
    }
    return false;
}

static bool parts_the_loop(Bodies one_way, Bodies other_way)
{
    return one_way >> OUTER & other_way >> INNER & 1;
}

static void expand(Estimator *estimator, Arrival from)
{
    // The bodies that are passed on the way to each place on the rim, counted from the player's.
    const Board *board = estimator->board;
    const uint32_t origin = RIM_PLACES[from.contact];
    Bodies clockwise[RIM] = {0};
    Bodies anticlockwise[RIM + 1] = {0};
    for (uint32_t i = 1; i < RIM; i++) {
        const uint8_t *body = &estimator->body[from.box];
        clockwise[i] = clockwise[i - 1] | (Bodies)1 << body[estimator->rim[(origin + i) % RIM]];
        anticlockwise[RIM - i] = anticlockwise[RIM - i + 1] |
                                 (Bodies)1 << body[estimator->rim[(origin + RIM - i) % RIM]];
    }
    for (uint32_t contact = 0; contact < CONTACTS; contact++) {
        const uint32_t place = (RIM_PLACES[contact] + RIM - origin) % RIM;
        const Bodies one_way = clockwise[place];
        const Bodies other_way = anticlockwise[place];
        const Direction ahead = reverse_of(side_of(contact));
        if (!board->floor[from.box + board->contact[contact]] ||
            estimator->reached[from.box] >> contact & 1 || (one_way & other_way) >> OUTER)
            continue;
        const bool can_push = floor_beside(board, from.box, ahead) == 2;
        if (parts_the_loop(one_way, other_way) || parts_the_loop(other_way, one_way)) {
            if (can_push && estimator->deferred_count < MAX_ARRIVALS)
                estimator->deferred[estimator->deferred_count++] =
                    (Arrival){from.box, (uint8_t)contact, from.pushes};
            continue;
        }
        estimator->reached[from.box] |= (uint8_t)(1U << contact);
        if (can_push && estimator->arrival_count < MAX_ARRIVALS)
            estimator->arrivals[estimator->arrival_count++] =
                (Arrival){(uint16_t)(from.box + board->step[ahead]), (uint8_t)contact,
                          (uint16_t)(from.pushes + 1)};
    }
}

static void count_walk_arounds(Estimator *estimator, int32_t storage, Estimate *estimate,
                               uint64_t *work)
{
    memset(estimator->reached, 0, sizeof estimator->reached);
    for (uint32_t layer = 0; estimator->deferred_count > 0; layer++) {
        memcpy(estimator->arrivals, estimator->deferred,
               estimator->deferred_count * sizeof(Arrival));
        estimator->arrival_count = estimator->deferred_count;
        estimator->deferred_count = 0;
        estimate->on_loop = estimator->arrivals[0].box;
        for (uint32_t i = 0; i < estimator->arrival_count; i++) {
            const Arrival arrival = estimator->arrivals[i];
            if (arrival.box == storage) {
                estimate->walk_arounds = layer;
                estimate->pushes = arrival.pushes;
                return;
            }
            if (!(estimator->reached[arrival.box] >> arrival.contact & 1)) {
                expand(estimator, arrival);
                *work += POSITION_WORK;
            }
        }
    }
}

// ---- The loop

// A closed walk goes round the inner wall if it crosses a ray from that wall an odd number of
// times. The ray runs up from the top left corner of the wall's cell.
void gm_sokoban_measure_loop(const Board *board, Estimate *estimate, uint64_t *work)
{
    const int32_t down = board->step[DOWN];
    uint8_t crossings[MAX_BOARD_CELLS] = {0}; // of each cell, a bit for each side on the ray
    for (int32_t cell = estimate->inner_wall - down; cell > 0; cell -= down) {
        crossings[cell] = 1 << LEFT;
        crossings[cell - 1] = 1 << RIGHT;
    }
    // A mark is twice the steps to a cell, plus the parity of its crossings, plus 2.
    uint16_t marks[MAX_BOARD_CELLS] = {0};
    uint16_t queue[MAX_BOARD_CELLS];
    uint32_t tail = 1;
    queue[0] = (uint16_t)estimate->on_loop;
    marks[estimate->on_loop] = 2;
    estimate->loop_length = 0;
    for (uint32_t head = 0; head < tail && estimate->loop_length == 0; head++) {
        const int32_t cell = queue[head];
        for (Direction side = UP; side <= LEFT; side++) {
            const int32_t next = cell + board->step[side];
            const uint32_t mark = (marks[cell] + 2U) ^ ((unsigned)crossings[cell] >> side & 1U);
            const uint32_t known = marks[next];
            if (known && (known ^ mark) & 1)
                estimate->loop_length = known / 2 + mark / 2 - 2;
            const bool is_new = board->floor[next] & !known;
            marks[next] = (uint16_t)(known + is_new * mark);
            queue[tail] = (uint16_t)next;
            tail += is_new;
        }
    }
    *work += tail;
}

Estimate gm_sokoban_estimate(const Board *board, const GmSokobanGrid *grid, uint64_t *work)
{
    const int32_t down = board->step[DOWN];
    const int32_t rim[RIM] = {-down - 1, -down,        1 - down,     2 - down,
                              2,         down + 2,     2 * down + 2, 2 * down + 1,
                              2 * down,  2 * down - 1, down - 1,     -1};
    Estimator estimator;
    estimator.board = board;
    memcpy(estimator.rim, rim, sizeof rim);

    Estimate estimate = {.inner_wall = paint_walls(&estimator)};
    *work += (uint64_t)board->cell_count;
    if (estimate.inner_wall && approach(&estimator, board_cell(board, grid->player),
                                        board_cell(board, grid->box), &estimate))
        count_walk_arounds(&estimator, board_cell(board, grid->storage), &estimate, work);
    if (estimate.walk_arounds > 0)
        gm_sokoban_measure_loop(board, &estimate, work);
    return estimate;
}
