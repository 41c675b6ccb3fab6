// Tells a solver something that it cannot work out in useful time: that lines pair off one to one.
//
// Nine rows cannot pair with eight columns, but clause learning takes exponential time to see it.
// So if few columns may be single, it helps greatly to be told that few rows may be.
#ifndef GM_AZUL_BOUND_CENSUS_H
#define GM_AZUL_BOUND_CENSUS_H

#include "azul/bound/window.h"

// Whether so few lines may be single that counting them is of use.
bool gm_census_helps(const GmLines *lines, int64_t loss);

// Adds clauses that hold for every order which loses at most `loss`, but not for others: a
// refutation then bounds the loss, and is no core. The window must hold the whole shape, and the
// census must help.
void gm_census_limit_loss(GmWindow *window, int64_t loss);

#endif
