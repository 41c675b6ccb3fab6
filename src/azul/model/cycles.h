// Finds directed cycles among arrows.
#ifndef GM_AZUL_MODEL_CYCLES_H
#define GM_AZUL_MODEL_CYCLES_H

#include "azul/model/arrows.h"
#include "base/list.h"

typedef struct {
    const GmGraph *graph;
    GmMeter *meter;
    uint32_t length; // of the cycle found last
    uint32_t *cells; // that cycle, each cell before the next
    GmSides *entry;  // by cell: the side by which the search came in; empty between searches
    uint32_t *queue;
    GmSides *tangled;    // by cell: its links within the tangle, where all cycles lie
    GmSides *untrodden;  // the same, but empty once a trail has passed the cell
    uint32_t next_trail; // the cell where it starts
} GmCycleFinder;

bool gm_cycles_init(GmCycleFinder *finder, const GmGraph *graph, GmArena *arena, GmMeter *meter);

// Finds the tangle, by stripping off sources and sinks. Returns whether there is a cycle.
bool gm_cycles_survey(GmCycleFinder *finder, const GmSides *arrows);
// After a survey: finds another short cycle. It finds at least one if there is any, but not all.
bool gm_cycles_next(GmCycleFinder *finder, const GmSides *arrows);

// Looks for a shortest cycle through `start` that keeps to the links in `within`.
bool gm_cycles_through(GmCycleFinder *finder, const GmSides *arrows, const GmSides *within,
                       uint32_t start);

// A list of cycles holds for each its length, then its cells.
void gm_cycles_append(GmList *cycles, const uint32_t *cells, uint32_t length, GmMeter *meter);

void gm_cycles_turn_round(uint32_t *cells, uint32_t length);

#endif
