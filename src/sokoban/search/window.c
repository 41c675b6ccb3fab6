#include "sokoban/search/window.h"

#include <assert.h>
#include <string.h>

// What is known of a cell while a window is being cut.
enum {
    VACANT = 1,
    NEEDED = 2,
    SHARED = 4,
    TRACK_GROUND = 8,
    CORRIDOR_GROUND = 16,
};

// Each pass looks one piece further for dead ends; more passes than this find few.
enum { DEAD_END_PASSES = 4 };

typedef struct {
    Window *window;
    const Ring *ring;
    const Catalog *catalog;
    bool taken[GM_SOKOBAN_MAX_AREA]; // for each piece of the ring
    uint8_t flags[MAX_WINDOW_CELLS];
    // For each end, file aside: how many viable placements, or strands, leave it open.
    uint16_t offers[(MAX_WINDOW_CELLS + FRAME_BITS) * END_CELL / END_FLOW];
} Cutter;

static bool contains(const WindowPlan *plan, Point point)
{
    const Point at = point_minus(point, plan->corner);
    return at.row >= 0 && at.row < plan->height && at.column >= 0 && at.column < plan->width;
}

static int32_t offset_of(const Window *window, Point point)
{
    return point.row * window->stride + point.column;
}

// One empty row comes first, so that the cells beside the window have numbers too.
static int32_t number_of(const Window *window, Point point)
{
    return offset_of(window, point_minus(point, window->plan.corner)) + window->stride + 1;
}

Point gm_sokoban_window_point(const Window *window, int32_t cell)
{
    const WindowPlan *plan = &window->plan;
    const int32_t offset = cell - number_of(window, plan->corner);
    return point_plus(plan->corner, (Point){offset / window->stride, offset % window->stride});
}

static int32_t end_number(int32_t outer_cell, Direction outward, Flow flow, uint32_t file)
{
    return outer_cell * END_CELL + (int32_t)(outward * END_DIRECTION + flow * END_FLOW + file);
}

static Frame frame_of(const Window *window, const Point *points, uint32_t count)
{
    Frame frame = 0;
    for (uint32_t i = 0; i < count; i++)
        if (offset_of(window, points[i]) >= 0)
            frame |= (Frame)1 << offset_of(window, points[i]);
    return frame;
}

static PortMask mask_port(const Window *window, const Port *port)
{
    const uint32_t width = port->flow == FLOW_PLAYER ? 1 : 2;
    const Point inner[] = {port_inner(port), point_toward(port_inner(port), port_across(port), 1)};
    const Point outer[] = {port->outer, point_toward(port->outer, port_across(port), 1)};
    return (PortMask){
        .inner = frame_of(window, inner, width),
        .outer = offset_of(window, outer[0]) < 0 ? 0 : frame_of(window, outer, width),
        .leaves = end_number(offset_of(window, outer[0]), port->outward, port->flow, port->file),
        .takes = end_number(offset_of(window, inner[0]), inward(port), meeting_flow(port->flow), 0),
    };
}

static void mask_shapes(Window *window, const Catalog *catalog)
{
    for (uint32_t i = 0; i < catalog->count; i++) {
        const Shape *shape = &catalog->shapes[i];
        window->masks[i] = (ShapeMask){
            frame_of(window, shape->cells, shape->cell_count),
            frame_of(window, shape->walls, shape->wall_count),
            {mask_port(window, &shape->ports[ENTRY]), mask_port(window, &shape->ports[EXIT])}};
    }
}

// ---- Taking pieces out

static const Shape *shape_of(const Cutter *cutter, uint32_t piece)
{
    return &cutter->catalog->shapes[cutter->ring->pieces[piece].shape];
}

static void set_flags(Cutter *cutter, Point point, uint8_t flags)
{
    if (contains(&cutter->window->plan, point) && is_inside(&cutter->ring->grid, point))
        cutter->flags[number_of(cutter->window, point)] |= flags;
}

static bool is_to_be_taken(const WindowPlan *plan, const Shape *shape, Point anchor)
{
    if (shape->role == ROLE_FOREIGN || (plan->keeps_track && shape->role != ROLE_CORRIDOR))
        return false;
    for (uint32_t i = 0; i < shape->cell_count; i++)
        if (!contains(plan, point_plus(anchor, shape->cells[i])))
            return false;
    return true;
}

