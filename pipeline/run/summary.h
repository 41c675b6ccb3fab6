// A stage's part of summary.json.
#ifndef RUN_SUMMARY_H
#define RUN_SUMMARY_H

#include "run/stage.h"

// Replaces its entries, its errors and what it has left. A stage without work keeps its entries.
void summary_update(json_t *summary, const Stage *stage);
// The pattern that named the answers in the archive, or NULL.
const char *summary_answer_name(const json_t *summary);

#endif
