// The public face of the solver. A search holds only what its records say: the best order, the
// best bound, and the most promising proof. Each job builds what else it needs.
#include <gridmill/azul_search.h>

#include "azul/bound/proof.h"
#include "azul/model/plain.h"
#include "azul/search/work.h"
#include "sat/cadical.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Raise this with any change that alters a record.
enum { REVISION = 8 };

typedef struct {
    int64_t score;
    GmSides *arrows;
    uint32_t *cells;
} Order;

typedef struct {
    char *text;       // NULL for none
    int64_t bound;    // what it shows
    uint32_t entries; // of two that show the same, the shorter leaves more to build on
} Proof;

struct GmAzulSearch {
    GmAzulShape shape;
    GmProfile profile;
    uint64_t seed; // of the shape and the caller's seed together
    Order best;    // its score is GM_NO_SCORE until there is one
    int64_t bound;
    Proof proof;
};

void gm_azul_revision(GmBuffer *name)
{
    gm_buffer_printf(name, "azul-%d/%s", REVISION, gm_cadical_version());
}

uint32_t gm_azul_steps(uint32_t effort)
{
    return gm_plan_steps(effort);
}

static GmProfile profile_of(GmAzulShape shape)
{
    return (GmProfile){(uint32_t)shape.count, gm_plain_run_count(shape)};
}

double gm_azul_expected_seconds(GmAzulShape shape)
{
    return gm_plan_expected_seconds(profile_of(shape));
}

GmAzulSearch *gm_azul_search_new(GmAzulShape shape, uint64_t seed)
{
    GmAzulSearch *search = malloc(sizeof *search);
    if (!search)
        return NULL;
    const GmProfile profile = profile_of(shape);
    *search = (GmAzulSearch){
        .shape = shape,
        .profile = profile,
        .seed = gm_random_mix(gm_random_mix(seed, profile.cell_count), profile.run_count),
        .best.score = GM_NO_SCORE,
        .bound = INT64_MAX,
    };
    return search;
}

static void free_order(Order *order)
{
    free(order->arrows);
    free(order->cells);
}

void gm_azul_search_free(GmAzulSearch *search)
{
    if (!search)
        return;
    free_order(&search->best);
    free(search->proof.text);
    free(search);
}

bool gm_azul_search_finished(const GmAzulSearch *search)
{
    return search->best.score == search->bound;
}

uint32_t gm_azul_search_jobs(const GmAzulSearch *search, uint32_t step)
{
    return gm_azul_search_finished(search) ? 0 : gm_plan_jobs(search->profile, step);
}

GmJobSize gm_azul_search_job_size(const GmAzulSearch *search, uint32_t step, uint32_t job)
{
    return gm_plan_size(search->profile, gm_plan_job(search->profile, step, job));
}

GmStatus gm_azul_search_run(const GmAzulSearch *search, uint32_t step, uint32_t job,
                            const GmStop *stop, GmBuffer *record, GmError *error)
{
    GmSolver solver;
    GmOutcome outcome = {0};
    // The opening is the same for every seed, so that runs with other seeds can reuse it.
    const uint64_t seed = step == 0 ? 0 : gm_random_mix(gm_random_mix(search->seed, step), job);
    if (gm_solver_init(&solver, search->shape, seed, stop)) {
        if (search->best.score != GM_NO_SCORE) {
            memcpy(solver.best, search->best.arrows, search->shape.count);
            solver.score = search->best.score;
            solver.bound = search->bound;
        }
        gm_work(&solver, gm_plan_job(search->profile, step, job), search->proof.text, &outcome);
    }
    const GmStatus status = outcome.proof.failed ? GM_NO_MEMORY : solver.meter.status;
    if (status == GM_OK)
        gm_record_write(record, solver.best, solver.graph.cell_count,
                        (GmClaim){solver.score, outcome.bound},
                        outcome.proof.size > 0 ? outcome.proof.data : NULL);
    gm_buffer_free(&outcome.proof);
    gm_solver_free(&solver);
    if (status == GM_NO_MEMORY)
        return gm_fail_memory(error);
    return status == GM_OK ? gm_buffer_status(record, error) : status;
}

