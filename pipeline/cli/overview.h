// summary.json and report.html, which speak of all stages.
#ifndef CLI_OVERVIEW_H
#define CLI_OVERVIEW_H

#include "run/stage.h"

// Copies files of those names to retired/, if they are not gridmill's.
GmStatus overview_spare_foreign(const Site *site, GmError *error);
// The earlier summary, with the parts of these stages replaced.
json_t *overview_summary(const Site *site, const Stage *stages, size_t count);
GmStatus overview_write(const char *outputs, const json_t *summary, GmError *error);

#endif
