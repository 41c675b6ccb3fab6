// Refutes axioms with the clause learner, and forbids cycles as its models close them.
#ifndef GM_AZUL_CERTIFY_REFUTE_H
#define GM_AZUL_CERTIFY_REFUTE_H

#include "azul/certify/axioms.h"

// Appends the line `claim` and then the refutation. False, with nothing appended, if some order
// meets the axioms, if the work allowed is spent, or if the meter ended the job.
bool gm_refute(GmAxioms *axioms, const char *claim, GmBuffer *text);

#endif
