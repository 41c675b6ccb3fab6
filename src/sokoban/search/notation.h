// A population's state as one line of text.
#ifndef GM_SOKOBAN_NOTATION_H
#define GM_SOKOBAN_NOTATION_H

#include "sokoban/search/race.h"

// What a population knows, or what a job adds to that.
typedef struct {
    CountedGrid best;
    Runner runner; // there is none if it has no grid
} Findings;

void gm_sokoban_findings_write(const Findings *findings, GmBuffer *record);

// False if the text is not a record.
bool gm_sokoban_findings_read(const char *record, Findings *findings);

#endif
