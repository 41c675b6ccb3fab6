// The files of an output folder that belong to no one stage's answers.
#ifndef STORE_LAYOUT_H
#define STORE_LAYOUT_H

#include "os/files.h"

static inline Path layout_summary(const char *outputs)
{
    return path_of("%s/summary.json", outputs);
}

static inline Path layout_report(const char *outputs)
{
    return path_of("%s/report.html", outputs);
}

static inline Path layout_journal(const char *outputs, const char *stage)
{
    return path_of("%s/state/%s.journal.gz", outputs, stage);
}

static inline Path layout_lock(const char *outputs)
{
    return path_of("%s/state/lock", outputs);
}

static inline Path layout_status(const char *outputs)
{
    return path_of("%s/state/status.json", outputs);
}

#endif
