#include "support/formats.h"

#include <gridmill/sokoban.h>

#include <stdlib.h>
#include <string.h>

const char *const format_samples[FORMAT_COUNT] = {
    [AZUL_BOARD] = SAMPLE_BOARD,
    [AZUL_ORDER] = "2 2\n1 2\n1 1\n2 3\n2 4\n1 4\n3 1\n",
    [SOKOBAN_GRID] = "5 6\n#...SS\n....SS\n.#BB#.\n..BB.P\n######\n",
    [CHECKERS_BOARD] = "4\n-+-+\n+-+-\n-o-+\nK-K-\n",
    [CHECKERS_PATH] = "998 999\n1000 1001\n8000 1\n",
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

FILE *open_bytes(const void *bytes, size_t size)
{
    FILE *stream = size > 0 ? fmemopen((void *)bytes, size, "r") : fopen("/dev/null", "r");
    require(stream, "cannot open a stream");
    return stream;
}

GmAzulBoard azul_board_of(const char *text)
{
    GmAzulBoard board;
    GmError error;
    FILE *stream = open_bytes(text, strlen(text));
    require(gm_azul_board_read(stream, "in", &board, &error) == GM_OK, error.message);
    fclose(stream);
    return board;
}

GmCheckersBoard checkers_board_of(const char *text)
{
    GmCheckersBoard board;
    GmError error;
    FILE *stream = open_bytes(text, strlen(text));
    require(gm_checkers_board_read(stream, "in", &board, &error) == GM_OK, error.message);
    fclose(stream);
    return board;
}

GmBuffer read_source_file(const char *path)
{
    GmBuffer content = {0};
    gm_buffer_printf(&content, "%s/%s", SOURCE_DIR, path);
    FILE *stream = fopen(gm_buffer_text(&content), "r");
    require(stream, gm_buffer_text(&content));
    gm_buffer_clear(&content);
    char piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, stream)) > 0;)
        gm_buffer_append(&content, piece, size);
    fclose(stream);
    return content;
}

static GmStatus reformat_azul_board(FILE *stream, GmBuffer *clean, GmError *error)
{
    GmAzulBoard board;
    const GmStatus status = gm_azul_board_read(stream, "in", &board, error);
    if (status == GM_OK) {
        gm_azul_board_format(&board, clean);
        gm_azul_board_free(&board);
    }
    return status;
}

static GmStatus reformat_azul_order(FILE *stream, GmBuffer *clean, GmError *error)
{
    GmAzulBoard board;
    GmAzulOrder order;
    GmStatus status = gm_azul_board_parse(SAMPLE_BOARD, &board, error);
    if (status == GM_OK)
        status = gm_azul_order_read(stream, "in", &board, &order, error);
    if (status == GM_OK) {
        int64_t score;
        status = gm_azul_score(&board, &order, &score, NULL, error);
        require(status != GM_BAD_INPUT, error->message);
        gm_azul_order_format(&order, clean);
        gm_azul_order_free(&order);
    }
    gm_azul_board_free(&board);
    return status;
}

static GmStatus reformat_sokoban_grid(FILE *stream, GmBuffer *clean, GmError *error)
{
    GmSokobanGrid grid;
    const GmStatus status = gm_sokoban_grid_read(stream, "in", &grid, error);
    if (status == GM_OK)
        gm_sokoban_grid_format(&grid, clean);
    return status;
}

static GmStatus reformat_checkers_board(FILE *stream, GmBuffer *clean, GmError *error)
{
    GmCheckersBoard board;
    const GmStatus status = gm_checkers_board_read(stream, "in", &board, error);
    if (status == GM_OK) {
        gm_buffer_printf(clean, "%u\n", board.side);
        for (size_t row = 0; row < board.side; row++)
            gm_buffer_printf(clean, "%.*s\n", (int)board.side, board.squares + row * board.side);
        gm_checkers_board_free(&board);
    }
    return status;
}

static GmStatus reformat_checkers_path(FILE *stream, GmBuffer *clean, GmError *error)
{
    GmCheckersPath path;
    const GmStatus status = gm_checkers_path_read(stream, "in", &path, error);
    if (status == GM_OK) {
        gm_checkers_path_format(&path, clean);
        gm_checkers_path_free(&path);
    }
    return status;
}

GmStatus reformat_stream(Format format, FILE *stream, GmBuffer *clean, GmError *error)
{
    static GmStatus (*const functions[FORMAT_COUNT])(FILE *, GmBuffer *, GmError *) = {
        [AZUL_BOARD] = reformat_azul_board,       [AZUL_ORDER] = reformat_azul_order,
        [SOKOBAN_GRID] = reformat_sokoban_grid,   [CHECKERS_BOARD] = reformat_checkers_board,
        [CHECKERS_PATH] = reformat_checkers_path,
    };
    return functions[format](stream, clean, error);
}

GmStatus reformat(Format format, const void *bytes, size_t size, GmBuffer *clean, GmError *error)
{
    FILE *stream = open_bytes(bytes, size);
    const GmStatus status = reformat_stream(format, stream, clean, error);
    fclose(stream);
    return status;
}
