// Orders from files: split into components, each of which is proposed to its search.
#include "puzzles/azul/azul.h"

#include "os/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t score;
    int64_t gain;    // over the best that was known
    size_t improved; // components
    int64_t *scores; // of each component; the caller frees them
} Harvest;

// An order, sorted by component. The shapes' cells lie together in the split, and the slots here
// lie as those do.
typedef struct {
    uint32_t *indices; // into each component's cells, in the order of placing
    int64_t *scores;
    int64_t *known; // each component's best score before this order; -1 for none
} Parts;

static size_t first_slot(const AzulWork *work, size_t component)
{
    return (size_t)(work->split.components[component].shape.cells - work->split.cells);
}

static bool sort_by_component(const AzulWork *work, const GmAzulOrder *order, uint32_t *indices)
{
    const GmAzulBoard *board = &work->board;
    struct Place {
        uint32_t component;
        uint32_t index;
    } *places = calloc((size_t)board->rows * board->columns + 1, sizeof *places);
    uint32_t *placed = calloc(work->split.count + 1, sizeof *placed);
    const bool allocated = places && placed;
    for (uint32_t i = 0; allocated && i < work->split.count; i++) {
        const GmAzulComponent *component = &work->split.components[i];
        for (uint32_t cell = 0; cell < component->shape.count; cell++)
            places[azul_square_of(board, azul_on_board(component, cell))] = (struct Place){i, cell};
    }
    for (size_t turn = 0; allocated && turn < order->count; turn++) {
        const struct Place place = places[azul_square_of(board, order->cells[turn])];
        indices[first_slot(work, place.component) + placed[place.component]++] = place.index;
    }
    free(places);
    free(placed);
    return allocated;
}

// Of a shape that no input has, only the journal can know.
static int64_t best_known(const Answer *answer, size_t index)
{
    if (answer->searches[index])
        return search_best_score(answer->searches[index]);
    const GmAzulShape shape = ((const AzulWork *)answer->work)->split.components[index].shape;
    const RecordSpan span =
        record_set_find(&answer->stage->journal.earlier.set, azul_key_of(shape));
    int64_t best = -1;
    for (size_t i = 0; i < span.count; i++)
        best = span.first[i].standing.score > best ? span.first[i].standing.score : best;
    return best;
}

static GmStatus store(const Answer *answer, size_t index, const Record *record, GmError *error)
{
    if (answer->searches[index])
        return search_propose(answer->searches[index], record->kind, record->payload,
                              record->standing.score, error);
    return journal_append(&answer->stage->journal, record) ? GM_OK : gm_fail_memory(error);
}

// A new search turns the order into a record. One that is no better than its plain order is not
// worth storing.
static GmStatus propose_part(const Answer *answer, const Parts *parts, size_t index,
                             RecordKind kind, Harvest *harvest, GmError *error)
{
    const AzulWork *work = answer->work;
    const GmAzulShape shape = work->split.components[index].shape;
    GmAzulSearch *scratch = gm_azul_search_new(shape, 0);
    GmStatus status = scratch ? gm_azul_search_settle(scratch, error) : gm_fail_memory(error);
    const int64_t score = parts->scores[index];
    const int64_t plain = status == GM_OK ? gm_azul_search_score(scratch) : score;
    if (score > plain) {
        GmBuffer record = {0};
        status =
            gm_azul_search_offer_order(scratch, parts->indices + first_slot(work, index), error);
        gm_azul_search_save(scratch, &record);
        if (status == GM_OK)
            status = gm_buffer_status(&record, error);
        if (status == GM_OK)
            status = store(answer, index,
                           &(Record){azul_key_of(shape), .kind = kind, .standing.score = score,
                                     .payload = record.data},
                           error);
        gm_buffer_free(&record);

        const int64_t gain = score - (parts->known[index] > plain ? parts->known[index] : plain);
        harvest->gain += gain;
        harvest->improved += gain > 0;
    }
    gm_azul_search_free(scratch);
    return status;
}

