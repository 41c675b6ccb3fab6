// Azul orders as text.
#include <gridmill/azul.h>

#include "base/cell_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// `waiting` marks the cells of the board that the order has yet to place.
static bool read_placement(GmText *text, const GmAzulBoard *board, uint8_t *waiting,
                           GmAzulOrder *order)
{
    GmCell cell;
    if (!gm_cell_parse(text, board->rows, board->columns, &cell))
        return false;

    const size_t index = (size_t)cell.row * board->columns + cell.column;
    if (!waiting[index])
        return gm_text_fail(
            text, gm_text_place(text, text->start), "%scell %" PRIu32 " %" PRIu32 " is %s",
            order->count == board->cell_count ? "too many cells: " : "", cell.row + 1,
            cell.column + 1,
            board->occupied[index] ? "a duplicate: it is already placed" : "empty on the board");
    waiting[index] = 0;
    order->cells[order->count++] = cell;
    return true;
}

static void read_placements(GmText *text, const GmAzulBoard *board, uint8_t *waiting,
                            GmAzulOrder *order)
{
    gm_text_allow(text, (uint64_t)board->cell_count * GM_CELL_LINE_BYTES);
    bool more = gm_cell_first_line(text, NULL);
    while (more)
        more = read_placement(text, board, waiting, order) && gm_cell_next_line(text);
    if (order->count == board->cell_count)
        return;

    size_t missing = 0;
    while (!waiting[missing])
        missing++;
    gm_text_fail(text, gm_text_place_after(text),
                 "too few cells: the order places %zu of %zu, and the first one missing is %zu %zu",
                 order->count, board->cell_count, missing / board->columns + 1,
                 missing % board->columns + 1);
}

GmStatus gm_azul_order_read(FILE *stream, const char *name, const GmAzulBoard *board,
                            GmAzulOrder *order, GmError *error)
{
    const size_t area = (size_t)board->rows * board->columns;
    uint8_t *waiting = malloc(area);
    *order = (GmAzulOrder){.cells = malloc((board->cell_count + 1) * sizeof *order->cells)};

    GmText text;
    gm_text_open(&text, stream, name, error);
    if (waiting && order->cells)
        read_placements(&text, board, memcpy(waiting, board->occupied, area), order);
    else
        gm_text_fail_memory(&text);
    free(waiting);

    const GmStatus status = gm_text_close(&text);
    if (status != GM_OK)
        gm_azul_order_free(order);
    return status;
}

static bool scan_placement(GmText *text, GmBuffer *cells)
{
    GmCell cell;
    if (!gm_cell_parse(text, GM_AZUL_MAX_SIDE, GM_AZUL_MAX_SIDE, &cell))
        return false;
    if (cells->size == GM_AZUL_MAX_AREA * sizeof cell)
        return gm_text_fail(text, gm_text_place(text, text->start),
                            "too many cells: no board has more than %d", GM_AZUL_MAX_AREA);
    gm_text_allow(text, GM_CELL_LINE_BYTES);
    gm_buffer_append(cells, &cell, sizeof cell);
    if (cells->failed)
        gm_text_fail_memory(text);
    return !cells->failed;
}

GmStatus gm_azul_order_scan(FILE *stream, const char *name, GmAzulOrder *order, GmError *error)
{
    GmBuffer cells = {0};
    GmText text;
    gm_text_open(&text, stream, name, error);
    bool more = gm_cell_first_line(&text, NULL);
    while (more)
        more = scan_placement(&text, &cells) && gm_cell_next_line(&text);
    const GmStatus status = gm_text_close(&text);
    if (status != GM_OK)
        gm_buffer_free(&cells);
    *order = (GmAzulOrder){cells.size / sizeof(GmCell), (void *)cells.data};
    return status;
}

void gm_azul_order_format(const GmAzulOrder *order, GmBuffer *text)
{
    gm_cells_format(order->cells, order->count, text);
}

void gm_azul_order_free(GmAzulOrder *order)
{
    free(order->cells);
    *order = (GmAzulOrder){0};
}
