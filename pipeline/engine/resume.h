// What a search takes from the journal, and what it refuses to believe.
//
// Every answer in a record is checked again when it is read, and so is the sum of its proof. The
// bound then stands until a checked answer beats it, or it cannot be certified. A record that fails
// in any of those ways is withdrawn for good, and its work is done again.
//
// All of these need the search's mutex.
#ifndef ENGINE_RESUME_H
#define ENGINE_RESUME_H

#include "engine/search.h"

// Folds the search's latest good state, and takes any better answer of another seed or revision.
void resume_answers(Search *search);
// Afterwards, and after the user's files have had their say: takes their answer, and any better
// bound.
void resume_bounds(Search *search);

// Gives the jobs of the current step their stored records, where those pass their check.
void resume_jobs(Search *search);
// For a search that will take no further step: folds the stored jobs of the next one.
void resume_leftovers(Search *search);

// Folds a record into the state. Returns GM_BAD_INPUT, after a warning, if it fails its check.
// *refuted is set if it beats the bound.
GmStatus resume_fold(Search *search, const char *record, bool *refuted);
// After folding: if the bound was refuted, or a kept answer refutes it, the search starts over.
// Returns whether it does.
bool resume_after_refutation(Search *search, bool refuted);
// Drops a bound that could not be certified, and starts over.
void resume_without_bound(Search *search, const char *reason);

#endif
