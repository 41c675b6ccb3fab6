// The answer files that a run finds in a stage's folder: whose they are, whether they fit, and what
// they have to give.
#ifndef RUN_ANSWERS_H
#define RUN_ANSWERS_H

#include "run/stage.h"

// Checks an answer file by the rules.
GmStatus answer_check(const StageKind *kind, const void *work, const char *path, json_t *facts,
                      GmError *error);

// Brings back the input's retired answer, if it has no other.
GmStatus answer_restore(const Input *input, GmError *error);
// Looks at the input's answer file, unless it is as last seen. A valid one is proposed to the
// searches, and has its earlier entry back if that still describes it.
GmStatus answer_survey(Input *input, GmError *error);
// For an input that has failed: its earlier answer stays published, and is marked as stale.
void answer_keep_stale(Input *input);

// Retires the answers that no input accounts for.
GmStatus answers_retire_orphans(Stage *stage, GmError *error);

#endif
