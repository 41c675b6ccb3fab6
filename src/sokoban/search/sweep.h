// Fills a window with the best pieces that a beam search can find, so that the ring closes again.
#ifndef GM_SOKOBAN_SWEEP_H
#define GM_SOKOBAN_SWEEP_H

#include "sokoban/search/chance.h"
#include "sokoban/search/window.h"

// Values are counted in these units.
enum { STEP_VALUE = 60 };

// A beam cannot rank states that are much further apart than this, so a dearer gadget is no help.
enum { MAX_GADGET_VALUE = 9 * STEP_VALUE };

typedef struct {
    uint32_t beam_width;
    int32_t beam_depth;   // how far behind the best a state may fall
    int32_t gadget_value; // of one more walk-around
    int32_t track_noise;  // the value of each placement of track is off by up to this much
} SweepPlan;

typedef struct Sweeper Sweeper;

// NULL if memory ran out. The catalog must outlive it.
Sweeper *gm_sokoban_sweeper_new(const Catalog *catalog, uint32_t max_beam_width);
void gm_sokoban_sweeper_free(Sweeper *sweeper);

// The old filling always stays in the beam, so the new one is no worse, noise aside. Adds the work
// done to `*work`. False if it has no filling to offer.
bool gm_sokoban_sweep(Sweeper *sweeper, const Window *window, const SweepPlan *plan,
                      GmRandom *random, GmSokobanGrid *grid, uint64_t *work);

#endif
