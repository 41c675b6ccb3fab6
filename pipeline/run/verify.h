// Checks a stage's outputs by the rules, and what the summary says of them. It reads no journal
// and writes nothing.
#ifndef RUN_VERIFY_H
#define RUN_VERIFY_H

#include "run/stage.h"

typedef struct {
    size_t passed;
    size_t failed;  // each has been reported as an error
    GmBuffer lines; // one for each answer that passed, and one for a stage's points
} Findings;

bool verify_has_outputs(const StageKind *kind, const Site *site);
// A stage that has some outputs must have all.
void verify_stage(const StageKind *kind, const Site *site, Findings *findings);

#endif
