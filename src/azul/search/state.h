// What the records of a search say: the best order, and the best bound with its proof.
#ifndef GM_AZUL_SEARCH_STATE_H
#define GM_AZUL_SEARCH_STATE_H

#include "azul/model/arrows.h"

typedef struct {
    int64_t score; // or GM_NO_SCORE
    GmSides *arrows;
    uint32_t *cells;
} GmOrder;

typedef struct {
    GmAzulShape shape;
    GmOrder best;
    int64_t bound;
    char *proof; // its text, or NULL for none
} GmState;

// Has no order yet.
GmState gm_state_start(GmAzulShape shape);
void gm_state_free(GmState *state);

// azul_search.h says what these do.
GmStatus gm_state_fold(GmState *state, const char *record, GmError *error);
GmStatus gm_state_join(GmState *state, const char *record, GmError *error);
GmStatus gm_state_offer(GmState *state, const char *record, GmError *error);
GmStatus gm_state_offer_order(GmState *state, const uint32_t *cells, GmError *error);
GmStatus gm_state_settle(GmState *state, GmError *error);

#endif
