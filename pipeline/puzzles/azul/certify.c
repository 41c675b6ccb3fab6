// A certificate is a row of gzip members: its heading, its pieces and its bound.
//
//            +--> piece --+
//     plan --+--> piece --+--> join, check, publish
//            +--> piece --+
//
// A piece is some jobs of the shapes' certifiers. Each is saved under state/certificates/, by the
// key of what it is made from, until all boards are done. Proofs can reach hundreds of megabytes,
// which is why they stay out of the journal.
#include "puzzles/azul/certify.h"

#include "os/clock.h"
#include "os/console.h"
#include "os/deflate.h"
#include "puzzles/azul/board.h"
#include "puzzles/azul/certificate_check.h"
#include "puzzles/azul/certificate_file.h"

#include <gridmill/certificate.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Boards are planned last, so that few are in memory at once.
enum { RANK_PIECE = RANK_CHORE + 1, RANK_PLAN };
enum { PLAN_BYTES_PER_CELL = 100 };

// Of expected work: much beside writing a file, and little to lose.
static const double PIECE_SECONDS = 0.04;
static const double PROGRESS_SECONDS = 30;

typedef struct {
    Stage *stage;
    Path folder; // of the saved pieces
    Key revision;
    size_t board_count;
    atomic_size_t boards_done;
    atomic_size_t pieces_made;
    atomic_bool is_unfinished;
    _Atomic double next_progress;
} Certifying;

typedef struct {
    Search *search;
    const GmAzulComponent *component;
} Member;

// Equal components, which share a search.
typedef struct {
    const Member *members;
    size_t member_count;
    GmAzulShape cells;
    GmBuffer record;
    Key record_key;
    int64_t bound;
    GmAzulCertifier *certifier;
} Shape;

typedef struct {
    size_t shape;
    uint32_t job;
} Place;

typedef struct Board Board;

typedef struct {
    Task task;
    Board *board;
    Place first;
    size_t job_count;
    Key key;
    GmBuffer packed;
    int64_t shortfall; // over all components
} Piece;

struct Board {
    Certifying *certifying;
    Input *input;
    Task task;
    Member *members;
    Shape *shapes;
    size_t shape_count;
    int64_t bound;
    Key source;
    GmBuffer pieces; // an array of Piece
    atomic_bool has_failed;
};

static Scheduler *scheduler_of(const Board *board)
{
    return &stage_batch(board->input->stage)->scheduler;
}

static Piece *pieces_of(const Board *board, size_t *count)
{
    *count = board->pieces.size / sizeof(Piece);
    return (Piece *)(void *)board->pieces.data;
}

static Place next_place(const Board *board, Place place)
{
    return place.job + 1 < gm_azul_certifier_jobs(board->shapes[place.shape].certifier)
               ? (Place){place.shape, place.job + 1}
               : (Place){place.shape + 1, 0};
}

// The answer stands without its certificate, and so do the other boards.
static void note_outcome(Board *board, GmStatus status, const GmError *error)
{
    if (status == GM_OK)
        return;
    board->certifying->is_unfinished = true;
    if (atomic_exchange(&board->has_failed, true) || status == GM_STOPPED)
        return;
    GmError told;
    gm_fail(&told, status, "%s: not certified: %s", board->input->file->path, error->message);
    batch_fail(stage_batch(board->input->stage), &told);
}

// ---- Pieces ----

static Path path_of_piece(const Piece *piece)
{
    return path_of("%s/%s", piece->board->certifying->folder.text, key_text(piece->key).text);
}

// A saved piece is the line "SEAL SHORTFALL", and then its bytes. It is written without a sync, so
// the seal must show any damage.
static void append_label(const Piece *piece, GmBuffer *text)
{
    const Key content =
        key_join(key_of_buffer(&piece->packed), key_of(&piece->shortfall, sizeof piece->shortfall));
    gm_buffer_printf(text, "%s %" PRId64 "\n", key_text(key_join(piece->key, content)).text,
                     piece->shortfall);
}

