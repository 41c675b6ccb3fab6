// What `run`, `merge` and `certify` share: owning an output folder, and taking stages through it.
// run.c tells the whole; the other files named here each have one of its steps.
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "os/lock.h"
#include "os/ticker.h"
#include "run/stage.h"

// Each stage needs a lane of the scheduler.
enum { MOST_PUZZLES = SCHEDULER_LANES };

typedef struct {
    // The command sets these.
    const char *command; // its name, for messages
    const Options *options;
    const Puzzle *const *puzzles; // all that there are, and then NULL
    NamesStage *names_stage;
    Stage stages[MOST_PUZZLES];
    size_t stage_count;

    Manifest manifest;
    Engine engine;
    GmBuffer trace;
    bool is_misused;
    json_t *summary; // as it was last written

    // The ticker's own, while it runs. Times are on clock_wall().
    Ticker ticker;
    json_t *progress; // of each stage that the folder has seen, as in status.json
    bool has_status;  // else it is no longer written
    double next_saving;
    double next_line;

    pthread_mutex_t mutex; // guards the rest
    bool is_searching;
    bool is_publishing;
    bool has_failed_to_publish;
    size_t publishings;
    double published_at;
    uint64_t publishing_us; // the scheduler's urgent time, when that began
    double next_review;
    Task publishing;
} Run;

Stage *run_add_stage(Run *run, const Puzzle *puzzle, Settings settings);
// Whether --inputs may hold the stage's inputs directly.
bool run_reads_only(const Run *run, const Stage *stage);
// Does the whole command, and reports any failure.
ExitStatus run_execute(Run *run);

// ---- opening.c ----

// Takes the folder's lock, unless another run has it.
GmStatus folder_take(const char *outputs, Lock *lock, GmError *error);
// Reads the state and the inputs. All that could refuse the command happens here, and nothing is
// changed.
GmStatus run_open(Run *run, GmError *error);
// From now on the folder is written to.
GmStatus run_begin(Run *run, const Lock *lock, GmError *error);

// ---- start_from.c ----

// Offers the answers that --start-from names, and those of pooled folders, to the stages.
void start_from(Run *run);

// ---- status.c ----

// Takes over what an earlier run left in status.json. A user's file of that name is put aside.
GmStatus status_begin(Run *run, GmError *error);
// Saves the results and the status twice a second, and shows the live lines, until status_stop().
void status_start(Run *run);
void status_stop(Run *run);
// Writes the status a last time.
void status_conclude(Run *run);
// Shows the stages' live lines, or a log's, if it is time. *next is 0 at first.
void status_show_when_due(Stage *stages, size_t count, double *next);
// "running", "finished", "stopped" or "failed".
const char *run_state(const Run *run);

// Whether a status says that its run is at work, and was written in the last 30 seconds.
bool status_is_fresh(const json_t *status);
// The same, for a run on another host. Some file systems grant a lock on every host.
bool status_is_fresh_elsewhere(const json_t *status);

// ---- publish.c ----

// Has each answer written once its searches have ended, and the rest follow now and then.
void publishing_start(Run *run);
// For the ticker: queues a publishing, or a review of the bounds, if one is due.
void publish_when_due(Run *run);
// Waits for what is under way, and publishes a last time.
void publishing_finish(Run *run);

// ---- summary.c ----

// What summary.json says, from the manifest alone.
json_t *summary_make(Manifest *manifest, const Puzzle *const *puzzles);
// Writes summary.json and report.html.
GmStatus summary_write(Run *run, bool is_running, GmError *error);
// The views point into `storage`.
Views views_of(const Puzzle *const *puzzles, const View *storage[MOST_PUZZLES]);

// ---- closing.c ----

// Prints the table, word of what is left, and what to do next.
void closing_show(Run *run);
// Whether some input has no answer.
bool run_is_incomplete(const Run *run);

// ---- verify.c ----

// Checks the stages' outputs by the rules, and what the summary says of them. It reads no journal
// and writes nothing.
ExitStatus run_verify(Run *run);

#endif
