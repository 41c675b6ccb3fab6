// Whatever comes in is first read into an arrival, in full. So one that is refused changes
// nothing.
#include "azul/search/state.h"

#include "azul/bound/proof.h"
#include "azul/model/plain.h"
#include "azul/search/patch.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    GmArena arena;
    GmMeter meter;
    GmGraph graph;
    GmLines lines;
    GmOrder order;
    int64_t bound;
    bool has_proof;
    bool extends_held; // its proof is the state's own, and more
    GmProof proof;
    GmLedgers ledgers;
} Arrival;

// Returns why the source is refused, or NULL. The answer means nothing if memory has run out.
typedef const char *Reader(Arrival *arrival, const GmState *state, const void *source);

static const char MALFORMED[] = "the record is malformed";
static const char UNFIT_PROOF[] = "the record's proof does not fit the shape and the bound";
static const int64_t NO_BOUND = INT64_MAX;

GmState gm_state_start(GmAzulShape shape)
{
    return (GmState){.shape = shape, .best.score = GM_NO_SCORE, .bound = NO_BOUND};
}

static bool allocate_order(GmOrder *order, size_t cell_count)
{
    *order = (GmOrder){
        .score = GM_NO_SCORE,
        .arrows = malloc(cell_count + 1),
        .cells = malloc((cell_count + 1) * sizeof *order->cells),
    };
    return order->arrows && order->cells;
}

static void free_order(GmOrder *order)
{
    free(order->arrows);
    free(order->cells);
}

void gm_state_free(GmState *state)
{
    free_order(&state->best);
    free(state->proof);
}

// False if the arrival's arrows hold a cycle.
static bool score_arrows(Arrival *arrival)
{
    GmOrder *order = &arrival->order;
    order->score = gm_arrows_score(&arrival->graph, order->arrows, order->cells, &arrival->meter);
    return order->score != GM_NO_SCORE;
}

static bool build_lines(Arrival *arrival)
{
    return arrival->lines.count > 0 ||
           gm_lines_build(&arrival->lines, &arrival->graph, &arrival->arena, &arrival->meter);
}

// The ledgers must be freed either way.
static bool read_proof(Arrival *arrival, const char *text, GmProof *proof, GmLedgers *ledgers)
{
    return build_lines(arrival) &&
           gm_proof_read(text, &arrival->graph, &arrival->lines, proof, ledgers, &arrival->meter);
}

static const char *read_order(Arrival *arrival, const char **text)
{
    return gm_record_read_arrows(text, &arrival->graph, arrival->order.arrows) &&
                   score_arrows(arrival)
               ? NULL
               : "the record holds no order of this shape";
}

static const char *read_order_alone(Arrival *arrival, const GmState *state, const void *record)
{
    (void)state;
    const char *text = record;
    return read_order(arrival, &text);
}

static const char *read_cells(Arrival *arrival, const GmState *state, const void *cells)
{
    (void)state;
    return gm_arrows_from_order(&arrival->graph, cells, arrival->order.arrows) &&
                   score_arrows(arrival)
               ? NULL
               : "the order does not place each cell of the shape once";
}

// The proof must reach the bound if all its steps are true, which only a certificate tells. Without
// a proof there are still all rows or all columns.
static const char *add_up(Arrival *arrival)
{
    const int64_t loss = arrival->lines.ceiling - arrival->bound;
    gm_proof_infer_joint(&arrival->proof, &arrival->ledgers, loss, arrival->order.arrows,
                         &arrival->meter);
    const int64_t shown = gm_proof_loss(&arrival->proof);
    if (arrival->has_proof && shown > loss)
        return UNFIT_PROOF;
    return shown < loss && arrival->bound < gm_lines_plain_bound(&arrival->lines)
               ? "the record's bound is lower than its proof can support"
               : NULL;
}

static const char *read_whole(Arrival *arrival, const GmState *state, const void *record)
{
    (void)state;
    const char *text = record;
    const char *fault = read_order(arrival, &text);
    if (fault)
        return fault;
    GmClaim claim;
    if (!gm_record_read_claim(&text, &claim) || (*text != '\0' && *text != ' '))
        return MALFORMED;
    if (claim.score != arrival->order.score)
        return "the record's order does not have the score it claims";
    arrival->bound = claim.bound;
    arrival->has_proof = *text == ' ';
    if (arrival->has_proof ? !read_proof(arrival, text + 1, &arrival->proof, &arrival->ledgers)
                           : !build_lines(arrival))
        return UNFIT_PROOF;
    return add_up(arrival);
}

// The arrival gets the held proof, with the other ledger's new cores in its first seat.
static bool add_cores(Arrival *arrival, const char *held, const char *other)
{
    GmProof source;
    GmLedgers ledgers = {0};
    arrival->has_proof = read_proof(arrival, held, &arrival->proof, &arrival->ledgers) &&
                         read_proof(arrival, other, &source, &ledgers) && source.seats[0] &&
                         gm_ledger_merge(&arrival->ledgers.seats[0], source.seats[0]);
    gm_ledgers_free(&ledgers);
    if (arrival->has_proof)
        arrival->bound = arrival->lines.ceiling - gm_proof_loss(&arrival->proof);
    arrival->extends_held = true;
    return arrival->has_proof;
}

