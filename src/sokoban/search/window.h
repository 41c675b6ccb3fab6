// A window of a ring with its pieces taken out: the problem that a sweep solves.
//
// The cells of a window are numbered in reading order, with a gap after each row. So a neighbour is
// always 1 or `stride` away, and the next few rows fit in one word.
#ifndef GM_SOKOBAN_WINDOW_H
#define GM_SOKOBAN_WINDOW_H

#include "sokoban/search/ring.h"

// Bit i is the cell i places after some cell.
__extension__ typedef unsigned __int128 Frame;

enum {
    FRAME_BITS = 128,
    // A piece and the walls below it must fit in a frame.
    MAX_STRIDE = (FRAME_BITS - PIECE_SIDE) / PIECE_SIDE,
    MAX_WINDOW_WIDTH = MAX_STRIDE - 1,
    MAX_WINDOW_HEIGHT = 40,
    MAX_WINDOW_CELLS = (MAX_WINDOW_HEIGHT + 2) * MAX_STRIDE,
    MAX_STRANDS = 24,
    NO_SHAPE = MAX_SHAPES,
};

// A port that no piece has met yet, as a number: outer cell, direction, flow and, last, file.
// Numbers below END_CELL name no port.
typedef uint16_t End;

enum { END_FILE = 1, END_FLOW = 2, END_DIRECTION = 8, END_CELL = 32 };

// A port of a shape, in the numbers of a window. Ends are relative to the anchor's cell.
typedef struct {
    Frame inner;
    Frame outer;    // 0 if it begins before the anchor
    int32_t leaves; // the end that it is while it is open
    int32_t takes;  // the end that it meets, with file 0
} PortMask;

typedef struct {
    Frame cells;
    Frame walls; // those after the anchor
    PortMask ports[PORTS];
} ShapeMask;

// What the pieces so far mean for the cells to come.
typedef struct {
    Frame vacant; // neither in a piece nor bound to be wall
    Frame needed; // beyond an open port, so some piece must cover it
    Frame shared; // beyond two
} Frontier;

typedef struct {
    Point corner;
    int32_t height;
    int32_t width;
    bool keeps_track; // only the corridor is taken out
    int32_t reach;    // otherwise, how far track and corridor may each move into the other's ground
} WindowPlan;

typedef struct {
    WindowPlan plan;
    int32_t stride;
    int32_t cell_count;
    GmSokobanGrid rest; // the grid without the pieces that were taken out
    uint32_t missing;   // a bit for ROLE_START and one for ROLE_FINISH, if they were

    // The rest of the ring falls into strands. Entries 2i and 2i + 1 are the ends of one.
    uint32_t strand_count;
    End ends[2 * MAX_STRANDS];

    ShapeMask masks[MAX_SHAPES];
    Frontier frontiers[MAX_WINDOW_CELLS + 1]; // from each cell on, given the rest of the ring alone
    ShapeSet viable[MAX_WINDOW_CELLS];        // the shapes worth trying with their anchor there
    uint16_t old_shapes[MAX_WINDOW_CELLS];    // what was anchored there, or NO_SHAPE
} Window;

// False if the plan takes out nothing, or everything, or leaves too many strands.
bool gm_sokoban_window_cut(Window *window, const WindowPlan *plan, const Ring *ring,
                           const Catalog *catalog);

// Those of `shapes` that fit with their anchor on a frame's first cell.
static inline ShapeSet fitting_shapes(const Window *window, const Catalog *catalog, ShapeSet shapes,
                                      Frame vacant)
{
    Frame rows = vacant << SPAN / 2;
    for (uint32_t row = 0; row < PIECE_SIDE; row++) {
        for (uint32_t word = 0; word < SHAPE_WORDS; word++)
            shapes.words[word] &= catalog->fitting[row][rows % (1 << SPAN)].words[word];
        rows >>= (uint32_t)window->stride % 64; // the % spares the shift a test
    }
    return shapes;
}

// Where a cell of the window lies on the grid.
Point gm_sokoban_window_point(const Window *window, int32_t cell);

#endif
