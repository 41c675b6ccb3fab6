// The record of a job that works on a part of a shape: "+ARROWS", and if it found cores, " LENGTH
// HASH CORES". docs/azul.md has the format. A patch may meet another state than the one that its
// job saw, so whatever no longer fits is left out.
#ifndef GM_AZUL_SEARCH_PATCH_H
#define GM_AZUL_SEARCH_PATCH_H

#include "azul/bound/ledger.h"

#include <gridmill/buffer.h>

// No record that holds a whole order starts like this.
enum { GM_PATCH_MARK = '+' };

void gm_patch_write_arrows(GmBuffer *record, const GmGraph *graph, const GmSides *before,
                           const GmSides *after);
// Appends the ledger's cores from `first_core` on. The ones before are in the first seat of
// `proof`.
void gm_patch_write_cores(GmBuffer *record, const char *proof, const GmLedger *ledger,
                          uint32_t first_core);

// Sets the arrows that the patch names, and moves `text` past them. False if they are malformed.
bool gm_patch_read_arrows(const char **text, const GmGraph *graph, GmSides *arrows);
// Reads the rest of a patch. If `held`, which may be NULL, starts with the ledger that the job
// built on, appends to `proof` the one that the job ended with. False if the text is malformed.
bool gm_patch_read_cores(const char *text, const char *held, GmBuffer *proof);

#endif
