// The text form of a ledger, so that later jobs can build on it. docs/azul.md has the format.
#ifndef GM_AZUL_BOUND_PROOF_H
#define GM_AZUL_BOUND_PROOF_H

#include "azul/bound/oll.h"

#include <gridmill/buffer.h>

void gm_proof_write(GmBuffer *text, const GmLedger *ledger);
void gm_proof_write_cores(GmBuffer *text, const GmLedger *ledger, uint32_t first_core);

// Checks all but that the cores are cores. False if the text is malformed or the meter ended the
// job. The ledger must be all zero before, and be freed either way.
bool gm_proof_read(const char *text, const GmLines *lines, GmLedger *ledger, GmArena *arena,
                   GmMeter *meter);

#endif
