// A population's pools as one line of text.
#ifndef GM_SOKOBAN_POOL_TEXT_H
#define GM_SOKOBAN_POOL_TEXT_H

#include "sokoban/search/pool.h"

// What folding a record does with its pools.
typedef enum {
    RECORD_OFFERS,  // a job's result: its candidates compete with those already there
    RECORD_REPLACES // a saved state
} RecordKind;

void gm_sokoban_record_write(const Pool pools[POOLS], RecordKind kind, GmBuffer *record);

// False if the text is not a record.
bool gm_sokoban_record_read(const char *record, Pool pools[POOLS], RecordKind *kind);

#endif
