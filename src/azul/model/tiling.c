#include "azul/model/tiling.h"

#include <assert.h>

GmTiling gm_tiling_lay(const GmGraph *graph, uint32_t side, GmRandom *random)
{
    uint32_t last_column = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        if (graph->cells[cell].column > last_column)
            last_column = graph->cells[cell].column;
    GmTiling tiling = {.graph = graph, .side = side, .columns = last_column / side + 2};
    tiling.count = tiling.columns * (graph->cells[graph->cell_count - 1].row / side + 2);
    tiling.shift.row = gm_random_below(random, side);
    tiling.shift.column = gm_random_below(random, side);
    return tiling;
}

static uint32_t tile_of(const GmTiling *tiling, uint32_t cell)
{
    const GmCell place = tiling->graph->cells[cell];
    return (place.row + tiling->shift.row) / tiling->side * tiling->columns +
           (place.column + tiling->shift.column) / tiling->side;
}

void gm_tiling_deal(const GmTiling *tiling, uint32_t hands, uint32_t hand, GmRandom *random,
                    GmList *tiles, GmMeter *meter)
{
    const uint32_t cell_count = tiling->graph->cell_count;
    GmList sizes = {0};
    GmList deck = {0};
    gm_list_extend(&sizes, tiling->count, meter);
    for (uint32_t cell = 0; cell < cell_count && gm_meter_tick(meter, 1); cell++)
        if (sizes.items[tile_of(tiling, cell)]++ == 0)
            gm_list_push(&deck, tile_of(tiling, cell), meter);
    gm_list_shuffle(&deck, random);
    uint64_t dealt = 0;
    for (uint32_t i = 0; i < deck.count; i++) {
        assert(dealt < cell_count);
        const uint32_t size = sizes.items[deck.items[i]];
        if ((dealt + size / 2) * hands / cell_count == hand)
            gm_list_push(tiles, deck.items[i], meter);
        dealt += size;
    }
    gm_list_free(&sizes);
    gm_list_free(&deck);
}

// The first cell that is not above this row, once shifted.
static uint32_t first_cell_from(const GmTiling *tiling, uint32_t row)
{
    uint32_t low = 0;
    for (uint32_t high = tiling->graph->cell_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (tiling->graph->cells[middle].row + tiling->shift.row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void gm_tiling_list(const GmTiling *tiling, uint32_t tile, GmList *cells, GmMeter *meter)
{
    const uint32_t top = tile / tiling->columns * tiling->side;
    const uint32_t end = first_cell_from(tiling, top + tiling->side);
    for (uint32_t cell = first_cell_from(tiling, top); cell < end && gm_meter_tick(meter, 1);
         cell++)
        if (tile_of(tiling, cell) == tile)
            gm_list_push(cells, cell, meter);
}

bool gm_tiling_is_inner(const GmTiling *tiling, GmCell place, uint32_t margin)
{
    const uint32_t row = (place.row + tiling->shift.row) % tiling->side;
    const uint32_t column = (place.column + tiling->shift.column) % tiling->side;
    return row >= margin && column >= margin && row + margin < tiling->side &&
           column + margin < tiling->side;
}
