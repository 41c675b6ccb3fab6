// Azul boards as text.
#include <gridmill/azul.h>

#include "base/grid_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const GmGridFormat board_format = {
    .noun = "an Azul board",
    .header = "'rows columns baseline target' or 'rows columns'",
    .header_sizes = 1 << 2 | 1 << 4,
    .symbols = "X.",
    .legend = "'X' and '.'",
    .max_side = GM_AZUL_MAX_SIDE,
    .max_area = GM_AZUL_MAX_AREA,
};

GmStatus gm_azul_board_read(FILE *stream, const char *name, GmAzulBoard *board, GmError *error)
{
    *board = (GmAzulBoard){0};
    GmGridReader reader;
    gm_grid_open(&reader, &board_format, stream, name, error);
    if (gm_grid_header(&reader) && gm_grid_size(&reader, 0, 1))
        while (gm_grid_next_row(&reader))
            continue;
    char *symbols;
    const GmStatus status = gm_grid_close(&reader, &symbols);
    if (status != GM_OK)
        return status;

    uint8_t *occupied = (uint8_t *)symbols;
    const size_t area = (size_t)reader.rows * reader.columns;
    size_t cell_count = 0;
    for (size_t i = 0; i < area; i++) {
        occupied[i] = occupied[i] == 'X';
        cell_count += occupied[i];
    }
    const bool has_scores = reader.header.count == 4;
    *board = (GmAzulBoard){
        .rows = reader.rows,
        .columns = reader.columns,
        .baseline = has_scores ? reader.header.numbers[2] : 0,
        .target = has_scores ? reader.header.numbers[3] : 0,
        .cell_count = cell_count,
        .occupied = occupied,
    };
    return GM_OK;
}

bool gm_azul_board_begins(FILE *stream)
{
    return gm_grid_stream_begins(&board_format, stream);
}

GmStatus gm_azul_board_parse(const char *text, GmAzulBoard *board, GmError *error)
{
    *board = (GmAzulBoard){0};
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (!stream)
        return gm_fail_memory(error);
    const GmStatus status = gm_azul_board_read(stream, "board", board, error);
    fclose(stream);
    return status;
}

void gm_azul_board_format(const GmAzulBoard *board, GmBuffer *text)
{
    gm_buffer_printf(text, "%" PRIu32 " %" PRIu32 " %" PRId64 " %" PRId64 "\n", board->rows,
                     board->columns, board->baseline, board->target);
    const size_t columns = board->columns;
    const size_t size = board->rows * (columns + 1);
    char *out = gm_buffer_reserve(text, size);
    if (!out)
        return;
    for (size_t row = 0; row < board->rows; row++) {
        const uint8_t *occupied = board->occupied + row * columns;
        for (size_t column = 0; column < columns; column++)
            *out++ = occupied[column] ? 'X' : '.';
        *out++ = '\n';
    }
    gm_buffer_commit(text, size);
}

void gm_azul_board_free(GmAzulBoard *board)
{
    free(board->occupied);
    *board = (GmAzulBoard){0};
}