static void take_out(Cutter *cutter, const Piece *piece, const Shape *shape)
{
    Window *window = cutter->window;
    const int32_t reach = window->plan.reach;
    window->old_shapes[number_of(window, piece->anchor)] = (uint16_t)piece->shape;
    if (is_terminal(shape->role))
        window->missing |= 1U << shape->role;
    for (uint32_t i = 0; i < shape->cell_count; i++) {
        const Point cell = point_plus(piece->anchor, shape->cells[i]);
        window->rest.wall[index_in(&window->rest, cell)] = true;
        for (Point near = {-reach, 0}; near.row <= reach; near.row++)
            for (near.column = -reach; near.column <= reach; near.column++)
                set_flags(cutter, point_plus(cell, near),
                          shape->role == ROLE_CORRIDOR ? CORRIDOR_GROUND : TRACK_GROUND);
    }
}

static void take_out_pieces(Cutter *cutter)
{
    const WindowPlan *plan = &cutter->window->plan;
    for (uint32_t i = 0; i < cutter->ring->count; i++) {
        const Piece *piece = &cutter->ring->pieces[i];
        cutter->taken[i] = is_to_be_taken(plan, shape_of(cutter, i), piece->anchor);
        if (cutter->taken[i])
            take_out(cutter, piece, shape_of(cutter, i));
    }
    for (Point at = {0, 0}; at.row < plan->height; at.row++) {
        for (at.column = 0; at.column < plan->width; at.column++) {
            const Point point = point_plus(plan->corner, at);
            if (!touches_floor(&cutter->window->rest, point))
                set_flags(cutter, point, VACANT);
            if (plan->keeps_track)
                set_flags(cutter, point, CORRIDOR_GROUND);
        }
    }
}

// ---- The strands that are left

static void need(Cutter *cutter, Point point)
{
    uint8_t *flags = &cutter->flags[number_of(cutter->window, point)];
    *flags |= VACANT | (*flags & NEEDED ? SHARED : NEEDED);
}

// Opens the end of a piece that stays, toward the next piece or the one before. That piece is gone,
// and tells where the port is, since a foreign stretch cannot.
static End open_end(Cutter *cutter, uint32_t index, bool toward_next)
{
    const uint32_t count = cutter->ring->count;
    const uint32_t stride = toward_next ? 1 : count - 1;
    const Piece *gone = &cutter->ring->pieces[(index + stride) % count];
    const Port port =
        placed_port(cutter->catalog, gone, toward_next ? gone->entry : 1 - gone->entry);
    need(cutter, port_inner(&port));
    if (port.flow != FLOW_PLAYER)
        need(cutter, point_toward(port_inner(&port), port_across(&port), 1));
    while (shape_of(cutter, index)->role == ROLE_LANE) // it passes on the file of what lies behind
        index = (index + count - stride) % count;
    const int32_t end = end_number(number_of(cutter->window, port_inner(&port)), inward(&port),
                                   meeting_flow(port.flow),
                                   shape_of(cutter, index)->ports[toward_next ? EXIT : ENTRY].file);
    cutter->offers[end / END_FLOW]++;
    return (End)end;
}

static bool list_strands(Cutter *cutter)
{
    Window *window = cutter->window;
    const uint32_t count = cutter->ring->count;
    for (uint32_t first = 0; first < count; first++) {
        if (cutter->taken[first] || !cutter->taken[(first + count - 1) % count])
            continue;
        if (window->strand_count == MAX_STRANDS)
            return false;
        uint32_t last = first;
        while (!cutter->taken[(last + 1) % count])
            last = (last + 1) % count;
        window->ends[2 * window->strand_count] = open_end(cutter, first, false);
        window->ends[2 * window->strand_count + 1] = open_end(cutter, last, true);
        window->strand_count++;
    }
    return window->strand_count > 0;
}

// ---- The placements worth trying

static Frame shifted_in(Frame frame, bool bit)
{
    return frame * 2 + bit;
}

static void count_offers(Cutter *cutter, int32_t cell, uint32_t shape, int32_t change)
{
    for (uint32_t port = 0; port < PORTS; port++) {
        const int32_t end = cell * END_CELL + cutter->window->masks[shape].ports[port].leaves;
        cutter->offers[end / END_FLOW] = (uint16_t)(cutter->offers[end / END_FLOW] + change);
    }
}