static GmStatus propose_parts(const Answer *answer, const GmAzulOrder *order, RecordKind kind,
                              Harvest *harvest, GmError *error)
{
    const AzulWork *work = answer->work;
    const size_t count = work->split.count;
    *harvest = (Harvest){0};
    Parts parts = {
        .indices = calloc(work->board.cell_count + 1, sizeof *parts.indices),
        .known = calloc(count + 1, sizeof *parts.known),
    };
    GmStatus status = azul_score_components(work, order, &parts.scores, error);
    if (status == GM_OK &&
        !(parts.indices && parts.known && sort_by_component(work, order, parts.indices)))
        status = gm_fail_memory(error);
    for (size_t i = 0; status == GM_OK && i < count; i++)
        parts.known[i] = best_known(answer, i);
    for (size_t i = 0; status == GM_OK && i < count; i++) {
        harvest->score += parts.scores[i];
        // A tie with another file's order is proposed too, so that it matters not which came first.
        if (parts.scores[i] > parts.known[i] ||
            (parts.scores[i] == parts.known[i] && answer->searches[i] &&
             !search_view(answer->searches[i]).finished))
            status = propose_part(answer, &parts, i, kind, harvest, error);
    }
    free(parts.indices);
    harvest->scores = parts.scores;
    free(parts.known);
    return status;
}

static void tell_of(const Answer *answer, const char *path, const Harvest *harvest)
{
    if (harvest->gain > 0)
        console_note("%s: scores %" PRId64 " on board %s, and gains %" PRId64
                     " in %zu of its %zu components",
                     path, harvest->score, answer->input->name, harvest->gain, harvest->improved,
                     answer->search_count);
    else
        console_note("%s: scores %" PRId64 " on board %s, and gains nothing", path, harvest->score,
                     answer->input->name);
}

// ---- The order that is in the answer's place ----

bool azul_is_stranger(const void *work, FILE *stream)
{
    // An edit changes a few cells, or a tenth of them at most.
    enum { FEW_CELLS = 10, EDITED_SHARE = 10 };
    const GmAzulBoard *board = &((const AzulWork *)work)->board;
    GmAzulOrder order;
    GmError ignored;
    if (gm_azul_order_scan(stream, "", &order, &ignored) != GM_OK)
        return false;
    size_t shared = 0;
    for (const GmCell *cell = order.cells; cell < order.cells + order.count; cell++)
        shared += cell->row < board->rows && cell->column < board->columns &&
                  board->occupied[azul_square_of(board, *cell)];
    const size_t both = order.count + board->cell_count;
    gm_azul_order_free(&order);
    return both > 2 * shared + FEW_CELLS + board->cell_count / EDITED_SHARE;
}

// Keeps every component of an order that was made before the board was edited: those that the edit
// has left alone for their searches, and the others in case it is undone. A file that had something
// to give is not to be lost either.
static GmStatus salvage(Answer *answer, FILE *stream, const char *name, RecordKind kind,
                        GmError *error)
{
    Stage *stage = answer->stage;
    AzulWork work = {0};
    Answer old = {stage, .work = &work};
    GmAzulOrder order = {0};
    Harvest harvest = {0};
    GmError cause;
    rewind(stream);
    GmStatus status = gm_azul_order_scan(stream, name, &order, &cause);
    if (status == GM_OK)
        status = azul_board_with((GmAzulShape){.cells = order.cells, .count = order.count},
                                 &work.board, &cause);
    if (status == GM_OK)
        status = gm_azul_split(&work.board, &work.split, &cause);
    if (status == GM_OK && !(old.searches = calloc(work.split.count + 1, sizeof(Search *))))
        status = gm_fail_memory(&cause);
    for (size_t i = 0; status == GM_OK && i < work.split.count; i++)
        old.searches[i] =
            workload_find(&stage->workload, azul_key_of(work.split.components[i].shape));
    if (status == GM_OK)
        status = propose_parts(&old, &order, kind, &harvest, &cause);
    if (status == GM_OK && kind == RECORD_KEPT && harvest.gain > 0)
        status = output_spare(stage->manifest, answer_name(answer).text, &cause);
    free(harvest.scores);
    free(old.searches);
    azul_work_free(&work);
    gm_azul_order_free(&order);
    return status == GM_OK || status == GM_BAD_INPUT ? GM_OK
                                                     : gm_fail(error, status, "%s", cause.message);
}

GmStatus azul_adopt(Answer *answer, FILE *stream, const char *name, RecordKind kind, GmError *error)
{
    AzulWork *work = answer->work;
    GmAzulOrder order;
    GmStatus status = gm_azul_order_read(stream, name, &work->board, &order, error);
    if (status == GM_BAD_INPUT) {
        const GmStatus salvaged = salvage(answer, stream, name, kind, error);
        return salvaged == GM_OK ? status : salvaged;
    }
    if (status != GM_OK)
        return status;
    Harvest harvest;
    status = propose_parts(answer, &order, kind, &harvest, error);
    free(work->scores);
    work->scores = harvest.scores;
    work->found_score = harvest.gain > 0 ? harvest.score : 0;
    if (status == GM_OK && kind == RECORD_GIVEN && harvest.gain > 0)
        tell_of(answer, name, &harvest);
    gm_azul_order_free(&order);
    return status;
}

