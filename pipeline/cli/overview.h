// summary.json and report.html, which speak of all stages.
#ifndef CLI_OVERVIEW_H
#define CLI_OVERVIEW_H

#include "stages/stage.h"

// The earlier summary, with the parts of these stages replaced.
json_t *overview_summary(const Site *site, const Stage *stages, size_t count);
GmStatus overview_write(const char *outputs, const json_t *summary, GmError *error);

#endif
