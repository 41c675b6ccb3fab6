// A grid of shaded tiles as a PNG of a handy size, however large or thin the grid is.
#ifndef REPORT_MOSAIC_H
#define REPORT_MOSAIC_H

#include <gridmill/buffer.h>

#include <stdint.h>

enum {
    TILE_EMPTY = 0,
    TILE_FIRST_SHADE = 1, // followed by the palette's other shades
    TILE_MARKED = 0x80,   // added to a shade, it puts a dot on the tile
};

typedef struct {
    uint32_t rows;
    uint32_t columns;
    uint8_t *tiles; // row-major
} Mosaic;

GmStatus mosaic_png(const Mosaic *mosaic, GmBuffer *png, GmError *error);

#endif