// ---- Finding an order's board ----

// A board, under a hash of its set of cells.
typedef struct {
    uint64_t cells;
    Answer *answer;
} Listed;

// Summed over the cells, so that their order does not count.
static uint64_t hash_of(GmCell cell)
{
    return key_of(&cell, sizeof cell).low;
}

static int compare_listed(const void *left, const void *right)
{
    const Listed *a = left;
    const Listed *b = right;
    if (a->cells != b->cells)
        return a->cells < b->cells ? -1 : 1;
    return (a->answer > b->answer) - (a->answer < b->answer);
}

typedef struct {
    size_t count;
    Listed boards[];
} Index;

static Index *index_boards(const Stage *stage)
{
    Index *index = allocate(1, sizeof *index + stage->answer_count * sizeof(Listed));
    for (Answer *answer = stage->answers; answer < stage->answers + stage->answer_count; answer++) {
        if (!answer->is_loaded)
            continue;
        const GmAzulSplit *split = &((const AzulWork *)answer->work)->split;
        Listed *listed = &index->boards[index->count++];
        listed->answer = answer;
        for (size_t i = 0; i < split->count; i++)
            for (size_t cell = 0; cell < split->components[i].shape.count; cell++)
                listed->cells += hash_of(azul_on_board(&split->components[i], cell));
    }
    qsort(index->boards, index->count, sizeof(Listed), compare_listed);
    return index;
}

// The first board with just the order's cells, or NULL. Any others have the same searches.
static Answer *board_for(const Index *index, const GmAzulOrder *order)
{
    uint64_t cells = 0;
    for (size_t i = 0; i < order->count; i++)
        cells += hash_of(order->cells[i]);
    size_t first = 0;
    for (size_t beyond = index->count; first < beyond;) {
        const size_t middle = first + (beyond - first) / 2;
        if (index->boards[middle].cells < cells)
            first = middle + 1;
        else
            beyond = middle;
    }
    return first < index->count && index->boards[first].cells == cells ? index->boards[first].answer
                                                                       : NULL;
}

// An order that was meant for the board of its name is best explained by that board's complaint.
static GmStatus explain_misfit(const Stage *stage, const InputFile *file, size_t cell_count,
                               GmError *error)
{
    Path name = path_of("%s", path_name(file->path));
    char *suffix = strrchr(name.text, '.');
    *(suffix ? suffix : strchr(name.text, '\0')) = '\0';
    GmError cause = {""};
    const InputFile *namesake = input_files_named(&stage->inputs, name.text);
    const Answer *answer = namesake ? &stage->answers[namesake - stage->inputs.files] : NULL;
    FILE *stream;
    if (answer && answer->is_loaded && input_open(file, &stream, &cause) == GM_OK) {
        GmAzulOrder order;
        if (gm_azul_order_read(stream, file->path, &((const AzulWork *)answer->work)->board, &order,
                               &cause) == GM_OK)
            gm_azul_order_free(&order);
        fclose(stream);
    }
    return gm_fail(error, GM_BAD_INPUT, "its %zu cells fit no board%s%s", cell_count,
                   *cause.message ? "; as an order of the board of its name, " : "", cause.message);
}

GmStatus azul_start_from(Stage *stage, const InputFile *file, GmError *error)
{
    stage->own = stage->own ? stage->own : index_boards(stage);
    FILE *stream;
    GmStatus status = input_open(file, &stream, error);
    if (status != GM_OK)
        return status;
    GmAzulOrder order;
    status = gm_azul_order_scan(stream, file->path, &order, error);
    fclose(stream);
    if (status != GM_OK)
        return status;

    const Answer *answer = board_for(stage->own, &order);
    Harvest harvest = {0};
    status = answer ? propose_parts(answer, &order, RECORD_GIVEN, &harvest, error)
                    : explain_misfit(stage, file, order.count, error);
    if (answer && status == GM_OK && (harvest.gain > 0 || stage->options->start_from_count > 0))
        tell_of(answer, file->path, &harvest);
    free(harvest.scores);
    gm_azul_order_free(&order);
    return status;
}
