// Shortest walks of the player round a box that stands still.
#ifndef GM_SOKOBAN_WALK_H
#define GM_SOKOBAN_WALK_H

#include "sokoban/model/board.h"

#define UNREACHED UINT32_MAX

enum { MAX_GATES = 8, MAX_ZONES = 64 };

// The floor within some distance of a box position. Its gates are the cells that lead out of it.
typedef struct {
    uint8_t floor[MAX_BOARD_CELLS];
    uint32_t gate_count;
    uint16_t gates[MAX_GATES];
    uint32_t detours[MAX_GATES][MAX_GATES]; // from gate to gate, without entering the zone
} Zone;

// A cell that a breadth-first search has reached.
typedef struct {
    uint16_t cell;
    uint16_t steps;
} Visit;

// All zero is a walker that is ready to be reset.
typedef struct {
    const Board *board;
    uint64_t work; // cells visited

    uint8_t unvisited[MAX_BOARD_CELLS];
    uint8_t labels[MAX_BOARD_CELLS]; // of the cells being sought; all zero between searches
    Visit visits[MAX_BOARD_CELLS];   // of the last search, nearest first
    uint32_t visit_count;

    uint8_t zone_of_box[MAX_BOARD_CELLS];
    uint32_t zone_count;
    Zone zones[MAX_ZONES];
} Walker;

// Forgets the last board. The new one must not change while the walker is used.
void gm_sokoban_walker_reset(Walker *walker, const Board *board);

// The steps from cell `from` to each contact cell that has a bit in `contacts`, or UNREACHED.
void gm_sokoban_walk(Walker *walker, int32_t box, int32_t from, uint32_t contacts,
                     uint32_t steps[CONTACTS]);

// Appends a shortest walk between two cells that are connected.
void gm_sokoban_spell_walk(Walker *walker, int32_t box, int32_t from, int32_t to, GmBuffer *path);

#endif
