// Finds cycles among the arrows that the clause learner has set so far. A formula can forbid only a
// few of a shape's cycles. Without a lookout the learner goes on past the others, and has to refute
// the hard way what is no order at all.
#ifndef GM_AZUL_BOUND_LOOKOUT_H
#define GM_AZUL_BOUND_LOOKOUT_H

#include "azul/model/cycles.h"
#include "sat/trail.h"

typedef struct {
    GmCycleFinder *finder;
    GmLiteral (*leads)[GM_SIDES]; // by cell: "its arrow on that side leads away from it", or 0
    GmList head_of;               // by literal: 1 + the cell that it leads to, or 0
    GmSides *closed;              // by cell, once visited: the sides with no arrow away from it
    uint8_t *visit;               // by cell
    GmList visited;
    GmList path;
} GmLookout;

// Starts with no arrows. The arrays belong to the arena. False if the meter ended the job.
bool gm_lookout_init(GmLookout *lookout, GmCycleFinder *finder, GmArena *arena);
void gm_lookout_free(GmLookout *lookout);

// Forgets the arrows of the last formula, and makes room for those of this one.
bool gm_lookout_reset(GmLookout *lookout, const GmFormula *formula);
// Adds the arrow between a cell and a neighbour, given the literal "the neighbour is earlier".
void gm_lookout_add(GmLookout *lookout, uint32_t cell, unsigned side, GmLiteral earlier);

// Whether the arrows yet to be approved lead into a cycle. The finder then holds a short one.
bool gm_lookout_find(GmLookout *lookout, const GmTrail *trail);

#endif