static GmStatus save_piece(const Piece *piece, GmError *error)
{
    GmBuffer file = {0};
    append_label(piece, &file);
    gm_buffer_append(&file, piece->packed.data, piece->packed.size);
    const GmStatus status = file_replace(path_of_piece(piece).text, &file, FILE_DISPOSABLE, error);
    gm_buffer_free(&file);
    return status;
}

static bool restore_piece(Piece *piece)
{
    GmBuffer file = {0};
    GmBuffer label = {0};
    GmError ignored;
    file_read(path_of_piece(piece).text, &file, &ignored);
    const size_t length = strcspn(gm_buffer_text(&file), "\n") + 1;
    if (length > KEY_DIGITS && length < file.size) {
        piece->shortfall = strtoll(file.data + KEY_DIGITS, NULL, 10);
        gm_buffer_append(&piece->packed, file.data + length, file.size - length);
        append_label(piece, &label);
    }
    const bool is_whole =
        label.size == length && memcmp(gm_buffer_text(&label), gm_buffer_text(&file), length) == 0;
    gm_buffer_free(&file);
    gm_buffer_free(&label);
    if (!is_whole) {
        piece->shortfall = 0;
        gm_buffer_free(&piece->packed);
    }
    return is_whole;
}

static GmStatus run_job(Piece *piece, Place place, GmBuffer *text, GmError *error)
{
    const Shape *shape = &piece->board->shapes[place.shape];
    const GmStop stop = certificate_stop(piece->board->input->stage);
    if (gm_stop_requested(&stop))
        return GM_STOPPED;
    if (place.job == 0)
        gm_azul_certificate_name(shape->members[0].component, false, text);
    int64_t shortfall = 0;
    const GmStatus status =
        gm_azul_certifier_run(shape->certifier, place.job, &stop, text, &shortfall, error);
    piece->shortfall += shortfall * (int64_t)shape->member_count;
    for (size_t i = 1; i < shape->member_count && next_place(piece->board, place).job == 0; i++)
        gm_azul_certificate_name(shape->members[i].component, true, text);
    return status;
}

static GmStatus compute_piece(Piece *piece, GmError *error)
{
    GmBuffer text = {0};
    GmStatus status = GM_OK;
    Place place = piece->first;
    for (size_t i = 0; i < piece->job_count && status == GM_OK; i++) {
        status = run_job(piece, place, &text, error);
        place = next_place(piece->board, place);
    }
    if (status == GM_OK) {
        deflate_append(&text, DEFLATE_GZIP, &piece->packed);
        status = gm_buffer_status(&piece->packed, error);
    }
    gm_buffer_free(&text);
    return status == GM_OK ? save_piece(piece, error) : status;
}

static void count_piece(Certifying *certifying)
{
    const size_t made = ++certifying->pieces_made;
    double due = certifying->next_progress;
    if (clock_wall() >= due && atomic_compare_exchange_strong(&certifying->next_progress, &due,
                                                              clock_wall() + PROGRESS_SECONDS))
        console_note("azul: certifying: %zu of %zu boards done; pieces of proof made: %zu",
                     (size_t)certifying->boards_done, certifying->board_count, made);
}

static void make_piece(void *context)
{
    Piece *piece = context;
    Board *board = piece->board;
    if (!board->has_failed && !restore_piece(piece)) {
        GmError error;
        const GmStatus status = compute_piece(piece, &error);
        note_outcome(board, status, &error);
        if (status == GM_OK)
            count_piece(board->certifying);
    }
    scheduler_release(scheduler_of(board), &board->task);
}

// ---- Joining ----

static GmStatus join_pieces(Board *board, GmError *error)
{
    const AzulWork *work = board->input->work;
    GmBuffer line = {0};
    GmBuffer certificate = {0};
    gm_azul_certificate_begin(&work->board, &line);
    deflate_append(&line, DEFLATE_GZIP, &certificate);
    int64_t bound = board->bound;
    size_t count;
    for (Piece *piece = pieces_of(board, &count); count > 0; count--, piece++) {
        gm_buffer_append(&certificate, piece->packed.data, piece->packed.size);
        gm_buffer_free(&piece->packed);
        bound += piece->shortfall;
    }
    gm_buffer_clear(&line);
    gm_azul_certificate_end(bound, &line);
    deflate_append(&line, DEFLATE_GZIP, &certificate);
    const GmStatus status = certificate_publish(board->input, &certificate, board->source, error);
    gm_buffer_free(&line);
    gm_buffer_free(&certificate);
    return status;
}