static bool allocate_order(Order *order, size_t cell_count)
{
    *order = (Order){
        .score = GM_NO_SCORE,
        .arrows = malloc(cell_count + 1),
        .cells = malloc((cell_count + 1) * sizeof *order->cells),
    };
    return order->arrows && order->cells;
}

// The order must be freed whatever the status.
static GmStatus read_order(GmAzulShape shape, const char **text, Order *order, GmError *error)
{
    if (!allocate_order(order, shape.count))
        return gm_fail_memory(error);
    GmArena arena = {0};
    GmMeter meter = {0};
    GmGraph graph;
    if (gm_graph_build(&graph, shape, &arena, &meter) &&
        gm_record_read_arrows(text, &graph, order->arrows))
        order->score = gm_arrows_score(&graph, order->arrows, order->cells, &meter);
    gm_arena_free(&arena);
    if (!gm_meter_ok(&meter))
        return gm_fail_memory(error);
    if (order->score == GM_NO_SCORE)
        return gm_fail(error, GM_BAD_INPUT, "the record holds no order of this shape");
    return GM_OK;
}

// Leaves the loser in `order`.
static void adopt_order(GmAzulSearch *search, Order *order)
{
    const Order loser = search->best;
    search->best = *order;
    *order = loser;
}

static GmStatus read_claim(const GmAzulSearch *search, const char **text, const Order *order,
                           GmClaim *claim, GmError *error)
{
    if (!gm_record_read_claim(text, claim) || (**text != '\0' && **text != ' '))
        return gm_fail(error, GM_BAD_INPUT, "the record is malformed");
    if (claim->score != order->score)
        return gm_fail(error, GM_BAD_INPUT, "the record's order does not have the score it claims");
    if (claim->bound < claim->score || claim->bound < search->best.score)
        return gm_fail(error, GM_BAD_INPUT, "the record puts a bound below a score");
    return GM_OK;
}

// The proof's text must be freed whatever the status.
static GmStatus read_proof(GmAzulShape shape, const char *text, GmClaim claim, Proof *proof,
                           GmError *error)
{
    GmArena arena = {0};
    GmMeter meter = {0};
    GmGraph graph;
    GmRuns runs;
    GmLedger ledger = {0};
    const bool read = gm_graph_build(&graph, shape, &arena, &meter) &&
                      gm_runs_build(&runs, &graph, &arena, &meter) &&
                      gm_proof_read(text, &runs, &ledger, &arena, &meter);
    if (read)
        *proof =
            (Proof){strdup(text), runs.ceiling - gm_ledger_loss(&ledger), ledger.entries.count};
    gm_ledger_free(&ledger);
    gm_arena_free(&arena);
    if (!gm_meter_ok(&meter) || (read && !proof->text))
        return gm_fail_memory(error);
    if (!read || proof->bound < claim.bound)
        return gm_fail(error, GM_BAD_INPUT,
                       "the record's proof does not fit the shape and the bound");
    return GM_OK;
}

// Whether a proof leaves at least as much to build on as the search's, of the same bound.
static bool is_promising(const GmAzulSearch *search, const Proof *proof)
{
    const Proof *held = &search->proof;
    return proof->text &&
           (!held->text || (proof->bound != held->bound ? proof->bound < held->bound
                                                        : proof->entries <= held->entries));
}

// A fact beats a claim.
static void drop_refuted_bound(GmAzulSearch *search, int64_t sound_bound)
{
    if (search->best.score <= search->bound)
        return;
    search->bound = sound_bound;
    free(search->proof.text);
    search->proof = (Proof){0};
}

