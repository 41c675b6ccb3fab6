// A checkers board with the king's path, coloured from its first jump to its last.
#include "puzzles/checkers/checkers.h"

#include "report/picture.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LARGEST_DETAILED = 100, // past this side, the pattern of squares would only shimmer
    LARGEST_VECTOR = 600,   // past this side, shapes cost more than pixels and show no more
    PLAYABLE_COLOUR = 0x263247,
    CHECKER_COLOUR = 0xe0526b,
    RING_FRACTION = 70, // the ring round the path's start is at least this part of the side
};

static void draw_squares(GmBuffer *svg, uint32_t side)
{
    gm_buffer_printf(svg,
                     "<path stroke=\"#%06x\" stroke-linecap=\"butt\" stroke-dasharray=\"1\" d=\"",
                     PLAYABLE_COLOUR);
    for (uint32_t row = 0; row < side; row++)
        gm_buffer_printf(svg, "M%" PRIu32 " %" PRIu32 ".5H%" PRIu32, (row + 1) % 2, row, side);
    gm_buffer_puts(svg, "\"/>\n");
}

// A dashed line with round ends draws a whole row of equal pieces at once.
static void draw_pieces(GmBuffer *svg, const GmCheckersBoard *board, char symbol, unsigned colour)
{
    gm_buffer_printf(svg,
                     "<path stroke=\"#%06x\" stroke-width=\".74\" "
                     "stroke-dasharray=\"0 2\" d=\"",
                     colour);
    for (uint32_t row = 0; row < board->side; row++) {
        const char *squares = board->squares + (size_t)row * board->side;
        for (uint32_t column = 0; column < board->side; column++) {
            if (squares[column] != symbol)
                continue;
            const uint32_t first = column;
            while (column + 2 < board->side && squares[column + 2] == symbol)
                column += 2;
            gm_buffer_printf(svg, "M%" PRIu32 " %" PRIu32 "h%" PRIu32 ".1", first, row,
                             column - first);
        }
    }
    gm_buffer_puts(svg, "\"/>\n");
}

static void draw_path(GmBuffer *svg, const GmCheckersPath *path, const char *width)
{
    const size_t jumps = path->count > 0 ? path->count - 1 : 0;
    for (size_t first = 0, end = 0; first < jumps; first = end) {
        const unsigned shade = palette_shade(first, jumps);
        while (end < jumps && palette_shade(end, jumps) == shade)
            end++;
        gm_buffer_printf(svg, "<path stroke=\"#%06x\" stroke-width=\"%s\" d=\"",
                         palette_colour(shade), width);
        markup_line(svg, path->squares + first, end - first + 1);
        gm_buffer_puts(svg, "\"/>\n");
    }
}

static void draw_shapes(GmBuffer *svg, const GmCheckersBoard *board, const GmCheckersPath *path)
{
    const bool detailed = board->side <= LARGEST_DETAILED;
    if (detailed)
        draw_squares(svg, board->side);
    gm_buffer_puts(svg, "<g transform=\"translate(.5 .5)\" fill=\"none\">\n");
    if (detailed || path->count == 0) // else the path covers them
        draw_pieces(svg, board, 'o', CHECKER_COLOUR);
    draw_path(svg, path, detailed ? ".2" : "1.5");
    draw_pieces(svg, board, 'K', PALETTE_MARK);
    gm_buffer_puts(svg, "</g>\n");
}

static GmStatus draw_pixels(GmBuffer *svg, const GmCheckersBoard *board, const GmCheckersPath *path,
                            GmError *error)
{
    const size_t side = board->side;
    const Mosaic mosaic = {board->side, board->side, malloc(side * side)};
    if (!mosaic.tiles)
        return gm_fail_memory(error);
    for (size_t i = 0; i < side * side; i++)
        mosaic.tiles[i] = board->squares[i] == 'K'   ? TILE_FIRST_SHADE | TILE_MARKED
                          : board->squares[i] == 'o' ? TILE_FIRST_SHADE
                                                     : TILE_EMPTY;
    for (size_t step = 1; step < path->count; step++) {
        const size_t from = path->squares[step - 1].row * side + path->squares[step - 1].column;
        const size_t to = path->squares[step].row * side + path->squares[step].column;
        mosaic.tiles[to] = mosaic.tiles[(from + to) / 2] =
            (uint8_t)(TILE_FIRST_SHADE + palette_shade(step - 1, path->count - 1));
    }

    GmBuffer png = {0};
    const GmStatus status = mosaic_png(&mosaic, &png, error);
    gm_buffer_printf(svg, "<image width=\"%zu\" height=\"%zu\" href=\"", side, side);
    markup_data_uri(svg, "image/png", &png);
    gm_buffer_puts(svg, "\"/>\n");
    gm_buffer_free(&png);
    free(mosaic.tiles);
    return status;
}

static void draw_ends(GmBuffer *svg, uint32_t side, const GmCheckersPath *path)
{
    const double radius = side > RING_FRACTION / 2 ? (double)side / RING_FRACTION : 0.46;
    const GmCell start = path->squares[0];
    const GmCell end = path->squares[path->count - 1];
    gm_buffer_printf(svg,
                     "<circle cx=\"%" PRIu32 ".5\" cy=\"%" PRIu32 ".5\" r=\"%.2f\" fill=\"none\" "
                     "stroke=\"#%06x\" stroke-width=\"%.2f\"/>\n",
                     start.column, start.row, radius, PALETTE_MARK, radius / 7);
    gm_buffer_printf(svg,
                     "<circle cx=\"%" PRIu32 ".5\" cy=\"%" PRIu32 ".5\" r=\"%.2f\" fill=\"#%06x\" "
                     "stroke=\"#%06x\" stroke-width=\"%.2f\"/>\n",
                     end.column, end.row, radius / 2, palette_colour(PALETTE_SHADES - 1),
                     PALETTE_BACKGROUND, radius / 7);
}

GmStatus picture_checkers(const GmCheckersBoard *board, const GmCheckersPath *path, GmBuffer *svg,
                          GmError *error)
{
    for (size_t i = 0; i < path->count; i++)
        if (path->squares[i].row >= board->side || path->squares[i].column >= board->side)
            return gm_fail(error, GM_BAD_INPUT, "square %zu of the path is off the board", i + 1);

    markup_open_svg(svg, board->side, board->side,
                    path->count > 0 ? "Checkers board with the winning king's path"
                                    : "Checkers board on which no king can win");
    GmStatus status = GM_OK;
    if (board->side <= LARGEST_VECTOR)
        draw_shapes(svg, board, path);
    else
        status = draw_pixels(svg, board, path, error);
    if (path->count > 0)
        draw_ends(svg, board->side, path);
    gm_buffer_puts(svg, "</svg>\n");
    return status == GM_OK ? gm_buffer_status(svg, error) : status;
}
