// An Azul order as a picture. Components score independently, so how their cells interleave means
// nothing, and each runs through the whole palette by itself.
#include "puzzles/azul/azul.h"

#include "report/picture.h"

#include <stdlib.h>

static size_t index_of(const GmAzulBoard *board, GmCell origin, GmCell cell)
{
    return (size_t)(origin.row + cell.row) * board->columns + origin.column + cell.column;
}

// A start is a cell placed with no neighbour, which is the only way to gain a single point.
static GmStatus mark_starts(const GmAzulBoard *board, const GmAzulOrder *order, uint32_t *gains,
                            uint8_t *tiles, GmError *error)
{
    int64_t score;
    const GmStatus status = gm_azul_score(board, order, &score, gains, error);
    for (size_t i = 0; i < (size_t)board->rows * board->columns; i++)
        tiles[i] = gains[i] == 1 ? TILE_MARKED : TILE_EMPTY;
    return status;
}

static GmStatus add_shades(const GmAzulBoard *board, const GmAzulOrder *order,
                           const GmAzulSplit *split, uint32_t *component_of, uint8_t *tiles,
                           GmError *error)
{
    uint32_t *placed = calloc(split->count + 1, sizeof *placed); // so far, in each component
    if (!placed)
        return gm_fail_memory(error);

    for (uint32_t number = 0; number < split->count; number++) {
        const GmAzulComponent *component = &split->components[number];
        for (size_t i = 0; i < component->shape.count; i++)
            component_of[index_of(board, component->origin, component->shape.cells[i])] = number;
    }
    for (size_t step = 0; step < order->count; step++) {
        const size_t index = index_of(board, (GmCell){0}, order->cells[step]);
        const uint32_t number = component_of[index];
        const size_t count = split->components[number].shape.count;
        tiles[index] |= (uint8_t)(TILE_FIRST_SHADE + palette_shade(placed[number]++, count));
    }
    free(placed);
    return GM_OK;
}

GmStatus picture_azul(const GmAzulBoard *board, const GmAzulOrder *order, GmBuffer *png,
                      GmError *error)
{
    const size_t area = (size_t)board->rows * board->columns;
    const Mosaic mosaic = {board->rows, board->columns, malloc(area)};
    uint32_t *scratch = calloc(area, sizeof *scratch);
    GmAzulSplit split = {0};

    GmStatus status = mosaic.tiles && scratch ? GM_OK : gm_fail_memory(error);
    if (status == GM_OK)
        status = mark_starts(board, order, scratch, mosaic.tiles, error);
    if (status == GM_OK)
        status = gm_azul_split(board, &split, error);
    if (status == GM_OK)
        status = add_shades(board, order, &split, scratch, mosaic.tiles, error);
    if (status == GM_OK)
        status = mosaic_png(&mosaic, png, error);

    gm_azul_split_free(&split);
    free(scratch);
    free(mosaic.tiles);
    return status;
}
