// The text form of a result: "ARROWS SCORE BOUND [PROOF]". docs/azul.md has the format.
#ifndef GM_AZUL_MODEL_RECORD_TEXT_H
#define GM_AZUL_MODEL_RECORD_TEXT_H

#include "azul/model/graph.h"

#include <gridmill/buffer.h>

// A digit holds six bits, as one of the 64 characters from '0' on.
enum { GM_DIGIT_VALUES = 64 };

static inline char gm_digit(unsigned value)
{
    return (char)('0' + value);
}

// Moves `text` past a digit. False if there is none.
static inline bool gm_digit_read(const char **text, unsigned *value)
{
    *value = (unsigned)(unsigned char)**text - '0';
    *text += *value < GM_DIGIT_VALUES;
    return *value < GM_DIGIT_VALUES;
}

void gm_digit_write(GmBuffer *text, unsigned value);

// Rising numbers are written as the gaps between them. A gap is below 2 to the 30th.
void gm_gap_write(GmBuffer *text, uint32_t number);
bool gm_gap_read(const char **text, uint32_t *number);

typedef struct {
    int64_t score;
    int64_t bound;
} GmClaim;

void gm_record_write_arrows(GmBuffer *record, const GmSides *arrows, uint32_t cell_count);
// `proof` may be NULL.
void gm_record_write(GmBuffer *record, const GmSides *arrows, uint32_t cell_count, GmClaim claim,
                     const char *proof);

// Each reads its part of a record and moves `text` past it. False if the part is malformed.
bool gm_record_read_arrows(const char **text, const GmGraph *graph, GmSides *arrows);
bool gm_record_read_number(const char **text, int64_t *number);
bool gm_record_read_claim(const char **text, GmClaim *claim);

#endif