// Together with other patches the arrows may close a cycle. The arrival then has no score.
static const char *read_patch(Arrival *arrival, const GmState *state, const void *record)
{
    if (state->best.score == GM_NO_SCORE)
        return "the record patches an order that the search does not have";
    const char *text = record;
    memcpy(arrival->order.arrows, state->best.arrows, state->shape.count);
    GmBuffer proof = {0};
    const char *fault = NULL;
    if (!gm_patch_read_arrows(&text, &arrival->graph, arrival->order.arrows) ||
        !gm_patch_read_cores(text, state->proof, &proof))
        fault = MALFORMED;
    else if (proof.failed)
        arrival->meter.status = GM_NO_MEMORY;
    else if (proof.size > 0 && !add_cores(arrival, state->proof, proof.data))
        fault = UNFIT_PROOF;
    gm_buffer_free(&proof);
    score_arrows(arrival);
    return fault;
}

// Writes the arrival's proof, with the better parts of the held one, which may be NULL. Returns
// NULL if memory ran out.
static char *write_proof(Arrival *arrival, const char *held)
{
    GmProof proof = {0};
    GmLedgers ledgers = {0};
    GmBuffer text = {0};
    if (!held || arrival->extends_held || read_proof(arrival, held, &proof, &ledgers)) {
        gm_proof_merge(&proof, &arrival->proof);
        gm_proof_write(&text, &proof);
    }
    gm_ledgers_free(&ledgers);
    if (text.failed)
        gm_buffer_free(&text);
    return text.data;
}

// False if memory ran out. A proof that is level with the state's counts only if `drift` is set.
static bool adopt_bound(GmState *state, Arrival *arrival, bool drift)
{
    // A fact beats a claim: an order above the bound refutes it.
    const bool refuted = arrival->order.score > state->bound;
    if (refuted && arrival->bound == NO_BOUND) {
        GmClaim plain;
        if (!gm_plain_order(state->shape, NULL, &plain))
            return false;
        arrival->bound = plain.bound;
    }
    const bool replaces = refuted || arrival->bound < state->bound;
    if (!replaces && !(drift && arrival->has_proof))
        return true;
    char *proof = arrival->has_proof ? write_proof(arrival, refuted ? NULL : state->proof) : NULL;
    if (arrival->has_proof && !proof)
        return false;
    free(state->proof);
    state->proof = proof;
    if (replaces)
        state->bound = arrival->bound;
    return true;
}

// Leaves the worse order in the arrival. Of two that are level, it gives its own if `drift` is set.
static GmStatus adopt(GmState *state, Arrival *arrival, bool drift, GmError *error)
{
    if (arrival->bound < arrival->order.score || arrival->bound < state->best.score)
        return gm_fail(error, GM_BAD_INPUT, "the record puts a bound below a score");
    if (!adopt_bound(state, arrival, drift))
        return gm_fail_memory(error);
    if (arrival->order.score != GM_NO_SCORE && arrival->order.score + drift > state->best.score) {
        const GmOrder loser = state->best;
        state->best = arrival->order;
        arrival->order = loser;
    }
    assert(state->best.score <= state->bound);
    return GM_OK;
}

static GmStatus take(GmState *state, Reader *read, const void *source, bool drift, GmError *error)
{
    Arrival arrival = {.bound = NO_BOUND};
    const char *fault = NULL;
    if (!allocate_order(&arrival.order, state->shape.count))
        arrival.meter.status = GM_NO_MEMORY;
    else if (gm_graph_build(&arrival.graph, state->shape, &arrival.arena, &arrival.meter))
        fault = read(&arrival, state, source);
    GmStatus status = GM_OK;
    if (!gm_meter_ok(&arrival.meter))
        status = gm_fail_memory(error);
    else if (fault)
        status = gm_fail(error, GM_BAD_INPUT, "%s", fault);
    else if (arrival.bound == NO_BOUND)
        status = gm_state_settle(state, error);
    if (status == GM_OK)
        status = adopt(state, &arrival, drift, error);
    free_order(&arrival.order);
    gm_ledgers_free(&arrival.ledgers);
    gm_arena_free(&arrival.arena);
    return status;
}

// The newer of two equal orders wins, so that rounds drift across a plateau.
GmStatus gm_state_fold(GmState *state, const char *record, GmError *error)
{
    return take(state, *record == GM_PATCH_MARK ? read_patch : read_whole, record, true, error);
}

GmStatus gm_state_join(GmState *state, const char *record, GmError *error)
{
    return take(state, read_whole, record, false, error);
}

GmStatus gm_state_offer(GmState *state, const char *record, GmError *error)
{
    return take(state, read_order_alone, record, false, error);
}

GmStatus gm_state_offer_order(GmState *state, const uint32_t *cells, GmError *error)
{
    return take(state, read_cells, cells, false, error);
}

GmStatus gm_state_settle(GmState *state, GmError *error)
{
    if (state->best.score != GM_NO_SCORE)
        return GM_OK;
    GmOrder order;
    GmClaim claim;
    if (!allocate_order(&order, state->shape.count) ||
        !gm_plain_order(state->shape, order.arrows, &claim)) {
        free_order(&order);
        return gm_fail_memory(error);
    }
    for (uint32_t cell = 0; cell < state->shape.count; cell++)
        order.cells[cell] = cell;
    order.score = claim.score;
    state->best = order;
    state->bound = claim.bound;
    return GM_OK;
}
