// Proof trimming: writes just the counts, axioms and lemmas that the empty clause rests on.
#ifndef GM_AZUL_CERTIFY_TRIM_H
#define GM_AZUL_CERTIFY_TRIM_H

#include "azul/bound/axioms.h"
#include "sat/trace.h"

// Appends the line `claim` and then the trace's refutation of the axioms. False, with nothing
// appended, if that would pass a limit of the format or the meter ended the job.
bool gm_trim_and_write(const GmAxioms *axioms, const GmTrace *trace, const char *claim,
                       GmBuffer *text);

#endif
