// What `run` and `merge` share: owning an output folder, taking stages through it, and leaving a
// summary and a report behind.
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/commands.h"
#include "os/lock.h"
#include "stages/stage.h"

typedef struct {
    Stage stage;
    Journal journal;
    Settings settings;
    const JournalContent *guests; // journals from elsewhere, to take in before the work
    size_t guest_count;
} Part;

typedef struct {
    const Options *options;
    Site site;
    json_t *earlier_summary;
    Lock lock;
    GmBuffer trace;
    Batch batch;
    Path aside; // where --fresh puts state
    Part parts[STAGE_KIND_COUNT];
    size_t part_count;
} Session;

// Takes the folder's lock. After a success, session_close() must follow.
GmStatus session_open(Session *session, const Options *options, GmError *error);
// Reads a stage's journal and finds its inputs. The part is parts[part_count - 1].
GmStatus session_add(Session *session, const StageKind *kind, const Settings *settings,
                     GmError *error);
// Does the work and writes everything out. Failures of single inputs go to the batch.
GmStatus session_work(Session *session, GmError *error);
// Reports the failure, if `status` is one, and gives up the folder.
ExitStatus session_close(Session *session, GmStatus status, const GmError *error);

#endif