static void finish_board(Board *board)
{
    const AzulWork *work = board->input->work;
    if (!board->has_failed && work->certified_bound > board->bound)
        console_warning("%s: only a bound of %" PRId64 " could be certified, and not the "
                        "search's %" PRId64,
                        board->input->file->path, work->certified_bound, board->bound);
    board->certifying->boards_done++;
    size_t count;
    for (Piece *piece = pieces_of(board, &count); count > 0; count--, piece++)
        gm_buffer_free(&piece->packed);
    gm_buffer_free(&board->pieces);
    for (size_t i = 0; i < board->shape_count; i++) {
        gm_buffer_free(&board->shapes[i].record);
        gm_azul_certifier_free(board->shapes[i].certifier);
    }
    free(board->shapes);
    free(board->members);
}

static void join(void *context)
{
    Board *board = context;
    GmError error;
    if (!board->has_failed)
        note_outcome(board, join_pieces(board, &error), &error);
    finish_board(board);
}

// ---- Planning ----

static int compare_members(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    const int by_shape = key_compare(a->search->subject.key, b->search->subject.key);
    return by_shape != 0 ? by_shape : (a->component > b->component) - (a->component < b->component);
}

static void save_record(const void *search, bool is_kept, void *context)
{
    (void)is_kept;
    Shape *shape = context;
    gm_azul_search_save(search, &shape->record);
    shape->bound = gm_azul_search_bound(search);
}

static GmStatus gather_shapes(Board *board, GmError *error)
{
    const GmAzulSplit *split = &((const AzulWork *)board->input->work)->split;
    board->members = calloc(split->count + 1, sizeof *board->members);
    board->shapes = calloc(split->count + 1, sizeof *board->shapes);
    if (!board->members || !board->shapes)
        return gm_fail_memory(error);
    for (size_t i = 0; i < split->count; i++)
        board->members[i] = (Member){board->input->searches[i], &split->components[i]};
    qsort(board->members, split->count, sizeof *board->members, compare_members);

    GmStatus status = GM_OK;
    board->source = key_join(board->certifying->revision, board->input->content);
    for (size_t i = 0; i < split->count && status == GM_OK;) {
        Search *search = board->members[i].search;
        Shape *shape = &board->shapes[board->shape_count++];
        shape->cells = board->members[i].component->shape;
        for (shape->members = &board->members[i];
             i < split->count && board->members[i].search == search; i++)
            shape->member_count++;
        status = search_look(search, save_record, shape, error);
        if (status == GM_OK)
            status = gm_buffer_status(&shape->record, error);
        board->bound += shape->bound * (int64_t)shape->member_count;
        shape->record_key = key_of_buffer(&shape->record);
        board->source = key_join(board->source, shape->record_key);
    }
    return status;
}

// Takes jobs from `place` on until they are enough for a piece, and moves it past them.
static Piece cut_piece(Board *board, Place *place)
{
    const uint64_t start[] = {place->shape, place->job};
    Piece piece = {
        .task = {make_piece, .label = "certify", .lane = board->task.lane, .rank = RANK_PIECE},
        .board = board,
        .first = *place,
        .key = key_join(key_join(board->certifying->revision, board->input->content),
                        key_of(start, sizeof start)),
    };
    GmJobSize *size = &piece.task.size;
    for (; place->shape < board->shape_count && size->seconds < PIECE_SECONDS; piece.job_count++) {
        const Shape *shape = &board->shapes[place->shape];
        const GmJobSize job = gm_azul_certifier_job_size(shape->certifier, place->job);
        size->seconds += job.seconds;
        size->bytes = job.bytes > size->bytes ? job.bytes : size->bytes;
        piece.key = key_join(piece.key, shape->record_key);
        *place = next_place(board, *place);
    }
    return piece;
}

