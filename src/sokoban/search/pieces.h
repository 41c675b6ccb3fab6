// The pieces that a grid is built from.
//
// The floor of a good grid is one long loop, and the loop is a ring of pieces:
//
//     start, gadgets and lanes ..., finish, corridor cells ..., and back to the start
//
// Two pieces touch only where a port of one meets a port of the next, and every other cell beside
// a piece is wall. A track port is two cells wide, so the box fills it. That is why a piece behaves
// the same wherever it stands, and why any ring of pieces is a solvable grid.
#ifndef GM_SOKOBAN_PIECES_H
#define GM_SOKOBAN_PIECES_H

#include "sokoban/model/geometry.h"

enum {
    PIECE_SIDE = 5, // every piece fits in a square of this side
    MAX_PIECE_CELLS = 17,
    MAX_PIECE_WALLS = 24,
    MAX_SHAPES = 128,
    FOREIGN_SHAPE = MAX_SHAPES - 1, // has no cells and no ports
    SHAPE_WORDS = MAX_SHAPES / 64,
    SPAN = 2 * PIECE_SIDE - 1, // the columns that a piece may cover, with its anchor in the middle
};

typedef enum {
    ROLE_CORRIDOR, // one cell that only the player fits through
    ROLE_LANE,     // lengthens the track by one
    ROLE_GADGET,   // the box passes only after a walk round the whole loop
    ROLE_START,    // holds the box; also costs a walk-around
    ROLE_FINISH,   // holds the storage; also costs a walk-around
    ROLE_FOREIGN,  // a stretch of a user's maze that is none of these, and is left alone
} Role;

// A ring has exactly one start and one finish.
static inline bool is_terminal(Role role)
{
    return role == ROLE_START || role == ROLE_FINISH;
}

// What crosses a port. A corridor has no direction, but the box has.
typedef enum { FLOW_PLAYER, FLOW_BOX_IN, FLOW_BOX_OUT } Flow;

typedef struct {
    Point outer; // the first cell beyond the port, in reading order
    Direction outward;
    Flow flow;
    // Which of a track port's two cells the shortest walk through the piece uses: 0 for the first.
    // Where two pieces disagree, the player needs one more step. A lane has no preference.
    uint32_t file;
} Port;

enum { ENTRY, EXIT, PORTS };

// A piece in one orientation. Points count from its anchor, its first cell in reading order.
typedef struct {
    Role role;
    uint32_t picture; // which picture it comes from
    uint32_t steps;   // the shortest walk from its entry into the next piece
    Port ports[PORTS];
    Point square; // the top left cell of a start's box, or of a finish's storage
    uint32_t cell_count;
    uint32_t wall_count;
    Point cells[MAX_PIECE_CELLS];
    Point walls[MAX_PIECE_WALLS]; // the cells beside it that must be wall
} Shape;

typedef struct {
    uint64_t words[SHAPE_WORDS];
} ShapeSet;

// Every piece in each of its distinct orientations.
typedef struct {
    uint32_t count;
    Shape shapes[MAX_SHAPES];
    // The shapes that fit, given which cells of one of their rows are vacant.
    ShapeSet fitting[PIECE_SIDE][1 << SPAN];
} Catalog;

void gm_sokoban_catalog_init(Catalog *catalog);

// The first cell inside a port.
static inline Point port_inner(const Port *port)
{
    return point_toward(port->outer, port->outward, -1);
}

// From the first cell of a track port to its second.
static inline Direction port_across(const Port *port)
{
    return port->outward == UP || port->outward == DOWN ? RIGHT : DOWN;
}

// Where a piece's anchor must lie, if the first cell inside one of its ports is to be `cell`.
static inline Point anchor_for(const Port *port, Point cell)
{
    return point_minus(cell, port_inner(port));
}

// The way that the box travels as it comes through an entry.
static inline Direction inward(const Port *port)
{
    return reverse_of(port->outward);
}

// The flow of the port that this one must meet.
static inline Flow meeting_flow(Flow flow)
{
    return flow == FLOW_PLAYER ? flow : flow == FLOW_BOX_IN ? FLOW_BOX_OUT : FLOW_BOX_IN;
}

#endif
