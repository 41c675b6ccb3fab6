// Checkers boards as text.
#include <gridmill/checkers.h>

#include "base/grid_text.h"

#include <stdlib.h>
#include <string.h>

static const GmGridFormat board_format = {
    .noun = "a checkers board",
    .header = "its side, one number",
    .header_sizes = 1 << 1,
    .symbols = "-+Ko",
    .legend = "'-', '+', 'K' and 'o'",
    .max_side = GM_CHECKERS_MAX_SIDE,
    .max_area = GM_CHECKERS_MAX_SIDE * GM_CHECKERS_MAX_SIDE,
};

static uint8_t is_misplaced(char symbol, uint32_t row, uint32_t column)
{
    return (uint8_t)((symbol == '-') ^ (uint8_t)(row + column + 1)) & 1;
}

static void check_pattern(GmGridReader *reader, uint32_t row)
{
    // This loop has no branch, so the compiler checks many squares at once.
    const char *squares = reader->row;
    uint8_t misplaced = 0;
    for (uint32_t column = 0; column < reader->columns; column++)
        misplaced |= is_misplaced(squares[column], row, column);
    if (!misplaced)
        return;

    uint32_t column = 0;
    while (!is_misplaced(squares[column], row, column))
        column++;
    const char symbol = squares[column];
    gm_text_fail(&reader->text, gm_grid_place(reader, column),
                 "%s'%c' stands on %s square: '-' starts the first row and alternates",
                 symbol == 'K' || symbol == 'o' ? "the piece " : "", symbol,
                 symbol == '-' ? "a playable" : "an unplayable");
}

static void require_piece(GmGridReader *reader, char symbol, const char *piece)
{
    if (!memchr(gm_buffer_text(&reader->cells), symbol, reader->cells.size))
        gm_text_fail(&reader->text, reader->header.places[0],
                     "the board has no %s ('%c'), and needs at least one", piece, symbol);
}

GmStatus gm_checkers_board_read(FILE *stream, const char *name, GmCheckersBoard *board,
                                GmError *error)
{
    GmGridReader reader;
    gm_grid_open(&reader, &board_format, stream, name, error);
    if (gm_grid_header(&reader) && gm_grid_size(&reader, 0, 0)) {
        for (uint32_t row = 0; gm_grid_next_row(&reader); row++)
            check_pattern(&reader, row);
        require_piece(&reader, 'K', "king");
        require_piece(&reader, 'o', "checker");
    }
    const GmStatus status = gm_grid_close(&reader, &board->squares);
    board->side = status == GM_OK ? reader.rows : 0;
    return status;
}

bool gm_checkers_board_begins(FILE *stream)
{
    return gm_grid_stream_begins(&board_format, stream);
}

GmStatus gm_checkers_board_parse(const char *text, GmCheckersBoard *board, GmError *error)
{
    *board = (GmCheckersBoard){0};
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (!stream)
        return gm_fail_memory(error);
    const GmStatus status = gm_checkers_board_read(stream, "board", board, error);
    fclose(stream);
    return status;
}

void gm_checkers_board_free(GmCheckersBoard *board)
{
    free(board->squares);
    *board = (GmCheckersBoard){0};
}
