// Bigger Sokoban: grids with one 2x2 box, and their exact solution. sokoban_search.h designs them.
#ifndef GRIDMILL_SOKOBAN_H
#define GRIDMILL_SOKOBAN_H

#include <gridmill/buffer.h>
#include <gridmill/cell.h>
#include <gridmill/error.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

GM_BEGIN_PUBLIC

enum {
    GM_SOKOBAN_MAX_SIDE_SUM = 100, // rows plus columns, by the statement
    GM_SOKOBAN_MAX_AREA = 2500,
};

// The move count of a grid that has no solution.
#define GM_SOKOBAN_UNSOLVABLE UINT32_MAX

typedef struct {
    uint32_t rows;
    uint32_t columns;
    GmCell player;
    GmCell box;                     // its top left cell
    GmCell storage;                 // its top left cell
    bool wall[GM_SOKOBAN_MAX_AREA]; // at row * columns + column
} GmSokobanGrid;

// Refuses a grid that breaks a rule of the statement, and says which. It may be unsolvable.
GmStatus gm_sokoban_grid_read(FILE *stream, const char *name, GmSokobanGrid *grid, GmError *error);
// The same for a file's text.
GmStatus gm_sokoban_grid_parse(const char *text, GmSokobanGrid *grid, GmError *error);
// Whether a stream is meant as a grid, faults or not, by the look of its start. A classic XSB
// level counts, so that reading it can say why it will not do.
bool gm_sokoban_grid_begins(FILE *stream);
// Appends the grid in the strict official format.
void gm_sokoban_grid_format(const GmSokobanGrid *grid, GmBuffer *text);

// The fewest moves, or GM_SOKOBAN_UNSOLVABLE. Unless `path` is NULL, one shortest solution is
// appended to it in LURD notation: lower case walks, upper case pushes.
GmStatus gm_sokoban_count(const GmSokobanGrid *grid, uint32_t *moves, GmBuffer *path,
                          GmError *error);

// The same count by a plain forward search that shares no code with the solver.
GmStatus gm_sokoban_recount(const GmSokobanGrid *grid, uint32_t *moves, GmError *error);

// The statement's score, from 0 to 100.
double gm_sokoban_points(uint32_t moves);

GM_END_PUBLIC

#endif
