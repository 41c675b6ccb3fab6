// A stage takes one puzzle from its inputs to its answers. The Puzzle says how, and run.c when.
#ifndef RUN_STAGE_H
#define RUN_STAGE_H

#include "engine/workload.h"
#include "os/command.h"
#include "report/view.h"
#include "run/inputs.h"
#include "store/manifest.h"

#define ANSWER_SUFFIX ".out"

typedef struct Stage Stage;
typedef struct Answer Answer;

// All that the program knows of one puzzle.
typedef struct {
    const char *name;
    const char *subjects; // what its searches work on, in the plural
    const GmSearchKind *(*kind)(void);
    const View *view;

    // NULL if each input has an answer NAME.out. Else the stage has one answer, and needs no input;
    // these are the answer's file, those made from it, and NULL.
    const char *const *files;
    bool (*begins_like_input)(FILE *stream); // see InputQuery
    size_t work_size;
    // Reads an answer's input into its work. A stage with one answer reads its inputs in need().
    GmStatus (*read)(FILE *stream, const char *name, void *work, GmError *error);
    // Calls answer_need() for each subject, and sets the answer's content and size.
    GmStatus (*need)(Answer *answer, GmError *error);
    // Checks an answer by the rules, and adds what it finds to `facts`, as the summary names them.
    GmStatus (*check)(const void *work, FILE *answer, const char *name, json_t *facts,
                      GmError *error);
    // Makes the answer from its searches, checks it, and calls answer_write().
    GmStatus (*write)(Answer *answer, GmError *error);
    // Adds the figures of what was last written to the summary's entry.
    void (*describe)(Answer *answer, json_t *entry);

    // The rest may be NULL.

    const Command *const *commands; // ended by NULL
    const Option *from_nothing;     // a flag for `run` that has the stage ignore its inputs
    const char *maker;              // the command that makes inputs in the folder named after it
    const char *picture;            // the suffix of an answer's picture
    const char *archive;            // the zip in the stage's folder that holds all its answers
    void (*free_work)(void *work);

    // Whether an answer was made for quite another input, and not for this one before an edit.
    bool (*is_stranger)(const void *work, FILE *answer);
    // Checks an answer file, and proposes its good parts to the searches as records of that kind.
    GmStatus (*adopt)(Answer *answer, FILE *stream, const char *name, RecordKind kind,
                      GmError *error);
    // Builds on an answer from elsewhere, and says what it gains. GM_BAD_INPUT if it is none of
    // this puzzle's, or fits no input.
    GmStatus (*start_from)(Stage *stage, const InputFile *file, GmError *error);
    // Just before the searches start. The run's other stages expect to take `rival_seconds` a
    // round.
    void (*plan)(Stage *stage, double rival_seconds);
    // The workload's prove().
    void (*prove)(Search *search);
    // Queues the checking of the answer's bounds: now and then, and once its searches have ended.
    void (*review)(Answer *answer, bool have_ended);
    // After the last publishing: retires its other files, and says what a user must not miss.
    GmStatus (*close)(Stage *stage, GmError *error);
    // For `verify`, after check(): checks the answer's other files, and what the summary's `entry`,
    // which may be NULL, claims beyond the facts. It may add to them.
    GmStatus (*audit)(const Answer *answer, const json_t *entry, json_t *facts, GmError *error);
} Puzzle;

typedef enum { FILE_ABSENT, FILE_MISFIT, FILE_VALID } FileState;

struct Answer {
    Stage *stage;
    const InputFile *input; // NULL for the only answer of its stage
    void *work;             // the puzzle's, zeroed at first
    Task task;
    void (*act)(Answer *answer);

    // Constant once the searches have started.
    bool is_loaded; // else it has failed
    Key content;    // of its input
    GmJobSize size; // what checking, writing and drawing it take
    Goal goal;
    Search **searches;
    size_t search_count;

    pthread_mutex_t mutex; // guards the rest, and its files
    FileState file;
    Key bytes;
    bool is_described; // by its figures in the manifest
    bool is_stale;     // they are those of an earlier run, since its input has failed
    bool is_drawn;
    size_t written;   // one more than the goal's changes, when it was last written; 0 if never
    size_t described; // likewise, for the goal's checks
    size_t left;      // searches without a usable result
    ArchiveEntry packed;
    Key packed_bytes;
};

// Where a stage's inputs are, and what its answers are called in the zip.
typedef struct {
    Path inputs;
    bool is_given; // by --inputs, now or earlier
    bool alone;    // see InputQuery
    // These two are only as remembered.
    bool has_inputs;
    bool is_beside; // the output folder, so that the two may move together
    Path answer_name;
} Batch;

struct Stage {
    // The command sets these.
    const Puzzle *puzzle;
    const Options *options;
    Manifest *manifest;
    bool is_named; // on the command line
    Settings settings;
    const JournalContent *guests; // journals from elsewhere, to take in before the work
    size_t guest_count;

    Batch batch;
    InputFiles inputs;
    char **archive_names; // NULL if the run makes no zip of its answers
    Answer *answers;      // none if the stage has no work
    size_t answer_count;
    Journal journal;
    Proofs proofs;
    Workload workload;
    void *own;   // the puzzle's, from malloc()
    Task task;   // its part in a publishing
    Task *after; // what waits for that

