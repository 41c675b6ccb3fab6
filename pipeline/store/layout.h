// The files of an output folder that belong to no one stage's answers.
#ifndef STORE_LAYOUT_H
#define STORE_LAYOUT_H

#include "os/files.h"

#define SUMMARY_FILE "summary.json"
#define REPORT_FILE "report.html"
#define STATUS_FILE "state/status.json"
#define MANIFEST_FILE "state/manifest"
#define LOCK_FILE "state/lock"

static inline Path layout_path(const char *outputs, const char *name)
{
    return path_of("%s/%s", outputs, name);
}

static inline Path layout_journal(const char *outputs, const char *stage)
{
    return path_of("%s/state/%s.journal.gz", outputs, stage);
}

static inline Path layout_proofs(const char *outputs, const char *stage)
{
    return path_of("%s/state/%s.proofs", outputs, stage);
}

#endif
