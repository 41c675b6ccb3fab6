// The proof of one shape's bound, which is that shape's part of any certificate.
//
//                      +--> piece --+
//     search --> plan -+--> piece --+--> made --> verdict
//        ^             +--> piece --+      |         |
//        +---------------------------------+---------+  a bound that fails is retracted
//
// A piece is some jobs of the certifier. The store has it under the key of the search's record and
// of its first job, with the next piece's first job as its number, or 0. So a killed run, another
// shard and another board all find it again.
#include "puzzles/azul/azul.h"

#include "os/archive.h"
#include "os/console.h"

#include <gridmill/certificate.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    PLAN_BYTES_PER_CELL = 100,
    // A smaller piece is stored as text, and packs better together with its neighbours.
    PACKED_PIECE_BYTES = 4 << 10,
    GZIP_MAGIC = 0x1f,
    // A lone piece that needs less memory than this is not worth a task of its own.
    SMALL_PIECE_BYTES = 8 << 20,
};

// Of expected work: much beside a task's overhead, and little to lose or to wait for.
static const double PIECE_SECONDS = 0.02;
// Of the time that its search is expected to take.
static const double PROVING_SHARE = 0.2;

typedef struct Waiter {
    Task *task;
    struct Waiter *next;
} Waiter;

typedef struct Proof Proof;

typedef struct {
    Task task;
    Proof *proof;
    uint32_t first_job;
    uint32_t end_job;
    GmStatus status;
    GmError *error; // after a failure
} Piece;

struct Proof {
    Search *search;

    // Under the mutex.
    bool has_ended; // its search has
    bool is_busy;
    bool is_lost; // nothing more will come of it in this run
    bool is_wanted[2];
    bool has[2];
    Waiter *waiters;

