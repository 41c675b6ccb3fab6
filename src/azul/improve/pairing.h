// The state of the walk: a seed for each run, and which runs share theirs.
#ifndef GM_AZUL_IMPROVE_PAIRING_H
#define GM_AZUL_IMPROVE_PAIRING_H

#include "azul/improve/penalties.h"

// The partner of a run whose seed may neither move nor be shared.
#define GM_PINNED (GM_NONE - 1)

// Where a run lies: `line` is its row and `start` its first column, or the other way round.
typedef struct {
    uint32_t line;
    uint32_t start;
    uint32_t length;
    uint32_t first_slot;
} GmExtent;

typedef struct {
    const GmRuns *runs;
    GmPenalties penalties;
    GmExtent *extents;      // by run
    uint32_t *across;       // by slot: the other run through its cell
    uint32_t *seeds;        // by run
    uint32_t *partner;      // by run: the run that shares its seed, or GM_NONE
    uint32_t *singles;      // the runs without a partner
    uint32_t *single_index; // by run
    uint32_t single_count;
} GmPairing;

// Copies the seeds. `pinned` may be NULL. Free `penalties` afterwards, even on failure.
bool gm_pairing_init(GmPairing *pairing, const GmGraph *graph, const GmRuns *runs,
                     const uint32_t *seeds, const bool *pinned, GmArena *arena, GmMeter *meter);

// Moves the seed of the slot's run to the slot.
void gm_pairing_move(GmPairing *pairing, uint32_t slot);

// The slot of `run` at which `other`, a run along the other axis, crosses it. GM_NONE for none.
static inline uint32_t gm_pairing_crossing(const GmPairing *pairing, uint32_t run, uint32_t other)
{
    const GmExtent along = pairing->extents[run];
    const GmExtent across = pairing->extents[other];
    const uint32_t offset = across.line - along.start;
    const bool meet = (offset < along.length) & (along.line - across.start < across.length);
    return meet ? along.first_slot + offset : GM_NONE;
}

#endif
