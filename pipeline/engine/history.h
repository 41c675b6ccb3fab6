// How a group of searches fared together: what they cost, how far they got, and by what way.
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "engine/search.h"
#include "os/json.h"

// Adds "seconds" to `facts`; and "rounds" and "history" too, unless `score_name` is NULL. The
// history ends at `now`, which is what is published. A search may be listed more than once.
GmStatus history_describe(Search *const *searches, size_t count, const char *score_name,
                          GmStanding now, json_t *facts, GmError *error);

#endif