    // Its task's own while it is busy. The first two are constant while it has its pieces.
    Key key;
    int64_t bound;
    Task task;
    bool runs_alone; // after memory ran out beside others
    GmAzulCertifier *certifier;
    GmBuffer pieces; // an array of Piece
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static Scheduler *scheduler_of(const Search *search)
{
    return &search->workload->engine->scheduler;
}

static GmAzulShape shape_of(const Search *search)
{
    return *(const GmAzulShape *)search->subject.data;
}

// Proofs follow the openings, and go before all later rounds.
static Task task_for(const Proof *proof, void (*run)(void *), void *context, GmJobSize size)
{
    const Workload *workload = proof->search->workload;
    size.bytes = proof->runs_alone ? TASK_RUNS_ALONE : size.bytes;
    return (Task){
        run,         context, "certify", workload->lane, RANK_CHORE + 1 + workload->kind->steps(0),
        .size = size};
}

// ---- In the store ----

static Key key_of_claim(Search *search, GmBuffer *record, int64_t *bound)
{
    GmBuffer revision = {0};
    gm_azul_certifier_revision(&revision);
    *bound = search_claim(search, record);
    const Key key = key_join(key_join(key_of_text(small_text(&revision)), search->subject.key),
                             key_of_buffer(record));
    gm_buffer_free(&revision);
    return key;
}

static Key key_of_piece(Key claim, uint32_t first_job)
{
    return key_join(claim, key_of(&first_job, sizeof first_job));
}

static Key key_of_verdict(const Search *search, int64_t bound)
{
    return key_join(search->subject.key, key_of(&bound, sizeof bound));
}

// Text gathers in `plain` until a packed piece has to follow it.
static void pack_text(GmBuffer *plain, GmBuffer *certificate)
{
    if (plain->size > 0 || plain->failed)
        deflate_append(plain, DEFLATE_GZIP, certificate);
    gm_buffer_clear(plain);
}

// Returns whether they are all there. The buffers may be NULL.
static bool append_pieces(Proofs *store, Key claim, GmBuffer *plain, GmBuffer *certificate)
{
    GmBuffer piece = {0};
    uint32_t job = 0;
    bool is_whole;
    do {
        gm_buffer_clear(&piece);
        is_whole = proofs_get(store, key_of_piece(claim, job), &job, &piece);
        const bool is_packed = *gm_buffer_text(&piece) == GZIP_MAGIC;
        if (certificate && is_packed)
            pack_text(plain, certificate);
        if (certificate)
            gm_buffer_append(is_packed ? certificate : plain, gm_buffer_text(&piece), piece.size);
    } while (is_whole && job > 0);
    if (certificate)
        certificate->failed |= piece.failed;
    gm_buffer_free(&piece);
    return is_whole;
}

bool proof_is_stored(Search *search)
{
    GmBuffer record = {0};
    int64_t bound;
    const Key claim = key_of_claim(search, &record, &bound);
    gm_buffer_free(&record);
    return append_pieces(search->workload->proofs, claim, NULL, NULL);
}

static bool take_claim(const Search *search, Key *claim, int64_t *bound)
{
    pthread_mutex_lock(&mutex);
    const Proof *proof = search->proof;
    const bool has_pieces = proof && proof->has[WANT_PIECES];
    *claim = has_pieces ? proof->key : (Key){0};
    *bound = has_pieces ? proof->bound : 0;
    pthread_mutex_unlock(&mutex);
    return has_pieces;
}

static GmStatus assemble(const GmAzulBoard *board, const Member *members, size_t count,
                         GmBuffer *certificate, int64_t *bound, GmError *error)
{
    GmBuffer plain = {0};
    gm_azul_certificate_begin(board, &plain);
    bool is_whole = true;
    int64_t part = 0;
    *bound = 0;
    for (const Member *member = members; member < members + count && is_whole; member++) {
        const bool is_copy = member > members && member->search == member[-1].search;
        gm_azul_certificate_name(member->component, is_copy, &plain);
        Key claim;
        is_whole = is_copy ||
                   (take_claim(member->search, &claim, &part) &&
                    append_pieces(member->search->workload->proofs, claim, &plain, certificate));
        *bound += part;
    }
    gm_azul_certificate_end(*bound, &plain);
    pack_text(&plain, certificate);
    gm_buffer_free(&plain);
    return certificate->failed ? gm_fail_memory(error) : is_whole ? GM_OK : GM_STOPPED;
}

GmStatus proof_certify(const GmAzulBoard *board, const Member *members, size_t count,
                       const char *name, const GmStop *stop, GmBuffer *certificate, int64_t *bound,
                       GmError *error)
{
    int64_t claimed = 0;
    GmStatus status = assemble(board, members, count, certificate, &claimed, error);
    if (status == GM_OK)
        status = checker_judge(board, certificate, name, stop, bound, error);
    if (status == GM_OK && *bound != claimed)
        return gm_fail(error, GM_BAD_INPUT, "%s proves %" PRId64 ", not %" PRId64, name, *bound,
                       claimed);
    return status;
}

void proof_accept(Search *search)
{
    const SearchView view = search_view(search);
    Key claim;
    int64_t bound;
    if (view.accepted || !take_claim(search, &claim, &bound) || view.standing.score != bound)
        return;
    GmError ignored; // a verdict that is lost is only asked for again
    proofs_put(search->workload->proofs, key_of_verdict(search, bound), 0, NULL, &ignored);
    search_accept(search);
}

// ---- From step to step ----

static void plan(void *context);
static void seek_verdict(void *context);

// Needs the mutex. Returns whether it is busy.
static bool advance(Proof *proof)
{
    if (proof->is_busy || !proof->has_ended)
        return true;
    const bool needs_verdict = proof->is_wanted[WANT_VERDICT] && !proof->has[WANT_VERDICT];
    const bool needs_pieces =
        (needs_verdict || proof->is_wanted[WANT_PIECES]) && !proof->has[WANT_PIECES];
    Search *search = proof->search;
    proof->is_busy = !proof->is_lost && (needs_pieces || needs_verdict);
    if (proof->is_busy) {
        const GmJobSize size = {search->subject.seconds * PROVING_SHARE,
                                shape_of(search).count * PLAN_BYTES_PER_CELL};
        proof->task = task_for(proof, needs_pieces ? plan : seek_verdict, proof, size);
        search->workload->proving++;
        scheduler_submit(scheduler_of(search), &proof->task);
    }
    for (Waiter *waiter; !proof->is_busy && (waiter = proof->waiters); free(waiter)) {
        proof->waiters = waiter->next;
        scheduler_release(scheduler_of(search), waiter->task);
    }
    return proof->is_busy;
}

void proof_complain(Workload *workload, GmStatus status, const GmError *error)
{
    static atomic_bool has_complained;
    if (status != GM_STOPPED && status != GM_NO_MEMORY && !atomic_exchange(&has_complained, true))
        console_warning("%s: a bound stays unchecked, and so may others: %s", workload->name,
                        error->message);
}

// Ends a busy time, which was to bring `want`. GM_BAD_INPUT says that the bound does not hold.
static void conclude(Proof *proof, Want want, GmStatus status, const GmError *error)
{
    Search *search = proof->search;
    Workload *workload = search->workload;
    const bool tries_again = status == GM_NO_MEMORY && !proof->runs_alone;
    const bool is_false = status == GM_BAD_INPUT;
    proof->runs_alone |= tries_again;
    if (status == GM_OK)
        workload->has_proved = true;
    if (!tries_again)
        search_note(search, status);
    if (status == GM_IO_FAILURE)
        proof_complain(workload, status, error);

    pthread_mutex_lock(&mutex);
    proof->has[want] = status == GM_OK;
    proof->is_lost = status != GM_OK && !tries_again && !is_false;
    if (is_false)
        *proof = (Proof){search, .waiters = proof->waiters};
    proof->is_busy = false;
    advance(proof);
    workload->proving--;
    pthread_mutex_unlock(&mutex);

    if (is_false && !search_retract(search, error->message)) {
        proof_complain(workload, status, error);
        pthread_mutex_lock(&mutex);
        proof->has_ended = proof->is_lost = true;
        advance(proof);
        pthread_mutex_unlock(&mutex);
    }
}

// Needs the mutex.
static Proof *proof_of(Search *search)
{
    if (!search->proof) {
        search->proof = allocate(1, sizeof(Proof));
        ((Proof *)search->proof)->search = search;
    }
    return search->proof;
}

bool proof_request(Search *search, Want want, Task *waiter)
{
    pthread_mutex_lock(&mutex);
    Proof *proof = proof_of(search);
    proof->is_wanted[want] = true;
    const bool is_pending = !proof->has[want] && advance(proof);
    if (is_pending && waiter && (!proof->waiters || proof->waiters->task != waiter)) {
        Waiter *added = allocate(1, sizeof *added);
        *added = (Waiter){waiter, proof->waiters};
        proof->waiters = added;
        scheduler_hold(waiter);
    }
    pthread_mutex_unlock(&mutex);
    return is_pending;
}

static bool serves_only_the_certified(Search *search)
{
    pthread_mutex_lock(&search->workload->mutex);
    const Use *use = search->uses;
    while (use && use->goal->is_certified)
        use = use->next;
    pthread_mutex_unlock(&search->workload->mutex);
    return !use;
}

// A proof that a review is likely to ask for is begun at once.
void proof_start(Search *search)
{
    const SearchView view = search_view(search);
    const bool is_closed = azul_is_closed(view);
    const bool is_accepted =
        is_closed && proofs_get(search->workload->proofs,
                                key_of_verdict(search, view.standing.bound), NULL, NULL);
    if (is_accepted)
        search_accept(search);
    const bool is_likely = (search->workload->proves_all || (is_closed && !is_accepted)) &&
                           !serves_only_the_certified(search);
    pthread_mutex_lock(&mutex);
    Proof *proof = proof_of(search);
    proof->has_ended = true;
    proof->is_lost = !view.has_result;
    proof->is_wanted[WANT_PIECES] |= is_likely;
    advance(proof);
    pthread_mutex_unlock(&mutex);
}

// ---- Making the pieces ----

static GmStatus compute(const Piece *piece, GmError *error)
{
    const Proof *proof = piece->proof;
    Workload *workload = proof->search->workload;
    const GmStop stop = workload_stop_for_proofs(workload);
    GmBuffer text = {0};
    GmStatus status = GM_OK;
    for (uint32_t job = piece->first_job; job < piece->end_job && status == GM_OK; job++) {
        int64_t shortfall = 0;
        status = gm_stop_requested(&stop) ? GM_STOPPED
                                          : gm_azul_certifier_run(proof->certifier, job, &stop,
                                                                  &text, &shortfall, error);
        if (status == GM_OK && shortfall > 0)
            status = gm_fail(error, GM_BAD_INPUT,
                             "its proof does not support its bound of %" PRId64, proof->bound);
    }
    GmBuffer packed = {0};
    const GmBuffer *content = text.size < PACKED_PIECE_BYTES ? &text : &packed;
    if (status == GM_OK && content == &packed)
        deflate_append(&text, DEFLATE_GZIP, &packed);
    if (status == GM_OK)
        status = gm_buffer_status(content, error);
    const uint32_t next =
        piece->end_job < gm_azul_certifier_jobs(proof->certifier) ? piece->end_job : 0;
    if (status == GM_OK)
        status = proofs_put(workload->proofs, key_of_piece(proof->key, piece->first_job), next,
                            content, error);
    gm_buffer_free(&packed);
    gm_buffer_free(&text);
    return status;
}

static void make_piece(Piece *piece)
{
    const Proof *proof = piece->proof;
    GmError error = {""};
    if (!proofs_get(proof->search->workload->proofs, key_of_piece(proof->key, piece->first_job),
                    NULL, NULL))
        piece->status = compute(piece, &error);
    if (piece->status != GM_OK) {
        piece->error = allocate(1, sizeof error);
        *piece->error = error;
    }
}

static void run_piece(void *context)
{
    Piece *piece = context;
    make_piece(piece);
    scheduler_release(scheduler_of(piece->proof->search), &piece->proof->task);
}

static Piece *pieces_of(const Proof *proof, size_t *count)
{
    *count = proof->pieces.size / sizeof(Piece);
    return (Piece *)(void *)proof->pieces.data;
}

static void finish_pieces(void *context)
{
    Proof *proof = context;
    GmError error = {""};
    GmStatus status = gm_buffer_status(&proof->pieces, &error);
    size_t count;
    for (Piece *piece = pieces_of(proof, &count); count > 0; count--, piece++) {
        if (piece->status != GM_OK && status != GM_BAD_INPUT) {
            status = piece->status;
            error = *piece->error;
        }
        free(piece->error);
    }
    gm_buffer_free(&proof->pieces);
    gm_azul_certifier_free(proof->certifier);
    conclude(proof, WANT_PIECES, status, &error);
}

static void cut_pieces(Proof *proof)
{
    const uint32_t jobs = gm_azul_certifier_jobs(proof->certifier);
    for (uint32_t job = 0; job < jobs;) {
        Piece piece = {.proof = proof, .first_job = job};
        GmJobSize size = {0};
        for (; job < jobs && size.seconds < PIECE_SECONDS; job++) {
            const GmJobSize one = gm_azul_certifier_job_size(proof->certifier, job);
            size.seconds += one.seconds;
            size.bytes = one.bytes > size.bytes ? one.bytes : size.bytes;
        }
        piece.end_job = job;
        piece.task = task_for(proof, run_piece, NULL, size);
        gm_buffer_append(&proof->pieces, &piece, sizeof piece);
    }
}

static void start_pieces(Proof *proof)
{
    Scheduler *scheduler = scheduler_of(proof->search);
    size_t count;
    Piece *pieces = pieces_of(proof, &count);
    if (count == 1 && pieces->task.size.bytes < SMALL_PIECE_BYTES) {
        make_piece(pieces);
        finish_pieces(proof);
        return;
    }
    proof->task = (Task){finish_pieces, proof, "certify", .lane = proof->search->workload->lane};
    scheduler_prepare(scheduler, &proof->task);
    for (Piece *piece = pieces; count > 0; count--, piece++) {
        piece->task.context = piece;
        scheduler_hold(&proof->task);
        scheduler_submit(scheduler, &piece->task);
    }
    scheduler_release(scheduler, &proof->task);
}

static void plan(void *context)
{
    Proof *proof = context;
    Workload *workload = proof->search->workload;
    const GmStop stop = workload_stop_for_proofs(workload);
    GmBuffer record = {0};
    GmError error;
    proof->key = key_of_claim(proof->search, &record, &proof->bound);
    GmStatus status = gm_buffer_status(&record, &error);
    const bool is_stored =
        status == GM_OK && append_pieces(workload->proofs, proof->key, NULL, NULL);
    if (status == GM_OK && !is_stored)
        status = gm_stop_requested(&stop)
                     ? GM_STOPPED
                     : gm_azul_certifier_new(shape_of(proof->search), record.data,
                                             &proof->certifier, &error);
    gm_buffer_free(&record);
    if (status != GM_OK || is_stored) {
        conclude(proof, WANT_PIECES, status, &error);
        return;
    }
    cut_pieces(proof);
    start_pieces(proof);
}

// ---- A verdict on one shape ----

static void seek_verdict(void *context)
{
    Proof *proof = context;
    Search *search = proof->search;
    const GmAzulComponent component = {.shape = shape_of(search)};
    const GmStop stop = workload_stop_for_proofs(search->workload);
    GmAzulBoard board = {0};
    GmBuffer certificate = {0};
    GmError error;
    int64_t bound;
    GmStatus status =
        gm_stop_requested(&stop) ? GM_STOPPED : azul_board_with(component.shape, &board, &error);
    if (status == GM_OK)
        status = proof_certify(&board, &(Member){search, &component}, 1, "its certificate", &stop,
                               &certificate, &bound, &error);
    if (status == GM_OK)
        proof_accept(search);
    gm_buffer_free(&certificate);
    gm_azul_board_free(&board);
    conclude(proof, WANT_VERDICT, status, &error);
}
