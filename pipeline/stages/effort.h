// What the summary says of the work behind an answer.
#ifndef STAGES_EFFORT_H
#define STAGES_EFFORT_H

#include "engine/search.h"
#include "os/json.h"

// Adds "seconds" to `facts`; and "rounds" and "history" too, unless `score_name` is NULL.
GmStatus effort_describe(Search *const *searches, size_t count, Scoring scoring,
                         const char *score_name, json_t *facts, GmError *error);

#endif