// Where the record only equals the search, the newer wins if `drift` is set.
static GmStatus take_record(GmAzulSearch *search, const char *record, bool drift, GmError *error)
{
    Order order;
    GmClaim claim;
    Proof proof = {0};
    GmStatus status = read_order(search->shape, &record, &order, error);
    if (status == GM_OK)
        status = read_claim(search, &record, &order, &claim, error);
    if (status == GM_OK && *record == ' ')
        status = read_proof(search->shape, record + 1, claim, &proof, error);
    if (status == GM_OK) {
        if (order.score + drift > search->best.score)
            adopt_order(search, &order);
        drop_refuted_bound(search, INT64_MAX);
        if (claim.bound < search->bound ||
            (drift && claim.bound == search->bound && is_promising(search, &proof))) {
            const Proof loser = search->proof;
            search->bound = claim.bound;
            search->proof = proof;
            proof = loser;
        }
        assert(search->best.score <= search->bound);
    }
    free(proof.text);
    free_order(&order);
    return status;
}

// Rounds drift across a plateau of equal orders.
GmStatus gm_azul_search_fold(GmAzulSearch *search, const char *record, GmError *error)
{
    return take_record(search, record, true, error);
}

GmStatus gm_azul_search_join(GmAzulSearch *search, const char *record, GmError *error)
{
    return take_record(search, record, false, error);
}

static GmStatus take_order(GmAzulSearch *search, Order *order, GmError *error)
{
    GmClaim plain = {0};
    if (order->score > search->bound && !gm_plain_order(search->shape, NULL, &plain))
        return gm_fail_memory(error);
    const GmStatus status = gm_azul_search_settle(search, error);
    if (status == GM_OK && order->score > search->best.score) {
        adopt_order(search, order);
        drop_refuted_bound(search, plain.bound);
        assert(search->best.score <= search->bound);
    }
    return status;
}

GmStatus gm_azul_search_offer(GmAzulSearch *search, const char *record, GmError *error)
{
    Order order;
    GmStatus status = read_order(search->shape, &record, &order, error);
    if (status == GM_OK)
        status = take_order(search, &order, error);
    free_order(&order);
    return status;
}

GmStatus gm_azul_search_offer_order(GmAzulSearch *search, const uint32_t *cells, GmError *error)
{
    Order order;
    GmArena arena = {0};
    GmMeter meter = {0};
    GmGraph graph;
    const bool allocated = allocate_order(&order, search->shape.count);
    if (allocated && gm_graph_build(&graph, search->shape, &arena, &meter) &&
        gm_arrows_from_order(&graph, cells, order.arrows))
        order.score = gm_arrows_score(&graph, order.arrows, order.cells, &meter);
    gm_arena_free(&arena);
    GmStatus status = GM_OK;
    if (!allocated || !gm_meter_ok(&meter))
        status = gm_fail_memory(error);
    else if (order.score == GM_NO_SCORE)
        status =
            gm_fail(error, GM_BAD_INPUT, "the order does not place each cell of the shape once");
    else
        status = take_order(search, &order, error);
    free_order(&order);
    return status;
}

void gm_azul_search_save(const GmAzulSearch *search, GmBuffer *record)
{
    if (search->best.score != GM_NO_SCORE)
        gm_record_write(record, search->best.arrows, search->profile.cell_count,
                        (GmClaim){search->best.score, search->bound}, search->proof.text);
}

GmStatus gm_azul_search_settle(GmAzulSearch *search, GmError *error)
{
    if (search->best.score != GM_NO_SCORE)
        return GM_OK;
    Order order;
    GmClaim claim;
    const bool made = allocate_order(&order, search->shape.count) &&
                      gm_plain_order(search->shape, order.arrows, &claim);
    if (made) {
        for (uint32_t cell = 0; cell < search->shape.count; cell++)
            order.cells[cell] = cell;
        order.score = claim.score;
        search->bound = claim.bound;
        adopt_order(search, &order);
    }
    free_order(&order);
    return made ? GM_OK : gm_fail_memory(error);
}

int64_t gm_azul_search_score(const GmAzulSearch *search)
{
    return search->best.score;
}

int64_t gm_azul_search_bound(const GmAzulSearch *search)
{
    return search->bound;
}

const uint32_t *gm_azul_search_order(const GmAzulSearch *search)
{
    return search->best.cells;
}
