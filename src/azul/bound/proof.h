// What a record holds of a bound, so that later jobs can build on it and a certifier can prove it
// again. docs/azul.md has the format.
#ifndef GM_AZUL_BOUND_PROOF_H
#define GM_AZUL_BOUND_PROOF_H

#include "azul/bound/joint.h"

#include <gridmill/buffer.h>

// Ledgers that were built apart make the best joint formula, so each has a seat, where only a
// better one replaces it. The first seat is that of the opening, the repair and the tiles.
enum { GM_SEATS = 3 };

// All zero is an empty proof.
typedef struct {
    const GmLedger *seats[GM_SEATS]; // or NULL
    GmJoint joint;
} GmProof;

// Owns the ledgers of a proof that was read. It starts all zero, and must not be moved.
typedef struct {
    GmLedger seats[GM_SEATS];
    GmLedger joined[GM_MAX_JOINED];
    GmArena arena;
} GmLedgers;

void gm_ledgers_free(GmLedgers *ledgers);

// The ledger that proves most, or NULL.
const GmLedger *gm_proof_best_ledger(const GmProof *proof);
// What it shows that every order loses at least; 0 if it is empty.
int64_t gm_proof_loss(const GmProof *proof);
// Takes from another proof each part that is no worse. It drops a joint claim that a ledger has
// caught up with.
void gm_proof_merge(GmProof *proof, const GmProof *other);

void gm_proof_write(GmBuffer *text, const GmProof *proof);
void gm_proof_write_cores(GmBuffer *text, const GmLedger *ledger, uint32_t first_core);

// Checks all but that the cores and the joint claim are true. False if the text is malformed or the
// meter ended the job. The ledgers must be freed either way.
bool gm_proof_read(const char *text, const GmGraph *graph, const GmLines *lines, GmProof *proof,
                   GmLedgers *ledgers, GmMeter *meter);
// Releases 1.0 and 1.1 did not write their joint claims down: a loss beyond the ledger stood for
// one of that ledger, all rows and all columns. This adds it, if the loss can be such a one.
void gm_proof_infer_joint(GmProof *proof, GmLedgers *ledgers, int64_t loss, const GmSides *home,
                          GmMeter *meter);

// Whether a proof's text, which may be NULL, has a ledger in the first seat.
bool gm_proof_has_first_seat(const char *text);

#endif
