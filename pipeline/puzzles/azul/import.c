#include "puzzles/azul/import.h"

#include "os/console.h"
#include "puzzles/azul/board.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t score;
    int64_t gain;    // over the best that was known
    size_t improved; // components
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

// A new search turns the order into a record. One that is no better than its plain order is not
// worth storing.
static GmStatus propose_part(const Input *input, const Parts *parts, size_t index, RecordKind kind,
                             Harvest *harvest, GmError *error)
{
    const AzulWork *work = input->work;
    GmAzulSearch *scratch = gm_azul_search_new(work->split.components[index].shape, 0);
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
            status = search_propose(input->searches[index], kind, record.data, score, error);
        gm_buffer_free(&record);

        const int64_t gain = score - (parts->known[index] > plain ? parts->known[index] : plain);
        harvest->gain += gain;
        harvest->improved += gain > 0;
    }
    gm_azul_search_free(scratch);
    return status;
}

static GmStatus propose_parts(const Input *input, const GmAzulOrder *order, RecordKind kind,
                              Harvest *harvest, GmError *error)
{
    const AzulWork *work = input->work;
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
        parts.known[i] = search_best_score(input->searches[i]);
    for (size_t i = 0; status == GM_OK && i < count; i++) {
        harvest->score += parts.scores[i];
        // A tie with another file's order is proposed too, so that it matters not which came first.
        if (parts.scores[i] > parts.known[i] ||
            (parts.scores[i] == parts.known[i] && !search_view(input->searches[i]).finished))
            status = propose_part(input, &parts, i, kind, harvest, error);
    }
    free(parts.indices);
    free(parts.scores);
    free(parts.known);
    return status;
}

static void tell_of(const Input *input, const char *path, const Harvest *harvest)
{
    if (harvest->gain > 0)
        console_note("%s: scores %" PRId64 " on board %s, and gains %" PRId64
                     " in %zu of its %zu components",
                     path, harvest->score, input->file->name, harvest->gain, harvest->improved,
                     input->search_count);
    else
        console_note("%s: scores %" PRId64 " on board %s, and gains nothing", path, harvest->score,
                     input->file->name);
}

GmStatus azul_adopt(Input *input, FILE *answer, const char *name, RecordKind kind, GmError *error)
{
    GmAzulOrder order;
    GmStatus status =
        gm_azul_order_read(answer, name, &((const AzulWork *)input->work)->board, &order, error);
    if (status != GM_OK)
        return status;
    Harvest harvest;
    status = propose_parts(input, &order, kind, &harvest, error);
    input->found_score = harvest.gain > 0 ? harvest.score : 0;
    if (status == GM_OK && kind == RECORD_GIVEN && harvest.gain > 0)
        tell_of(input, name, &harvest);
    gm_azul_order_free(&order);
    return status;
}

// ---- Finding an order's board ----

// A board, under a hash of its set of cells.
typedef struct {
    uint64_t cells;
    Input *input;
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
    return (a->input > b->input) - (a->input < b->input);
}

typedef struct {
    size_t count;
    Listed boards[];
} Index;

static Index *index_boards(const Stage *stage)
{
    Index *index = calloc(1, sizeof *index + stage->files.count * sizeof(Listed));
    if (!index)
        return NULL;
    for (Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        if (!input->is_loaded)
            continue;
        const GmAzulSplit *split = &((const AzulWork *)input->work)->split;
        Listed *listed = &index->boards[index->count++];
        listed->input = input;
        for (size_t i = 0; i < split->count; i++)
            for (size_t cell = 0; cell < split->components[i].shape.count; cell++)
                listed->cells += hash_of(azul_on_board(&split->components[i], cell));
    }
    qsort(index->boards, index->count, sizeof(Listed), compare_listed);
    return index;
}

void azul_free_index(void *index)
{
    free(index);
}

// The first board with just the order's cells, or NULL. Any others have the same searches.
static Input *board_for(const Index *index, const GmAzulOrder *order)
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
    return first < index->count && index->boards[first].cells == cells ? index->boards[first].input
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
    const InputFile *namesake = input_files_named(&stage->files, name.text);
    const Input *input = namesake ? &stage->inputs[namesake - stage->files.files] : NULL;
    FILE *stream;
    if (input && input->is_loaded && input_open(file, &stream, &cause) == GM_OK) {
        GmAzulOrder order;
        if (gm_azul_order_read(stream, file->path, &((const AzulWork *)input->work)->board, &order,
                               &cause) == GM_OK)
            gm_azul_order_free(&order);
        fclose(stream);
    }
    return gm_fail(error, GM_BAD_INPUT, "its %zu cells fit no board%s%s", cell_count,
                   *cause.message ? "; as an order of the board of its name, " : "", cause.message);
}

GmStatus azul_start_from(Stage *stage, const InputFile *file, GmError *error)
{
    if (!stage->own && !(stage->own = index_boards(stage)))
        return gm_fail_memory(error);
    FILE *stream;
    GmStatus status = input_open(file, &stream, error);
    if (status != GM_OK)
        return status;
    GmAzulOrder order;
    status = gm_azul_order_scan(stream, file->path, &order, error);
    fclose(stream);
    if (status != GM_OK)
        return status;

    const Input *input = board_for(stage->own, &order);
    Harvest harvest = {0};
    status = input ? propose_parts(input, &order, RECORD_GIVEN, &harvest, error)
                   : explain_misfit(stage, file, order.count, error);
    if (input && status == GM_OK &&
        (harvest.gain > 0 || stage->site->options->start_from_count > 0))
        tell_of(input, file->path, &harvest);
    gm_azul_order_free(&order);
    return status;
}
