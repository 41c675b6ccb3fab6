// The state of the walk: a start for each line, and which lines share theirs.
#ifndef GM_AZUL_IMPROVE_PAIRING_H
#define GM_AZUL_IMPROVE_PAIRING_H

#include "azul/improve/penalties.h"

// The partner of a line whose start may neither move nor be shared.
#define GM_PINNED (GM_NONE - 1)

typedef struct {
    const GmLines *lines;
    GmPenalties penalties;
    uint32_t *across;       // by slot: the other line through its cell
    uint32_t *starts;       // by line
    uint32_t *partner;      // by line: the line that shares its start, or GM_NONE
    uint32_t *singles;      // the lines without a partner
    uint32_t *single_index; // by line
    uint32_t single_count;
} GmPairing;

// Copies the starts. `pinned` may be NULL. Free `penalties` afterwards, even on failure.
bool gm_pairing_init(GmPairing *pairing, const GmGraph *graph, const GmLines *lines,
                     const uint32_t *starts, const bool *pinned, GmArena *arena, GmMeter *meter);

// Moves the start of the slot's line to the slot.
void gm_pairing_move(GmPairing *pairing, uint32_t slot);

#endif
