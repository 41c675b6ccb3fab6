
#include "report/picture.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// All in pixels.
enum {
    USUAL_SIDE = 960,
    LONGEST_SIDE = 2048,
    SHORTEST_SIDE = 12, // a thinner picture is stretched
    // Time goes with the pixels, and a run may draw 10,000 tiny boards. So tiles grow past this
    // size only as far as a picture needs to reach SMALL_SIDE.
    LARGE_TILE = 24,
    SMALL_SIDE = 144,
    DOTTED_TILE = 3,   // the smallest with room for a dot; a smaller one is all dot
    OUTLINED_TILE = 8, // the smallest with room for a gap round it
};

// A pixel is an index into the PNG's palette: a tile's value, or this.
enum { PIXEL_MARK = TILE_FIRST_SHADE + PALETTE_SHADES, PIXEL_VALUES };

enum { ZLIB_MEMORY_LEVEL = 6 }; // of 9; less would make blocks too short to pack well

// How one direction of the mosaic maps to pixels.
typedef struct {
    uint32_t group;  // tiles shown as one, where there are too many
    uint32_t groups; // in all
    uint32_t size;   // of a group, in pixels
} Axis;

typedef struct {
    const Mosaic *mosaic;
    Axis across;
    Axis down;
    uint8_t tiles[LONGEST_SIDE]; // one for each group of the row being drawn
    uint8_t pixels[LONGEST_SIDE];
} Canvas;

static uint32_t divide_up(uint32_t dividend, uint32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static Axis plan_axis(uint32_t tiles, uint32_t longest)
{
    uint32_t size = USUAL_SIDE / longest;
    if (size < DOTTED_TILE)
        size = longest * DOTTED_TILE <= LONGEST_SIDE ? DOTTED_TILE : 1;
    if (size > LARGE_TILE)
        size = longest * LARGE_TILE < SMALL_SIDE ? SMALL_SIDE / longest : LARGE_TILE;

    // A thin mosaic keeps its rows apart, at the cost of its proportions.
    uint32_t group = divide_up(longest, LONGEST_SIDE);
    if (tiles / group < SHORTEST_SIDE)
        group = divide_up(tiles, SHORTEST_SIDE);
    const uint32_t groups = divide_up(tiles, group);
    return (Axis){group, groups,
                  groups * size < SHORTEST_SIDE ? divide_up(SHORTEST_SIDE, groups) : size};
}

// A group looks like its first tile that is not empty, so thin lines survive.
static void sample_row(Canvas *canvas, uint32_t group_row)
{
    const Mosaic *mosaic = canvas->mosaic;
    memset(canvas->tiles, TILE_EMPTY, canvas->across.groups);
    const size_t top = (size_t)group_row * canvas->down.group;
    for (size_t row = top; row < top + canvas->down.group && row < mosaic->rows; row++) {
        const uint8_t *tiles = mosaic->tiles + row * mosaic->columns;
        for (uint32_t column = 0; column < mosaic->columns; column++) {
            uint8_t *sample = &canvas->tiles[column / canvas->across.group];
            if (*sample == TILE_EMPTY)
                *sample = tiles[column];
        }
    }
}

// Whether a marked tile's dot covers this pixel of it.
static bool in_dot(const Canvas *canvas, uint32_t x, uint32_t y, uint32_t gap)
{
    const int width = (int)(canvas->across.size - gap);
    const int height = (int)(canvas->down.size - gap);
    const int right = 2 * (int)x + 1 - width; // from the centre, in half pixels
    const int down = 2 * (int)y + 1 - height;
    const int radius = width < height ? width / 2 : height / 2;
    return width < DOTTED_TILE || height < DOTTED_TILE ||
           right * right + down * down <= radius * radius;
}

// Draws line `y` of the row of tiles.
static void draw_line(Canvas *canvas, uint32_t y)
{
    const uint32_t size = canvas->across.size;
    const uint32_t gap = size >= OUTLINED_TILE && canvas->down.size >= OUTLINED_TILE;
    const uint32_t filled = y + gap < canvas->down.size ? size - gap : 0;
    memset(canvas->pixels, TILE_EMPTY, (size_t)canvas->across.groups * size);
    for (uint32_t i = 0; i < canvas->across.groups; i++) {
        const uint8_t tile = canvas->tiles[i];
        uint8_t *pixels = canvas->pixels + (size_t)i * size;
        memset(pixels, tile & (TILE_MARKED - 1), filled);
        for (uint32_t x = 0; tile & TILE_MARKED && x < filled; x++)
            pixels[x] = in_dot(canvas, x, y, gap) ? PIXEL_MARK : pixels[x];
    }
}

static void write_header(png_structp writer, png_infop info, const Canvas *canvas)
{
    png_color colours[PIXEL_VALUES];
    for (unsigned i = 0; i < PIXEL_VALUES; i++) {
        const unsigned colour = i == TILE_EMPTY   ? PALETTE_BACKGROUND
                                : i == PIXEL_MARK ? PALETTE_MARK
                                                  : palette_colour(i - TILE_FIRST_SHADE);
        colours[i] =
            (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
    }
    png_set_IHDR(writer, info, canvas->across.groups * canvas->across.size,
                 canvas->down.groups * canvas->down.size, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(writer, info, colours, PIXEL_VALUES);
    // Tiles are runs of equal pixels and repeats of the line above, so a search for more is wasted.
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(writer, Z_RLE);
    // That strategy uses no hash table, but zlib still clears and slides one.
    png_set_compression_mem_level(writer, ZLIB_MEMORY_LEVEL);
    png_write_info(writer, info);
}

static void append_bytes(png_structp writer, png_bytep bytes, size_t size)
{
    gm_buffer_append(png_get_io_ptr(writer), bytes, size);
}

static void flush_nothing(png_structp writer)
{
    (void)writer;
}

// The default handler would print. With a valid header, only memory can fail.
static void give_up(png_structp writer, png_const_charp message)
{
    (void)message;
    png_longjmp(writer, 1);
}

static void write_picture(png_structp writer, png_infop info, Canvas *canvas)
{
    write_header(writer, info, canvas);
    for (uint32_t row = 0; row < canvas->down.groups; row++) {
        sample_row(canvas, row);
        for (uint32_t y = 0; y < canvas->down.size; y++) {
            draw_line(canvas, y);
            png_write_row(writer, canvas->pixels);
        }
    }
    png_write_end(writer, NULL);
}

static bool try_to_write(png_structp writer, png_infop info, Canvas *canvas)
{
    if (setjmp(png_jmpbuf(writer)))
        return false;
    write_picture(writer, info, canvas);
    return true;
}

GmStatus mosaic_png(const Mosaic *mosaic, GmBuffer *png, GmError *error)
{
    const uint32_t longest = mosaic->rows > mosaic->columns ? mosaic->rows : mosaic->columns;
    Canvas canvas = {
        .mosaic = mosaic,
        .across = plan_axis(mosaic->columns, longest),
        .down = plan_axis(mosaic->rows, longest),
    };
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, png, append_bytes, flush_nothing);
    const bool written = info && try_to_write(writer, info, &canvas);
    png_destroy_write_struct(&writer, &info);
    return written ? gm_buffer_status(png, error) : gm_fail_memory(error);
}