    _Atomic(json_t *) *failures; // a message or NULL for each input, and then for an only answer
    atomic_size_t remarks;
    atomic_bool is_closing; // the searches are over, and this publishing is the last
    atomic_bool needs_sync; // files were written without one
    bool has_failed_to_publish;
    atomic_bool is_unsaved; // since storing its results has failed
};

// ---- stage.c ----

// Reads the stored state and every input, on the workers, and changes nothing. `lane` is the
// stage's own. Call stage_free() even after a failure.
GmStatus stage_open(Stage *stage, Engine *engine, uint32_t lane, GmError *error);
// Its first two parts, for a search outside any run: the workload and the empty answers, and the
// journal and proofs of a folder.
void stage_prepare(Stage *stage, Engine *engine, uint32_t lane);
GmStatus stage_recall(Stage *stage, const char *outputs, GmError *error);
// Whether the manifest has those of an earlier run.
bool stage_has_results(const Stage *stage);
// From now on its results are stored. `aside` is NULL, or the folder for the state so far.
GmStatus stage_begin(Stage *stage, const char *aside, GmError *error);
// Stores its results so far, or else halts the run.
void stage_save(Stage *stage, bool is_last);
// After a run that saw all its work to the end: drops the proofs that none of it asked for.
void stage_prune(Stage *stage);
void stage_free(Stage *stage);

// Queues a task for an answer. `after`, unless it is NULL, must be held, and waits for it.
void answer_queue(Answer *answer, const char *label, void (*act)(Answer *), Task *after);
// Reads the answer's input into a new work.
GmStatus answer_read(Answer *answer, GmError *error);
void answer_free_work(Answer *answer);
// NULL if memory ran out.
Search *answer_need(Answer *answer, const Subject *subject);
// A copy of its goal's standing, and of what is certified of it.
Goal answer_goal(Answer *answer);

// Reports a failure that the other inputs survive, once, and notes it for the summary. `input` is
// NULL for the only answer of a stage.
void stage_fail(Stage *stage, const InputFile *input, GmStatus status, const GmError *error);
bool answer_has_failed(const Answer *answer);
// Whether to give one more warning about a single input. Thousands would drown all else.
bool stage_may_remark(Stage *stage);

// The name under the outputs of a file in the stage's folder, and its path.
Path stage_name(const Stage *stage, const char *file);
Path stage_path(const Stage *stage, const char *file);
// The name of an answer's file in that folder, its name under the outputs, and its path.
Path answer_file(const Answer *answer);
Path answer_name(const Answer *answer);
Path answer_path(const Answer *answer);

// ---- batch.c ----

typedef bool NamesStage(const char *name);

// Loads a folder's manifest, or else makes one in memory from what an earlier release left.
// `puzzles` ends in NULL. Call manifest_close() even after a failure.
GmStatus folder_recall(Manifest *manifest, const char *outputs, const Puzzle *const *puzzles,
                       GmError *error);
// Sets the stage's batch, from the options or else from the folder's memory, and finds its inputs.
// `alone` says that the command reads the inputs of no other stage.
GmStatus batch_find(Stage *stage, bool alone, NamesStage *names_stage, GmError *error);
// Says where a stage without inputs has looked.
void batch_explain(const Stage *stage, GmError *error);
// Once the inputs are read: refuses those that are not the answers' own, unless they were asked
// for.
GmStatus batch_confirm(Stage *stage, GmError *error);
GmStatus batch_remember(Stage *stage, GmError *error);

// ---- answers.c ----

// Checks an answer file by the rules.
GmStatus answer_check(const Answer *answer, const char *path, json_t *facts, GmError *error);
// A new reference to what the manifest says of it, or NULL.
json_t *answer_figures(const Answer *answer);
// Whether the manifest's figures are those of these bytes, as an answer to this input.
bool answer_is_known(const Answer *answer, Key bytes);
// Before the searches: looks at the file that is there, and proposes it to them.
void answer_survey(Answer *answer);
// Writes the answer, and if asked its figures, as far as they have changed. Needs its mutex.
void answer_update(Answer *answer, bool describes);
// Keeps the text of its file ready for the zip. Needs its mutex.
GmStatus answer_compress(Answer *answer, const GmBuffer *text, GmError *error);
// Reports a failure to publish it, if there was one and another try may not mend it.
void answer_report(Answer *answer, GmStatus status, const GmError *error);

// For a puzzle's write().
GmStatus answer_write(Answer *answer, const GmBuffer *text, GmError *error);
typedef GmStatus Draw(const void *subject, GmBuffer *picture, GmError *error);
// Afterwards: draws its picture, unless that is current. The answer stands even if this fails.
void answer_draw(Answer *answer, Draw *draw, const void *subject);
// Writes another file of the stage's folder. `source` is as for output_write().
GmStatus stage_write(Stage *stage, const char *file, const GmBuffer *content, const Key *source,
                     GmError *error);

// Lists the files in a folder of the stage, "" or one that ends in a slash, that have the suffix
// and no input. The caller frees the array, even after a failure.
GmStatus stage_list_orphans(const Stage *stage, const char *folder, const char *suffix,
                            json_t **orphans, GmError *error);
// Moves those files to retired/. An answer's picture goes.
GmStatus stage_retire_orphans(Stage *stage, const char *folder, const char *suffix, GmError *error);

#endif
