// What `run`, `merge` and `certify` share: owning an output folder, taking stages through it, and
// leaving a summary and a report behind.
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/catalog.h"
#include "os/command.h"

// What is asked of one puzzle's stage.
typedef struct {
    Settings settings;
    const JournalContent *guests; // journals from elsewhere, to take in before the work
    size_t guest_count;
} StagePlan;

typedef struct {
    const char *command; // its name, for messages
    const Options *options;
    PuzzleSet puzzles;
    StagePlan stages[MOST_PUZZLES]; // by place in the registry
    bool certifies;
    bool pools;             // the operands are output folders, whose answers are taken too
    bool keeps_answer_name; // the one in the summary, unless another is given
} Plan;

// Does the whole command, and reports any failure.
ExitStatus session_run(const Plan *plan);

#endif
