#include "sokoban/search/ring.h"

// Between two walk-arounds the player makes about this many moves that are not on the loop.
enum { MOVES_IN_GADGET = 8 };

// A depth-first search, because the first cells of one gadget may look like a smaller one.
typedef struct {
    Ring *ring;
    const Catalog *catalog;
    // The ports that have been left once. Leaving one again would only fail again.
    uint8_t tried[GM_SOKOBAN_MAX_AREA];
} Tracer;

static bool matches(const GmSokobanGrid *grid, const Shape *shape, Point anchor)
{
    for (uint32_t i = 0; i < shape->wall_count; i++)
        if (is_floor(grid, point_plus(anchor, shape->walls[i])))
            return false;
    for (uint32_t i = 0; i < shape->cell_count; i++)
        if (!is_floor(grid, point_plus(anchor, shape->cells[i])))
            return false;
    return shape->role != ROLE_FINISH ||
           same_point(point_plus(anchor, shape->square), point_of(grid->storage));
}

// A piece's port, at its place on the grid.
static Port placed_port(const Catalog *catalog, const Piece *piece, uint32_t which)
{
    Port port = catalog->shapes[piece->shape].ports[which];
    port.outer = point_plus(port.outer, piece->anchor);
    return port;
}

// Finds a piece that meets `port`, trying the (shape, entry) pairs from number `first` on.
static bool find_next(const Tracer *tracer, const Port *port, uint32_t first, Piece *next)
{
    for (uint32_t pair = first; pair < tracer->catalog->count * PORTS; pair++) {
        const Shape *shape = &tracer->catalog->shapes[pair / PORTS];
        const Port *entry = &shape->ports[pair % PORTS];
        if (entry->outward != reverse_of(port->outward) || entry->flow != meeting_flow(port->flow))
            continue;
        if (pair % PORTS != ENTRY && shape->role != ROLE_CORRIDOR)
            continue;
        *next = (Piece){point_minus(port->outer, port_inner(entry)), pair / PORTS, pair % PORTS};
        if (matches(&tracer->ring->grid, shape, next->anchor))
            return true;
    }
    return false;
}

static bool first_visit(Tracer *tracer, const Port *port)
{
    if (!is_floor(&tracer->ring->grid, port->outer))
        return false;
    uint8_t *tried = &tracer->tried[index_in(&tracer->ring->grid, port->outer)];
    const uint8_t bit = (uint8_t)(1 << (port->outward + (port->flow ? DIRECTIONS : 0)));
    const bool first = !(*tried & bit);
    *tried |= bit;
    return first;
}

static bool trace_from(Tracer *tracer, Piece start)
{
    Ring *ring = tracer->ring;
    ring->pieces[0] = start;
    ring->count = 1;
    uint32_t first = 0; // above 0 after a step back
    while (ring->count > 0 && ring->count < GM_SOKOBAN_MAX_AREA) {
        const Piece *last = &ring->pieces[ring->count - 1];
        const Port port = placed_port(tracer->catalog, last, 1 - last->entry);
        Piece next;
        if ((first == 0 && !first_visit(tracer, &port)) ||
            !find_next(tracer, &port, first, &next)) {
            first = last->shape * PORTS + last->entry + 1;
            ring->count--;
        } else if (next.shape == start.shape && same_point(next.anchor, start.anchor)) {
            return true;
        } else {
            ring->pieces[ring->count++] = next;
            first = 0;
        }
    }
    return false;
}

static void measure(Ring *ring, const Catalog *catalog)
{
    ring->walk_arounds = 0;
    ring->loop_length = 0;
    uint32_t file = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        const Shape *shape = &catalog->shapes[ring->pieces[i].shape];
        ring->loop_length += shape->steps;
        if (shape->role == ROLE_FINISH)
            ring->track_count = i + 1;
        if (shape->role == ROLE_CORRIDOR || shape->role == ROLE_LANE)
            continue;
        ring->walk_arounds++;
        ring->loop_length += shape->ports[ENTRY].file != file;
        file = shape->ports[EXIT].file;
    }
}

bool gm_sokoban_ring_trace(Ring *ring, const Catalog *catalog)
{
    Tracer tracer = {ring, catalog, {0}};
    for (uint32_t i = 0; i < catalog->count; i++) {
        const Shape *shape = &catalog->shapes[i];
        const Piece start = {point_minus(point_of(ring->grid.box), shape->square), i, ENTRY};
        if (shape->role == ROLE_START && matches(&ring->grid, shape, start.anchor) &&
            trace_from(&tracer, start)) {
            measure(ring, catalog);
            return true;
        }
    }
    return false;
}

uint32_t gm_sokoban_ring_estimate(const Ring *ring)
{
    return ring->walk_arounds * (ring->loop_length + MOVES_IN_GADGET);
}

void gm_sokoban_carve(GmSokobanGrid *grid, const Shape *shape, Point anchor)
{
    for (uint32_t i = 0; i < shape->cell_count; i++)
        grid->wall[index_in(grid, point_plus(anchor, shape->cells[i]))] = false;
    if (shape->role == ROLE_FINISH)
        grid->storage = cell_of(point_plus(anchor, shape->square));
    if (shape->role == ROLE_START) {
        const Port *exit = &shape->ports[EXIT];
        grid->box = cell_of(point_plus(anchor, shape->square));
        grid->player = cell_of(point_toward(point_plus(anchor, exit->outer), exit->outward, 1));
    }
}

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
