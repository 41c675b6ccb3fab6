// The picture of an answer.
#ifndef PUZZLES_SOKOBAN_PICTURE_H
#define PUZZLES_SOKOBAN_PICTURE_H

#include <gridmill/sokoban.h>

// `path` is a solution in LURD notation, or "" if the grid is unsolvable.
GmStatus picture_sokoban(const GmSokobanGrid *grid, const char *path, GmBuffer *svg,
                         GmError *error);

#endif
