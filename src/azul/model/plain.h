// What one pass over a shape gives, with no graph and no search.
#ifndef GM_AZUL_MODEL_PLAIN_H
#define GM_AZUL_MODEL_PLAIN_H

#include "azul/model/record_text.h"

// Counts the shape's lines.
uint32_t gm_plain_line_count(GmAzulShape shape);

// Gives the score of row-major order and a weak bound, and fills in the order's arrows unless NULL.
// False if memory ran out.
bool gm_plain_order(GmAzulShape shape, GmSides *arrows, GmClaim *claim);

#endif
