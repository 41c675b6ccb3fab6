// All that this release knows of the state that earlier ones left.
//
// Releases 1.0 and 1.1 had no manifest. They told their files from a user's by stamps in
// state/stamps/, and kept the figures in summary.json. Their journals are read as they are.
#ifndef STORE_MIGRATE_H
#define STORE_MIGRATE_H

#include "store/manifest.h"

// For a stage with one answer: the names of its files, ended by NULL, if they are just what
// gridmill would write for that answer; else NULL.
typedef const char *const *Recognise(const void *context, const char *stage);

// Fills the manifest of a folder that has none from what an earlier release left, in memory.
void migrate_folder(Manifest *manifest, Recognise *recognise, const void *context);
// Removes what the manifest has replaced, once that is on the disk.
void migrate_clean_up(const char *outputs);

// Whether today's solvers can read the proofs in records of that revision. A release that has a new
// one adds the last release's to the list.
bool migrate_can_join(uint64_t revision);

#endif
