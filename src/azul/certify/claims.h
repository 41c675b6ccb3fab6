// Writes a shape's statements: sets, groups, and claims with their refutations.
#ifndef GM_AZUL_CERTIFY_CLAIMS_H
#define GM_AZUL_CERTIFY_CLAIMS_H

#include "azul/bound/joint.h"

// Appends a `set`, and an `add` for a second one.
void gm_claim_sets(const GmLedger *ledger, GmBuffer *text);
// Appends nothing for an empty group.
void gm_claim_group(const GmAccount *account, uint32_t group, GmBuffer *text);

// Both append a claim and its refutation. False, with nothing appended, if some order breaks the
// claim, if the work allowed is spent, or if the meter ended the job.
bool gm_claim_core(GmCounting *counting, uint32_t group, GmBuffer *text);
bool gm_claim_loss(GmCounting *counting, const GmJoint *joint, const GmLimit *limits,
                   GmBuffer *text);

#endif
