#include "azul/model/plain.h"

#include <stdlib.h>

uint32_t gm_plain_line_count(GmAzulShape shape)
{
    uint32_t count = 0;
    uint32_t above = 0;
    for (uint32_t cell = 0; cell < shape.count; cell++) {
        count += !gm_cells_have_left(shape.cells, cell);
        count += !gm_cells_have_above(shape.cells, cell, &above);
    }
    return count;
}

bool gm_plain_order(GmAzulShape shape, GmSides *arrows, GmClaim *claim)
{
    // A connected shape is no wider than it has cells; pages that go unused cost nothing.
    uint32_t *height = calloc(shape.count + 1, sizeof *height);
    if (!height)
        return false;
    int64_t ceiling = 0;
    int64_t start_count = 0;
    int64_t line_count[GM_AXES] = {0};
    uint32_t width = 0;
    uint32_t above = 0;
    for (uint32_t cell = 0; cell < shape.count; cell++) {
        const bool left = gm_cells_have_left(shape.cells, cell);
        const bool up = gm_cells_have_above(shape.cells, cell, &above);
        uint32_t *tall = &height[shape.cells[cell].column];
        width = left ? width + 1 : 1;
        *tall = up ? *tall + 1 : 1;
        ceiling += width + *tall;
        start_count += !left || !up;
        line_count[GM_AXIS_ROW] += !left;
        line_count[GM_AXIS_COLUMN] += !up;
        if (arrows)
            arrows[cell] = (GmSides)(left << GM_SIDE_LEFT | up << GM_SIDE_UP);
    }
    free(height);
    // The lines along one axis are an independent set.
    const bool more_rows = line_count[GM_AXIS_ROW] > line_count[GM_AXIS_COLUMN];
    *claim = (GmClaim){
        .score = ceiling - start_count,
        .bound = ceiling - line_count[more_rows ? GM_AXIS_ROW : GM_AXIS_COLUMN],
    };
    return true;
}
