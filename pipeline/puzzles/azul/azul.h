// What the files of the Azul stage share.
#ifndef PUZZLES_AZUL_AZUL_H
#define PUZZLES_AZUL_AZUL_H

#include "run/stage.h"

#include <gridmill/azul_search.h>

extern const Puzzle AZUL_PUZZLE;
extern const View AZUL_VIEW;
extern const Command AZUL_GENERATE_COMMAND, AZUL_SOLVE_COMMAND, AZUL_SCORE_COMMAND,
    AZUL_INSPECT_COMMAND, AZUL_RENDER_COMMAND;

// The making of a board's certificate. Once it has begun, the rest is its task's.
typedef struct {
    atomic_bool has_begun;
    Task task;
    bool has_surveyed;
    char *misfit;        // NULL, or why the file that is there is no certificate of this board
    uint32_t rejections; // of new certificates
    bool is_over;        // no other is to be made
} Review;

// An answer's work. It has a search for each component, in their order.
typedef struct {
    GmAzulBoard board;
    GmAzulSplit split;
    int64_t *scores; // of each component in the answer, by the rules
    size_t kept;     // components whose order is from an earlier answer, and beats their search's
    int64_t found_score; // of an answer of ours that beat the journal when it was found; else 0
    Review review;
} AzulWork;

// ---- board.c: a board is split into components, and put together from their results ----

GmStatus azul_need_components(Answer *answer, GmError *error);
void azul_work_free(void *context);

static inline GmCell azul_on_board(const GmAzulComponent *component, size_t index)
{
    const GmCell cell = component->shape.cells[index];
    return (GmCell){component->origin.row + cell.row, component->origin.column + cell.column};
}

static inline size_t azul_square_of(const GmAzulBoard *board, GmCell cell)
{
    return (size_t)cell.row * board->columns + cell.column;
}

static inline Key azul_key_of(GmAzulShape shape)
{
    return key_of(shape.cells, shape.count * sizeof *shape.cells);
}

// A board that holds just these cells, which may come in any order.
GmStatus azul_board_with(GmAzulShape shape, GmAzulBoard *board, GmError *error);
// Checks an order by the rules, and gives the score of each component. The caller frees *scores.
GmStatus azul_score_components(const AzulWork *work, const GmAzulOrder *order, int64_t **scores,
                               GmError *error);
// Joins the best orders that the searches know, checks the whole, and notes its scores in the work.
// Free the order even after a failure.
GmStatus azul_join(Answer *answer, GmAzulOrder *order, GmError *error);
// Adds the figures of those scores, and under `key` the first `most` open components by falling
// gap.
void azul_describe(Answer *answer, const char *key, size_t most, json_t *entry);

// ---- import.c: orders from files ----

bool azul_is_stranger(const void *work, FILE *stream);
GmStatus azul_adopt(Answer *answer, FILE *stream, const char *name, RecordKind kind,
                    GmError *error);
GmStatus azul_start_from(Stage *stage, const InputFile *file, GmError *error);

// ---- proof.c: the proof of one shape's bound ----

typedef enum {
    WANT_PIECES,  // its part of a certificate is in the store
    WANT_VERDICT, // the checker has accepted that part, on a board of its own
} Want;

// By the search's own word, nothing beats its order.
static inline bool azul_is_closed(SearchView view)
{
    return view.has_result && view.standing.score == view.standing.bound;
}

// The workload's prove().
void proof_start(Search *search);
// False if that is so already, or never will be. Else `waiter`, unless it is NULL, is held until
// there is news.
bool proof_request(Search *search, Want want, Task *waiter);
// Whether the store has the pieces for a search that has ended, so that they cost nothing.
bool proof_is_stored(Search *search);
// The checker has accepted its pieces, as part of a larger certificate or alone.
void proof_accept(Search *search);

typedef struct {
    Search *search;
    const GmAzulComponent *component;
} Member;

// Appends a certificate for a board of these components, among which equal ones lie together, and
// has it judged as checker_judge() does. A bound other than the claimed one counts as a rejection.
// GM_STOPPED if a piece is missing.
GmStatus proof_certify(const GmAzulBoard *board, const Member *members, size_t count,
                       const char *name, const GmStop *stop, GmBuffer *certificate, int64_t *bound,
                       GmError *error);
// Reports what has kept a proof from being made or checked, unless that was a stop.
void proof_complain(Workload *workload, GmStatus status, const GmError *error);

// ---- certificate.c: the files certificates/NAME.cert.gz ----

// Notes in the goal what the board's certificate proves, if the manifest vouches for it.
void certificate_recall(Answer *answer);
// The puzzle's review(). A stage without a manifest keeps no file.
void certificate_review(Answer *answer, bool have_ended);
Path certificate_name(const Answer *answer);
// Retires those that no input accounts for, and fails the answers that lack one that was asked for.
GmStatus certificates_close(Stage *stage, GmError *error);
GmStatus certificate_audit(const Answer *answer, const json_t *entry, json_t *facts,
                           GmError *error);

// ---- checker.c: the gridmill-check that lies beside this program ----

// Gives the bound that the certificate proves. GM_BAD_INPUT if the checker rejects it, and
// GM_IO_FAILURE if there is no verdict. `name` is what messages call it, and `stop` may be NULL.
GmStatus checker_judge(const GmAzulBoard *board, const GmBuffer *certificate, const char *name,
                       const GmStop *stop, int64_t *bound, GmError *error);
// Ends the processes that wait for more work.
void checkers_dismiss(void);

// ---- alone.c: one board, searched by itself outside any run ----

typedef GmStatus UseAnswer(Answer *answer, const GmAzulOrder *order, GmError *error);

// Takes over the board, searches it, and hands the answer to `use`. It starts from the state in
// `outputs`, unless that is NULL, and writes nothing.
GmStatus azul_search_alone(GmAzulBoard *board, const char *outputs, const Options *options,
                           UseAnswer *use, GmError *error);

// ---- commands.c ----

// Reads the first operand.
GmStatus operand_azul_board(const Options *options, GmAzulBoard *board, GmError *error);

// ---- picture.c ----

// Colours each cell by when it is placed within its component, and marks the starts.
GmStatus picture_azul(const GmAzulBoard *board, const GmAzulOrder *order, GmBuffer *png,
                      GmError *error);

#endif