static bool is_allowed(const Cutter *cutter, int32_t cell, uint32_t shape)
{
    const Window *window = cutter->window;
    const Role role = cutter->catalog->shapes[shape].role;
    return cutter->flags[cell] & (role == ROLE_CORRIDOR ? CORRIDOR_GROUND : TRACK_GROUND) &&
           !(window->masks[shape].walls & window->frontiers[cell].needed) &&
           (!is_terminal(role) || window->missing >> role & 1);
}

static void list_placements_at(Cutter *cutter, int32_t cell, Frame track_ground)
{
    Window *window = cutter->window;
    ShapeSet shapes;
    memset(&shapes, 0xff, sizeof shapes);
    // A corridor piece covers only the first cell, which need not be the track's ground.
    const Frame ground = window->frontiers[cell].vacant & (track_ground | 1);
    shapes = fitting_shapes(window, cutter->catalog, shapes, ground);
    for (uint32_t word = 0; word < SHAPE_WORDS; word++) {
        for (uint64_t left = shapes.words[word]; left; left &= left - 1) {
            const uint32_t shape = word * 64 + (uint32_t)__builtin_ctzll(left);
            if (!is_allowed(cutter, cell, shape))
                continue;
            window->viable[cell].words[word] |= left & -left;
            count_offers(cutter, cell, shape, 1);
        }
    }
}

static void list_placements(Cutter *cutter)
{
    Window *window = cutter->window;
    Frontier frontier = {0};
    Frame track_ground = 0;
    window->frontiers[window->cell_count] = frontier;
    for (int32_t cell = window->cell_count - 1; cell >= 0; cell--) {
        const uint8_t flags = cutter->flags[cell];
        frontier.vacant = shifted_in(frontier.vacant, flags & VACANT);
        frontier.needed = shifted_in(frontier.needed, flags & NEEDED);
        frontier.shared = shifted_in(frontier.shared, flags & SHARED);
        track_ground = shifted_in(track_ground, flags & TRACK_GROUND);
        window->frontiers[cell] = frontier;
        window->viable[cell] = (ShapeSet){{0}};
        if (flags & VACANT)
            list_placements_at(cutter, cell, track_ground);
    }
}

// Drops the placements with a port that nothing could meet.
static void drop_dead_ends(Cutter *cutter)
{
    Window *window = cutter->window;
    for (int32_t cell = 0; cell < window->cell_count; cell++) {
        for (uint32_t word = 0; word < SHAPE_WORDS; word++) {
            for (uint64_t left = window->viable[cell].words[word]; left; left &= left - 1) {
                const uint32_t shape = word * 64 + (uint32_t)__builtin_ctzll(left);
                const PortMask *ports = window->masks[shape].ports;
                if (cutter->offers[(cell * END_CELL + ports[ENTRY].takes) / END_FLOW] &&
                    cutter->offers[(cell * END_CELL + ports[EXIT].takes) / END_FLOW])
                    continue;
                window->viable[cell].words[word] ^= left & -left;
                count_offers(cutter, cell, shape, -1);
            }
        }
    }
}

bool gm_sokoban_window_cut(Window *window, const WindowPlan *plan, const Ring *ring,
                           const Catalog *catalog)
{
    assert(plan->width <= MAX_WINDOW_WIDTH && plan->height <= MAX_WINDOW_HEIGHT);
    window->plan = *plan;
    window->stride = plan->width + 1;
    window->cell_count = (plan->height + 2) * window->stride;
    window->rest = ring->grid;
    window->missing = 0;
    window->strand_count = 0;
    memset(window->ends, 0, sizeof window->ends);
    for (int32_t cell = 0; cell < window->cell_count; cell++)
        window->old_shapes[cell] = NO_SHAPE;

    Cutter cutter = {.window = window, .ring = ring, .catalog = catalog};
    take_out_pieces(&cutter);
    if (!list_strands(&cutter))
        return false;
    mask_shapes(window, catalog);
    list_placements(&cutter);
    for (uint32_t pass = 0; pass < DEAD_END_PASSES; pass++)
        drop_dead_ends(&cutter);
    return true;
}
