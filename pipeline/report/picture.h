// What all pictures share: their colours, and the means to write them as SVG or PNG.
#ifndef REPORT_PICTURE_H
#define REPORT_PICTURE_H

#include <gridmill/buffer.h>
#include <gridmill/cell.h>
#include <stdint.h>

// Colours are 0xRRGGBB.
enum {
    PALETTE_BACKGROUND = 0x111827,
    PALETTE_MARK = 0xffffff,
    PALETTE_SHADES = 32, // steps of time; the eye tells no more apart, and fewer pack better
};

// The shade of the item at `index` in a sequence of `count`.
static inline unsigned palette_shade(size_t index, size_t count)
{
    return count > 1 ? (unsigned)(index * (PALETTE_SHADES - 1) / (count - 1)) : 0;
}

// From blue for the first shade to amber for the last.
unsigned palette_colour(unsigned shade);

// ---- markup.c ----

// Pieces of HTML and SVG.

// Appends users' text so that it stays text, in an element or in a quoted attribute.
void markup_text(GmBuffer *out, const char *text);
// Appends a relative path as a URL.
void markup_path(GmBuffer *out, const char *path);
void markup_data_uri(GmBuffer *out, const char *media_type, const GmBuffer *content);

// Opens an <svg> on the palette's background, in which a square is one unit wide. The caller adds
// the drawing and the closing tag.
void markup_open_svg(GmBuffer *svg, uint32_t rows, uint32_t columns, const char *title);
// Appends path data for a line through these points, in units of a square. Points that only
// continue a straight stretch are left out.
void markup_line(GmBuffer *svg, const GmCell *points, size_t count);

// ---- mosaic.c ----

// A grid of shaded tiles as a PNG of a handy size, however large or thin the grid is.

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
