// The joint formula: several ledgers at once, against an order that loses less than some amount.
// Each allows such an order only so many unspent terms, and each rules out what another lets by.
//
// All rows and all columns are two such ledgers, without cores. They tell the clause learner that
// lines pair off one to one, which it would take exponential time to work out.
#ifndef GM_AZUL_BOUND_JOINT_H
#define GM_AZUL_BOUND_JOINT_H

#include "azul/bound/counting.h"
#include "azul/model/solver.h"

enum {
    GM_MAX_JOINED = 5,
    GM_MAX_JOINT_TICKS = 400000000, // no job of the search is longer
};

// The claim that every order loses at least `loss`, with all that it takes to refute its formula
// again in just the same way. It owns nothing.
typedef struct {
    int64_t loss;
    uint32_t count; // 0 for no claim
    const GmLedger *ledgers[GM_MAX_JOINED];
    const GmSides *home;
    uint32_t seed;
    uint64_t ticks; // what the refutation took, or 0 if that is not known
} GmJoint;

// Whether a formula can hold the ledger: it does not prove the loss alone, and is not far from it.
bool gm_joint_admits(const GmLedger *ledger, int64_t loss);
// Whether so few lines may be single that all rows and all columns are of use as ledgers.
bool gm_joint_wants_axes(const GmLines *lines, int64_t loss);
// Starts those two. False if the meter ended the job. They must be freed either way.
bool gm_joint_start_axes(GmLedger axes[GM_AXES], const GmLines *lines, GmArena *arena,
                         GmMeter *meter);

// Adds to an empty account, for each ledger, its cores and then the rest of its terms.
void gm_joint_open_account(const GmJoint *joint, GmAccount *account, GmLimit limits[GM_MAX_JOINED]);

// Tries to prove the claim, and if it does, tightens the solver's bound and notes the ticks.
// Otherwise it may find an order that loses less, and offers it.
GmAnswer gm_joint_try(GmSolver *solver, GmJoint *joint, uint64_t deadline);

#endif
