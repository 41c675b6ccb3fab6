// A stage takes one puzzle from its inputs to its output folder. A StageKind fills in the puzzle's
// part, and phases.h says what happens when.
#ifndef RUN_STAGE_H
#define RUN_STAGE_H

#include "engine/supervisor.h"
#include "os/archive.h"
#include "os/json.h"
#include "run/inputs.h"
#include "store/stamps.h"

// Where stages work.
typedef struct {
    const Options *options;
    const json_t *summary;   // the summary.json that was there before, or NULL
    const char *answer_name; // the pattern of the names in an archive, or NULL
    // Whether --inputs may hold a stage's inputs directly: of one that needs some, and of one that
    // does not.
    bool has_one_reader;
    bool has_one_stage;
    bool (*names_stage)(const char *name);
} Site;

typedef struct Stage Stage;
typedef struct Input Input;

typedef enum { ANSWER_ABSENT, ANSWER_MISFIT, ANSWER_VALID } AnswerState;

struct Input {
    Stage *stage;
    const InputFile *file;
    void *work;     // the puzzle's, zeroed before read()
    bool is_loaded; // else it has failed
    Task task;
    void (*act)(Input *input);

    // Set by need().
    Key content;
    Goal goal;
    Search **searches; // from malloc()
    size_t search_count;
    GmJobSize answer_size; // what checking, writing and drawing its answer take

    // Its answer file.
    AnswerState answer;
    Key answer_key;      // of its bytes
    int64_t found_score; // of a file that was found to beat all that the journal knew; else 0
    size_t jobs_shown;   // one more than the goal's count when it was last published
    ArchiveEntry packed;
    Key packed_key;

    json_t *entry;   // what the summary says of its answer, if anything
    json_t *failure; // a message, if it failed
    size_t left;     // searches without a usable result
};

// A puzzle with an answer NAME.out to each input.
typedef struct {
    // Makes the answer from the input's searches, checks it, and calls publish_answer().
    GmStatus (*publish)(Input *input, GmError *error);
    // Checks an answer by the rules, and adds what it finds to `facts`, as the summary names them.
    GmStatus (*check)(const void *work, FILE *answer, const char *name, json_t *facts,
                      GmError *error);
    const char *picture; // NULL, or the suffix of an answer's picture
    const char *archive; // NULL, or the zip in the stage's folder that holds all its answers

    // The rest may be NULL.

    // Checks an answer file, and proposes its good parts to the searches as records of that kind.
    GmStatus (*adopt)(Input *input, FILE *answer, const char *name, RecordKind kind,
                      GmError *error);
    // For `verify`, after check(): audits what the summary's `entry`, which may be NULL, claims
    // beyond the facts. It may add to them.
    GmStatus (*audit)(const Site *site, const InputFile *file, const void *work,
                      const json_t *entry, json_t *facts, GmError *error);
    // For --certify: runs on the main thread, after the searches and before the last publishing.
    void (*certify)(Stage *stage);
    // Retires the puzzle's other files that no input accounts for.
    GmStatus (*retire_orphans)(Stage *stage, GmError *error);
} AnswerPerInput;

// A puzzle with one answer, which needs no input.
typedef struct {
    const char *const *files; // that it writes into the stage's folder, the answer first; then NULL
    // Before the inputs are sought: claims the stamps of files that are plainly gridmill's.
    GmStatus (*recognise)(Stage *stage, GmError *error);
    // After they are read: looks at what earlier runs have left.
    GmStatus (*survey)(Stage *stage, GmError *error);
    // Asks the workload for its searches.
    GmStatus (*begin)(Stage *stage, GmError *error);
    // Writes its files, and sets the stage's entry.
    GmStatus (*publish)(Stage *stage, GmError *error);
    GmStatus (*check)(const char *folder, json_t *facts, GmError *error);
} OneAnswer;

typedef struct {
    Solver solver;
    const char *maker; // NULL, or the command that makes inputs in the folder named after it

    bool (*begins_like_input)(FILE *stream); // see InputQuery
    size_t work_size;
    GmStatus (*read)(FILE *stream, const char *name, void *work, GmError *error);
    void (*free_work)(void *work); // optional
    // Prepares an input that has been read. With an answer to each, it asks for their searches;
    // else it may be NULL.
    GmStatus (*need)(Input *input, GmError *error);

    // Exactly one of these.
    const AnswerPerInput *each;
    const OneAnswer *one;

    // Optional, for --start-from: builds on an answer, and says what it gains. GM_BAD_INPUT if it
    // is none of this puzzle's, or fits no input.
    GmStatus (*start_from)(Stage *stage, const InputFile *file, GmError *error);
    void (*free_own)(void *own); // for a puzzle that sets the stage's `own`
} StageKind;

struct Stage {
    const StageKind *kind;
    const char *name;
    const Site *site;
    Journal journal;
    Stamps stamps;
    Workload workload;
    InputFiles files;
    Input *inputs;
    char **archive_names;
    json_t *earlier; // its entries in the earlier summary, by name
    void *own;       // the puzzle's
    Task task;

    bool is_blocked;        // it cannot write its answer, and does nothing
    bool is_final;          // the searches are over, and this publishing is the last
    atomic_bool is_closing; // they are over, so a publishing that is under way may give up
    atomic_bool has_news;   // since the summary was last written
    atomic_bool needs_sync; // files were written without one
    atomic_size_t remarks;
    atomic_bool has_failed_early; // while the searches went on

    json_t *entry; // of a puzzle with one answer; NULL to keep the earlier one
    size_t left;   // likewise: its searches without a usable result
};

// Reads the journal and finds the inputs, and changes nothing. `lane` is the stage's own. Call
// stage_free() even after a failure.
GmStatus stage_open(Stage *stage, const StageKind *kind, const Site *site, Batch *batch,
                    const Settings *settings, uint32_t lane, GmError *error);
void stage_free(Stage *stage);

bool stage_has_work(const Stage *stage);
Batch *stage_batch(const Stage *stage);
// Whether to give one more warning about a single input. Thousands would drown all else.
bool stage_may_remark(Stage *stage);
// A path in the stage's output folder.
Path stage_path(const Stage *stage, const char *file_name);
// The entries of a stage in a summary, by name. NULL is an empty index.
json_t *stage_index_entries(const json_t *summary, const char *stage);
// An input's entry in such an index, or NULL.
json_t *stage_find_entry(const json_t *index, const char *input_name);

// Reads an input file into `work`, which must be zeroed.
GmStatus stage_read(const StageKind *kind, const InputFile *file, void *work, GmError *error);
// The need() of an input that is a single subject.
GmStatus stage_need_one(Input *input, const Subject *subject, GmError *error);
// Reports a failure that the other inputs survive, once, and notes it for the summary.
void input_fail(Input *input, GmStatus status, const GmError *error);

#endif
