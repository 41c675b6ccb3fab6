// Whatever comes in is first read into an arrival, in full. So one that is refused changes
// nothing.
#include "azul/search/state.h"

#include "azul/bound/census.h"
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
    GmProof proof;
} Arrival;

// Returns why the source is refused, or NULL. The answer means nothing if memory has run out.
typedef const char *Reader(Arrival *arrival, const GmState *state, const void *source);

static const char MALFORMED[] = "the record is malformed";
static const char UNFIT_PROOF[] = "the record's proof does not fit the shape and the bound";
static const GmProof NO_PROOF = {.bound = INT64_MAX};

GmState gm_state_start(GmAzulShape shape)
{
    return (GmState){.shape = shape, .best.score = GM_NO_SCORE, .proof = NO_PROOF};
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
    free(state->proof.text);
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

// The ledger must be freed either way.
static bool read_ledger(Arrival *arrival, const char *text, GmLedger *ledger)
{
    return build_lines(arrival) &&
           gm_proof_read(text, &arrival->lines, ledger, &arrival->arena, &arrival->meter);
}

static void keep_ledger(Arrival *arrival, const GmLedger *ledger)
{
    GmBuffer text = {0};
    gm_proof_write(&text, ledger);
    if (text.failed)
        arrival->meter.status = GM_NO_MEMORY;
    const int64_t bound = ledger->lines->ceiling - gm_ledger_loss(ledger);
    arrival->proof = (GmProof){bound, text.data, bound, ledger->entries.count};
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

// Whether the proof would reach the bound if all its steps were true, which only a certificate
// tells. Without a proof there are still all rows or all columns. A census leaves no trace in a
// proof, so it gets the benefit of the doubt wherever the search could have taken one.
static bool adds_up(Arrival *arrival, int64_t bound)
{
    const GmLines *lines = &arrival->lines;
    if (!arrival->proof.text)
        return build_lines(arrival) && bound >= gm_lines_plain_bound(lines);
    return bound == arrival->proof.ledger_bound ||
           gm_census_helps(lines, lines->ceiling - bound - 1);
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
    if (*text == ' ') {
        GmLedger ledger = {0};
        if (read_ledger(arrival, text + 1, &ledger))
            keep_ledger(arrival, &ledger);
        gm_ledger_free(&ledger);
        if (!arrival->proof.text || arrival->proof.ledger_bound < claim.bound)
            return UNFIT_PROOF;
    }
    if (!adds_up(arrival, claim.bound))
        return "the record's bound is lower than its proof can support";
    arrival->proof.bound = claim.bound;
    return NULL;
}

static bool merge_proofs(Arrival *arrival, const char *held, const char *other)
{
    GmLedger ledger = {0};
    GmLedger source = {0};
    const bool merged = read_ledger(arrival, held, &ledger) &&
                        read_ledger(arrival, other, &source) && gm_ledger_merge(&ledger, &source);
    if (merged)
        keep_ledger(arrival, &ledger);
    gm_ledger_free(&ledger);
    gm_ledger_free(&source);
    return merged;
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
        !gm_patch_read_cores(text, state->proof.text, &proof))
        fault = MALFORMED;
    else if (proof.failed)
        arrival->meter.status = GM_NO_MEMORY;
    else if (proof.size > 0 && !merge_proofs(arrival, state->proof.text, proof.data))
        fault = UNFIT_PROOF;
    gm_buffer_free(&proof);
    score_arrows(arrival);
    return fault;
}

// Of two proofs of the same bound: whether the first leaves at least as much to build on.
static bool is_promising(const GmProof *proof, const GmProof *held)
{
    if (!proof->text || !held->text)
        return proof->text != NULL;
    return proof->ledger_bound != held->ledger_bound ? proof->ledger_bound < held->ledger_bound
                                                     : proof->entries <= held->entries;
}

// Leaves the losers in the arrival. Where the two are level, the arrival wins if `drift` is
// set.
static GmStatus adopt(GmState *state, Arrival *arrival, bool drift, GmError *error)
{
    GmProof *proof = &arrival->proof;
    if (proof->bound < arrival->order.score || proof->bound < state->best.score)
        return gm_fail(error, GM_BAD_INPUT, "the record puts a bound below a score");
    // A fact beats a claim: an order above the bound refutes it.
    const bool refuted = arrival->order.score > state->proof.bound;
    if (proof->bound == INT64_MAX && refuted) {
        GmClaim plain;
        if (!gm_plain_order(state->shape, NULL, &plain))
            return gm_fail_memory(error);
        proof->bound = plain.bound;
    }
    if (refuted || proof->bound < state->proof.bound ||
        (drift && proof->bound == state->proof.bound && is_promising(proof, &state->proof))) {
        const GmProof loser = state->proof;
        state->proof = *proof;
        *proof = loser;
    }
    if (arrival->order.score != GM_NO_SCORE && arrival->order.score + drift > state->best.score) {
        const GmOrder loser = state->best;
        state->best = arrival->order;
        arrival->order = loser;
    }
    assert(state->best.score <= state->proof.bound);
    return GM_OK;
}

static GmStatus take(GmState *state, Reader *read, const void *source, bool drift, GmError *error)
{
    Arrival arrival = {.proof = NO_PROOF};
    const char *fault = NULL;
    if (!allocate_order(&arrival.order, state->shape.count))
        arrival.meter.status = GM_NO_MEMORY;
    else if (gm_graph_build(&arrival.graph, state->shape, &arrival.arena, &arrival.meter))
        fault = read(&arrival, state, source);
    gm_arena_free(&arrival.arena);
    GmStatus status = GM_OK;
    if (!gm_meter_ok(&arrival.meter))
        status = gm_fail_memory(error);
    else if (fault)
        status = gm_fail(error, GM_BAD_INPUT, "%s", fault);
    else if (arrival.proof.bound == INT64_MAX)
        status = gm_state_settle(state, error);
    if (status == GM_OK)
        status = adopt(state, &arrival, drift, error);
    free_order(&arrival.order);
    free(arrival.proof.text);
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
    state->proof.bound = claim.bound;
    return GM_OK;
}
