// Tracing finds one piece, takes the shortest way round the loop from its exit to its entry, and
// names the pieces that the way passes through. Between two that do not meet, the maze is foreign.
#include "sokoban/search/ring.h"

#include "sokoban/search/trail.h"

// Between two walk-arounds the player makes about this many moves that are not on the loop.
enum { MOVES_IN_GADGET = 8 };

static bool is_open(const GmSokobanGrid *grid, const Port *port, Point anchor)
{
    const Point outer = point_plus(anchor, port->outer);
    return is_floor(grid, outer) &&
           (port->flow == FLOW_PLAYER || is_floor(grid, point_toward(outer, port_across(port), 1)));
}

static bool matches(const GmSokobanGrid *grid, const Shape *shape, Point anchor)
{
    if (is_terminal(shape->role) &&
        !same_point(point_plus(anchor, shape->square),
                    point_of(shape->role == ROLE_START ? grid->box : grid->storage)))
        return false;
    for (uint32_t i = 0; i < shape->cell_count; i++)
        if (!is_floor(grid, point_plus(anchor, shape->cells[i])))
            return false;
    for (uint32_t i = 0; i < shape->wall_count; i++)
        if (is_floor(grid, point_plus(anchor, shape->walls[i])))
            return false;
    return is_open(grid, &shape->ports[ENTRY], anchor) &&
           is_open(grid, &shape->ports[EXIT], anchor);
}

static bool find_start(const GmSokobanGrid *grid, const Catalog *catalog, Piece *piece)
{
    for (uint16_t i = 0; i < catalog->count; i++) {
        const Shape *shape = &catalog->shapes[i];
        *piece = (Piece){point_minus(point_of(grid->box), shape->square), i, ENTRY};
        if (shape->role == ROLE_START && matches(grid, shape, piece->anchor))
            return true;
    }
    return false;
}

static bool find_any(const GmSokobanGrid *grid, const Catalog *catalog, Role role, Piece *piece)
{
    for (Point at = {0, 0}; at.row < (int32_t)grid->rows; at.row++) {
        for (at.column = 0; at.column < (int32_t)grid->columns; at.column++) {
            for (uint16_t i = 0; i < catalog->count && is_floor(grid, at); i++) {
                *piece = (Piece){at, i, ENTRY};
                if (catalog->shapes[i].role == role && matches(grid, &catalog->shapes[i], at))
                    return true;
            }
        }
    }
    return false;
}

// Finds the piece that a step onto `cell` enters.
static bool find_entered(const GmSokobanGrid *grid, const Catalog *catalog, Point cell,
                         Direction heading, Piece *piece)
{
    for (uint16_t i = 0; i < catalog->count; i++) {
        const Shape *shape = &catalog->shapes[i];
        const uint16_t entry =
            shape->role == ROLE_CORRIDOR && inward(&shape->ports[EXIT]) == heading ? EXIT : ENTRY;
        const Port *port = &shape->ports[entry];
        if (inward(port) != heading)
            continue;
        for (int32_t file = 0; file <= (port->flow != FLOW_PLAYER); file++) {
            *piece =
                (Piece){anchor_for(port, point_toward(cell, port_across(port), -file)), i, entry};
            if (matches(grid, shape, piece->anchor))
                return true;
        }
    }
    return false;
}

static void cover(Board *board, const Catalog *catalog, const Piece *piece)
{
    const Shape *shape = &catalog->shapes[piece->shape];
    for (uint32_t i = 0; i < shape->cell_count; i++)
        board->floor[board_cell(board, cell_of(point_plus(piece->anchor, shape->cells[i])))] = 0;
}

// Adds a foreign stretch, unless the ring's last piece meets `next`.
static void lead_up_to(Ring *ring, const Catalog *catalog, const Piece *next)
{
    const Piece *last = &ring->pieces[ring->count - 1];
    const Port exit = placed_port(catalog, last, 1U - last->entry);
    const Port entry = placed_port(catalog, next, next->entry);
    if (same_point(exit.outer, port_inner(&entry)) && exit.outward == inward(&entry) &&
        exit.flow == meeting_flow(entry.flow))
        return;
    ring->pieces[ring->count++] = (Piece){exit.outer, FOREIGN_SHAPE, ENTRY};
    ring->has_foreign = true;
}

static void measure(Ring *ring, const Catalog *catalog)
{
    ring->walk_arounds = 0;
    ring->loop_length = 0;
    uint32_t file = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        const Shape *shape = &catalog->shapes[ring->pieces[i].shape];
        ring->loop_length += shape->steps;
        if (shape->role != ROLE_GADGET && !is_terminal(shape->role))
            continue;
        ring->walk_arounds++;
        ring->loop_length += shape->ports[ENTRY].file != file;
        file = shape->ports[EXIT].file;
    }
}

static bool trace_from_first(Ring *ring, const Catalog *catalog)
{
    const Piece *first = &ring->pieces[0];
    Board uncovered;
    gm_sokoban_board_load(&uncovered, &ring->grid);
    cover(&uncovered, catalog, first);
    Board ground = uncovered;
    Trail trail;
    const Port exit = placed_port(catalog, first, EXIT);
    if (!gm_sokoban_trail_find(&trail, &ground, exit.outer,
                               placed_port(catalog, first, ENTRY).outer))
        return false;

    ring->count = 1;
    ring->has_foreign = catalog->shapes[first->shape].role != ROLE_START;
    Point cell = port_inner(&exit);
    for (uint32_t step = 0; step <= trail.length && ring->count + 2 < GM_SOKOBAN_MAX_AREA; step++) {
        const Direction heading = step == 0 ? exit.outward : trail.headings[step - 1];
        cell = point_toward(cell, heading, 1);
        Piece next;
        if (uncovered.floor[board_cell(&uncovered, cell_of(cell))] &&
            find_entered(&ring->grid, catalog, cell, heading, &next)) {
            lead_up_to(ring, catalog, &next);
            ring->pieces[ring->count++] = next;
            cover(&uncovered, catalog, &next);
        }
    }
    lead_up_to(ring, catalog, first);
    measure(ring, catalog);
    return true;
}

// In a foreign maze, what looks like a start may be part of a larger room. A gadget is then the
// surest sign of the loop and of the way that the box travels.
bool gm_sokoban_ring_trace(Ring *ring, const Catalog *catalog)
{
    const GmSokobanGrid *grid = &ring->grid;
    Piece *first = &ring->pieces[0];
    if (find_start(grid, catalog, first) && trace_from_first(ring, catalog) && !ring->has_foreign)
        return true;
    return (find_any(grid, catalog, ROLE_GADGET, first) ||
            find_any(grid, catalog, ROLE_CORRIDOR, first)) &&
           trace_from_first(ring, catalog);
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
