// A stage takes one puzzle from its input folder to its output folder. All of it runs as tasks:
//
//     load input --> its searches --> deliver its answer --+
//     load input --> its searches --> deliver its answer --+--> finish
//     ...                                                  |
//     begin -------> searches that need no input ----------+
//
// A StageKind is the adapter that fills in the puzzle's part.
#ifndef STAGES_STAGE_H
#define STAGES_STAGE_H

#include "engine/campaign.h"
#include "os/json.h"
#include "stages/inputs.h"

#include <gridmill/azul.h>
#include <gridmill/checkers.h>
#include <gridmill/sokoban.h>

// Draws answers. The stages call it from their tasks without knowing who stands behind it.
typedef struct {
    GmStatus (*azul)(const GmAzulBoard *, const GmAzulOrder *, GmBuffer *png, GmError *);
    GmStatus (*sokoban)(const GmSokobanGrid *, const char *path, GmBuffer *svg, GmError *);
    GmStatus (*checkers)(const GmCheckersBoard *, const GmCheckersPath *, GmBuffer *svg, GmError *);
} Painter;

// Where stages work.
typedef struct {
    const char *inputs;
    const char *outputs;
    const json_t *summary; // the summary.json that was there before, or NULL
    Painter painter;
} Site;

typedef struct Stage Stage;

typedef struct {
    Stage *stage;
    const InputFile *file;
    void *work; // the adapter's, zeroed before read()
    Task load;
    Task deliver;

    // Set by need().
    Key content;
    Search **searches; // from malloc()
    size_t search_count;

    json_t *entry;   // what the summary says of its answer, if it has one
    json_t *failure; // a message, if it failed
    size_t left;     // searches without a usable result
} Input;

typedef struct {
    const Puzzle *puzzle;

    size_t work_size;
    GmStatus (*read)(FILE *stream, const char *name, void *work, GmError *error);
    void (*free_work)(void *work); // optional
    // Asks the campaign for the input's searches, with `deliver` as their waiter.
    GmStatus (*need)(Input *input, GmError *error);

    // For puzzles with an answer NAME.out to each input; else NULL.
    GmStatus (*deliver)(Input *input, GmError *error);
    // Checks an answer by the rules, and adds what it finds to `facts`, as the summary names them.
    GmStatus (*check)(const void *work, FILE *answer, const char *name, json_t *facts,
                      GmError *error);
    const char *picture; // the suffix of an answer's picture
    const char *archive; // NULL, or the zip in the stage's folder that holds all its answers
    const char *maker;   // NULL, or the command that makes inputs in the folder named after it

    // For puzzles with one answer, which needs no input; else NULL.
    GmStatus (*begin)(Stage *stage, GmError *error);
    GmStatus (*finish)(Stage *stage, GmError *error);
    void (*free_own)(void *own);
    GmStatus (*check_folder)(const char *folder, json_t *facts, GmError *error);
} StageKind;

struct Stage {
    const StageKind *kind;
    const char *name;
    const Site *site;
    InputFiles files;
    Input *inputs;
    void *own; // the adapter's, from begin()
    bool has_started;
    Campaign campaign;
    Task finish;
    json_t *entry; // its part of the summary; NULL to keep the earlier one
    json_t *left;  // what has no answer yet, as the summary lists it
};

enum { STAGE_KIND_COUNT = 3 };
extern const StageKind *const STAGE_KINDS[STAGE_KIND_COUNT];

// Finds the inputs. Call stage_free() even after a failure.
GmStatus stage_open(Stage *stage, const StageKind *kind, const Site *site, bool from_nothing,
                    GmError *error);
bool stage_has_work(const Stage *stage);
// Queues the first tasks.
void stage_start(Stage *stage, Batch *batch, Journal *journal, const Settings *settings,
                 uint32_t lane);
// After the tasks: replaces the stage's part of a summary.
void stage_summarise(const Stage *stage, json_t *summary);
void stage_free(Stage *stage);

// Reads an input file into `work`, which must be zeroed.
GmStatus stage_read(const StageKind *kind, const InputFile *file, void *work, GmError *error);
// The need() of an input that is a single subject.
GmStatus stage_need_one(Input *input, const Subject *subject, GmError *error);
// Notes that `left` of the `total` searches behind an answer are still to be done.
void stage_note_left(Stage *stage, const char *name, size_t left, size_t total);

#endif