static GmStatus cut_pieces(Board *board, GmError *error)
{
    const GmStop stop = certificate_stop(board->input->stage);
    for (size_t i = 0; i < board->shape_count; i++) {
        Shape *shape = &board->shapes[i];
        const GmStatus status =
            gm_stop_requested(&stop)
                ? GM_STOPPED
                : gm_azul_certifier_new(shape->cells, shape->record.data, &shape->certifier, error);
        if (status != GM_OK)
            return status;
        gm_buffer_free(&shape->record);
    }
    for (Place place = {0}; place.shape < board->shape_count;) {
        const Piece piece = cut_piece(board, &place);
        gm_buffer_append(&board->pieces, &piece, sizeof piece);
    }
    return gm_buffer_status(&board->pieces, error);
}

static void start_pieces(Board *board)
{
    Scheduler *scheduler = scheduler_of(board);
    board->task = (Task){
        join, board, "join", board->task.lane, RANK_CHORE, .size = board->input->answer_size};
    scheduler_prepare(scheduler, &board->task);
    size_t count;
    for (Piece *piece = pieces_of(board, &count); count > 0; count--, piece++) {
        piece->task.context = piece;
        scheduler_hold(&board->task);
        scheduler_submit(scheduler, &piece->task);
    }
    scheduler_release(scheduler, &board->task);
}

static void plan(void *context)
{
    Board *board = context;
    const AzulWork *work = board->input->work;
    GmError error;
    GmStatus status = gather_shapes(board, &error);
    const bool is_done =
        status == GM_OK && ((work->is_certified && work->certified_bound <= board->bound) ||
                            certificate_is_made_from(board->input, board->source));
    if (status == GM_OK && !is_done)
        status = cut_pieces(board, &error);
    note_outcome(board, status, &error);
    if (status == GM_OK && !is_done)
        start_pieces(board);
    else
        finish_board(board);
}

// ---- The stage ----

static bool is_ready(const Input *input)
{
    for (size_t i = 0; input->is_loaded && i < input->search_count; i++)
        if (!search_is_usable(input->searches[i]))
            return false;
    return input->is_loaded;
}

static void remove_pieces(const char *folder)
{
    Listing listing;
    GmError ignored;
    folder_list(folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++)
        file_remove(path_of("%s/%s", folder, listing_name(&listing, i)).text);
    listing_free(&listing);
    remove(folder);
}

static void certify_boards(Certifying *certifying, Board *boards)
{
    Stage *stage = certifying->stage;
    for (Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        if (!is_ready(input))
            continue;
        const size_t cells = ((const AzulWork *)input->work)->board.cell_count;
        Board *board = &boards[certifying->board_count++];
        board->certifying = certifying;
        board->input = input;
        board->task =
            (Task){plan,      board,
                   "plan",    stage->workload.context.lane,
                   RANK_PLAN, .size = {input->answer_size.seconds, cells * PLAN_BYTES_PER_CELL}};
        scheduler_submit(scheduler_of(board), &board->task);
    }
    folder_sweep(certifying->folder.text);
    folder_sweep(stage_path(stage, CERTIFICATE_FOLDER).text);
    batch_run(stage_batch(stage));
    if (certifying->is_unfinished)
        return;
    remove_pieces(certifying->folder.text);
    console_note("azul: %zu board%s certified, with %zu new piece%s of proof",
                 certifying->board_count, certifying->board_count == 1 ? "" : "s",
                 (size_t)certifying->pieces_made, certifying->pieces_made == 1 ? "" : "s");
}

void azul_certify(Stage *stage)
{
    GmError error;
    GmBuffer revision = {0};
    gm_azul_certifier_revision(&revision);
    Certifying certifying = {
        .stage = stage,
        .folder = path_of("%s/state/certificates", stage->site->options->outputs),
        .revision = key_of_buffer(&revision),
        .next_progress = clock_wall() + PROGRESS_SECONDS,
    };
    Board *boards = calloc(stage->files.count + 1, sizeof *boards);
    const GmStatus status =
        boards && !revision.failed ? certificate_check_is_possible(&error) : gm_fail_memory(&error);
    if (status == GM_OK)
        certify_boards(&certifying, boards);
    else
        batch_fail(stage_batch(stage), &error);
    free(boards);
    gm_buffer_free(&revision);
}
