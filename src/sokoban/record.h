// Candidates as one line of text. docs/sokoban.md gives the format.
#ifndef GM_SOKOBAN_RECORD_H
#define GM_SOKOBAN_RECORD_H

#include <gridmill/sokoban.h>

enum { MAX_CANDIDATES = 10 };

// A finished grid.
typedef struct {
    uint32_t moves;  // exact
    uint32_t family; // shared by all that descend from one route or starting grid
    GmSokobanGrid grid;
} Candidate;

// Best first.
typedef struct {
    uint32_t count;
    Candidate members[MAX_CANDIDATES];
} Candidates;

// What folding a record does with its candidates.
typedef enum {
    RECORD_OFFERS,  // a job's result: they compete with those already there
    RECORD_REPLACES // a saved state
} RecordKind;

void gm_sokoban_record_write(const Candidate *members, uint32_t count, RecordKind kind,
                             GmBuffer *record);

// False if the text is not exactly what gm_sokoban_record_write could have written.
bool gm_sokoban_record_read(const char *record, Candidates *candidates, RecordKind *kind);

#endif
