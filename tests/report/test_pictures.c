#include "support/expect.h"

#include "puzzles/azul/azul.h"
#include "puzzles/checkers/checkers.h"
#include "puzzles/sokoban/sokoban.h"
#include "report/picture.h"

#include <png.h>
#include <stdlib.h>

typedef struct {
    uint32_t width;
    uint32_t height;
    uint8_t *rgb;
} Image;

static Image draw_azul(const GmAzulBoard *board, const GmAzulOrder *order)
{
    GmBuffer png = {0};
    GmError error;
    ck_assert_int_eq(picture_azul(board, order, &png, &error), GM_OK);
    png_image decoder = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&decoder, png.data, png.size));
    decoder.format = PNG_FORMAT_RGB;
    const Image image = {decoder.width, decoder.height, calloc(decoder.height, 3 * decoder.width)};
    ck_assert(png_image_finish_read(&decoder, NULL, image.rgb, 0, NULL));
    gm_buffer_free(&png);
    return image;
}

// The colour this far along the picture's middle line, from 0 to 1.
static unsigned colour_at(Image image, double fraction)
{
    const uint8_t *rgb =
        image.rgb + 3 * (image.height / 2 * image.width + (size_t)(fraction * image.width));
    return (unsigned)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

START_TEST(azul_cells_show_their_time_and_starts_have_a_dot)
{
    GmAzulBoard board = azul_board_of("1 6\nXXX.XX\n");
    GmCell cells[] = {{0, 2}, {0, 1}, {0, 0}, {0, 4}, {0, 5}};
    const Image image = draw_azul(&board, &(GmAzulOrder){5, cells});
    const unsigned first = palette_colour(0);
    const unsigned middle = palette_colour((PALETTE_SHADES - 1) / 2);
    const unsigned last = palette_colour(PALETTE_SHADES - 1);
    const unsigned edges[] = {last, middle, first, PALETTE_BACKGROUND, first, last};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        ck_assert_uint_eq(colour_at(image, (i + 0.1) / 6), edges[i]);
        ck_assert_uint_eq(colour_at(image, (i + 0.5) / 6),
                          i == 2 || i == 4 ? PALETTE_MARK : edges[i]);
    }
    free(image.rgb);

    GmBuffer png = {0};
    GmError error;
    cells[0].column = 6;
    ck_assert_int_eq(picture_azul(&board, &(GmAzulOrder){5, cells}, &png, &error), GM_BAD_INPUT);
    gm_azul_board_free(&board);
}
END_TEST

static const struct {
    uint32_t rows;
    uint32_t columns;
    uint32_t cells; // the first ones in row-major order
} extremes[] = {
    {1, 1, 1},     {3, 3, 0},      {1, 1000000, 1000000}, {1000000, 1, 1000000},
    {2, 682, 999}, {13, 2049, 99}, {23, 5000, 9999},      {2100, 2100, 50000},
};

START_TEST(an_azul_picture_has_a_sane_size)
{
    const uint32_t columns = extremes[_i].columns;
    const uint32_t count = extremes[_i].cells;
    GmAzulBoard board = {
        extremes[_i].rows, columns, 0, 0, count, calloc(extremes[_i].rows, columns)};
    GmAzulOrder order = {count, calloc(count + 1, sizeof(GmCell))};
    for (uint32_t i = 0; i < count; i++) {
        board.occupied[i] = 1;
        order.cells[i] = (GmCell){i / columns, i % columns};
    }
    const Image image = draw_azul(&board, &order);
    ck_assert(image.width >= 12 && image.width <= 2048);
    ck_assert(image.height >= 12 && image.height <= 2048);
    free(image.rgb);
    gm_azul_order_free(&order);
    gm_azul_board_free(&board);
}
END_TEST

static void expect_part(const GmBuffer *svg, const char *part)
{
    ck_assert_msg(strstr(gm_buffer_text(svg), part), "no %s", part);
}

START_TEST(sokoban_shows_walls_route_and_loop)
{
    GmSokobanGrid grid = {4, 5, .player = {1, 0}, .box = {1, 1}, .storage = {2, 2}};
    grid.wall[3] = grid.wall[4] = true;
    GmBuffer svg = {0};
    GmError error;
    ck_assert_int_eq(picture_sokoban(&grid, "RurD", &svg, &error), GM_OK);
    expect_part(&svg, "d=\"M3 0H5v1H3z\"");
    expect_part(&svg, "d=\"M2 2l 1 0 0 1\"");
    expect_part(&svg, "d=\"M1 1l 0-1 1 0\"");
    expect_part(&svg, "class=\"storage\" x=\"2.1\" y=\"2.1\"");

    ck_assert_int_eq(picture_sokoban(&grid, "", &svg, &error), GM_OK);
    expect_part(&svg, "no solution");
    ck_assert_int_eq(picture_sokoban(&grid, "l", &svg, &error), GM_BAD_INPUT);
    ck_assert_int_eq(picture_sokoban(&grid, "urrr", &svg, &error), GM_BAD_INPUT);
    ck_assert_int_eq(picture_sokoban(&grid, "u\"", &svg, &error), GM_BAD_INPUT);
    gm_buffer_free(&svg);
}
END_TEST

START_TEST(checkers_shows_each_jump)
{
    GmCheckersBoard board = checkers_board_of("5\n-K-+-\n+-o-+\n-+-+-\n+-o-+\n-+-+-\n");
    GmCell squares[] = {{0, 1}, {2, 3}, {4, 1}, {6, 3}};
    GmBuffer svg = {0};
    GmError error;
    ck_assert_int_eq(picture_checkers(&board, &(GmCheckersPath){3, squares}, &svg, &error), GM_OK);
    expect_part(&svg, "d=\"M1 0l 2 2\"");
    expect_part(&svg, "d=\"M3 2l-2 2\"");
    expect_part(&svg, "d=\"M2 1h0.1M2 3h0.1\"");
    ck_assert_int_eq(picture_checkers(&board, &(GmCheckersPath){0}, &svg, &error), GM_OK);
    expect_part(&svg, "no king can win");
    ck_assert_int_eq(picture_checkers(&board, &(GmCheckersPath){4, squares}, &svg, &error),
                     GM_BAD_INPUT);
    gm_buffer_free(&svg);
    gm_checkers_board_free(&board);
}
END_TEST

START_TEST(a_huge_checkers_board_is_drawn_in_pixels)
{
    enum { SIDE = 2500 };
    static char squares[SIDE * SIDE];
    for (size_t i = 0; i < sizeof squares; i++)
        squares[i] = "-o-K-+"[(i + i / SIDE) % 6];
    const GmCheckersPath path = {2, (GmCell[]){{0, 3}, {2, 1}}};
    GmBuffer svg = {0};
    GmError error;
    ck_assert_int_eq(picture_checkers(&(GmCheckersBoard){SIDE, squares}, &path, &svg, &error),
                     GM_OK);
    expect_part(&svg, "href=\"data:image/png;base64,iVBORw0KGgo");
    ck_assert_uint_lt(svg.size, 1 << 20);
    gm_buffer_free(&svg);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, azul_cells_show_their_time_and_starts_have_a_dot);
    tcase_add_loop_test(tests, an_azul_picture_has_a_sane_size, 0, COUNT_OF(extremes));
    tcase_add_test(tests, sokoban_shows_walls_route_and_loop);
    tcase_add_test(tests, checkers_shows_each_jump);
    tcase_add_test(tests, a_huge_checkers_board_is_drawn_in_pixels);
}
