// The text form of a result: "ARROWS SCORE BOUND". docs/azul.md has the format.
#ifndef GM_AZUL_SOLVER_RECORD_H
#define GM_AZUL_SOLVER_RECORD_H

#include "azul/solver/graph.h"

#include <gridmill/buffer.h>

typedef struct {
    int64_t score;
    int64_t bound;
} GmClaim;

void gm_record_write(GmBuffer *record, const GmSides *arrows, uint32_t cell_count, GmClaim claim);

// Each reads its part of a record and moves `text` past it. False if the part is malformed.
bool gm_record_read_arrows(const char **text, const GmGraph *graph, GmSides *arrows);
bool gm_record_read_claim(const char **text, GmClaim *claim);

#endif
