// How a run ends: the summary, the report, the table, and word of what is left.
#ifndef CLI_CLOSING_H
#define CLI_CLOSING_H

#include "run/phases.h"

// Failures go to the batch.
void closing_write(const Stages *stages, const Options *options, const json_t *summary,
                   GmBuffer *trace);

#endif
