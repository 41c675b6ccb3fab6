// How a run ends: the summary, the report, the table, and word of what is left.
#ifndef CLI_CLOSING_H
#define CLI_CLOSING_H

#include "cli/session.h"

// After the workers, who took `work_seconds`. Failures go to the batch.
void closing_write(Session *session, double work_seconds);

#endif
