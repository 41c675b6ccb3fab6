// A patch of 7x7 cells as a bitboard. It tells in a fraction of a microsecond what a change in its
// middle could mean for the rest of a maze.
#ifndef GM_SOKOBAN_PATCH_H
#define GM_SOKOBAN_PATCH_H

#include "sokoban/model/geometry.h"

// Bit 8 * row + column is set for floor.
typedef uint64_t Patch;

enum { PATCH_RADIUS = 3, PATCH_STRIDE = 8 };

typedef enum {
    CHANGES_DEAD_ENDS, // and nothing else, so the count stays
    CHANGES_CORRIDOR,  // where the box does not fit
    CHANGES_ROOM,
    CHANGES_LINKS, // opens or closes a way across the patch, which nearly always spoils a maze
} Effect;

// `offset` counts from the middle.
static inline Patch patch_bit(Point offset)
{
    return (Patch)1 << ((offset.row + PATCH_RADIUS) * PATCH_STRIDE + offset.column + PATCH_RADIUS);
}

Patch gm_sokoban_patch_at(const GmSokobanGrid *grid, Point middle);

// The two may differ only in their middle 3x3 cells.
Effect gm_sokoban_patch_effect(Patch before, Patch after);

#endif
