// Sokoban grids as text, and the statement's rules for them.
#include <gridmill/sokoban.h>

#include "base/grid_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const GmGridFormat grid_format = {
    .noun = "a Sokoban grid",
    .header = "'rows columns'",
    .header_sizes = 1 << 2,
    .symbols = ".#PBS",
    .legend = "'.', '#', 'P', 'B' and 'S'",
    .max_side = GM_SOKOBAN_MAX_SIDE_SUM - 1,
    .max_area = GM_SOKOBAN_MAX_AREA,
};

// Something that must occur once, as a square of equal symbols.
typedef struct {
    char symbol;
    uint32_t side;
    const char *rule;
    uint32_t count; // of its cells so far
    GmCell corner;  // its first cell
    GmPlace place;  // where that stands in the file
} Piece;

enum { PLAYER, BOX, STORAGE, PIECE_COUNT };

static void add_cell(GmGridReader *reader, Piece *piece, GmCell cell)
{
    const GmPlace place = gm_grid_place(reader, cell.column);
    if (piece->count == 0) {
        piece->corner = cell;
        piece->place = place;
    }
    if (piece->count == piece->side * piece->side)
        gm_text_fail(&reader->text, place, "one '%c' too many: %s", piece->symbol, piece->rule);
    else if (cell.row != piece->corner.row + piece->count / piece->side ||
             cell.column != piece->corner.column + piece->count % piece->side)
        gm_text_fail(&reader->text, place, "this '%c' is out of place: %s", piece->symbol,
                     piece->rule);
    piece->count++;
}

static void check_complete(GmGridReader *reader, const Piece *piece)
{
    if (piece->count == 0)
        gm_text_fail(&reader->text, reader->places[0], "the grid has no '%c': %s", piece->symbol,
                     piece->rule);
    else if (piece->count < piece->side * piece->side)
        gm_text_fail(&reader->text, piece->place, "the grid has only %" PRIu32 " '%c': %s",
                     piece->count, piece->symbol, piece->rule);
}

// Comes before the general limits, so that the message names the statement's own rule.
static bool check_side_sum(GmGridReader *reader)
{
    const int64_t rows = reader->numbers[0];
    const int64_t columns = reader->numbers[1];
    if (rows < 1 || columns < 1 || rows <= GM_SOKOBAN_MAX_SIDE_SUM - columns)
        return true;
    return gm_text_fail(&reader->text, reader->places[0],
                        "%" PRId64 " by %" PRId64
                        " is too large: rows plus columns must be at most %d",
                        rows, columns, GM_SOKOBAN_MAX_SIDE_SUM);
}

static void read_rows(GmGridReader *reader, GmSokobanGrid *grid)
{
    Piece pieces[PIECE_COUNT] = {
        [PLAYER] = {.symbol = 'P', .side = 1, .rule = "there must be exactly one player"},
        [BOX] = {.symbol = 'B', .side = 2, .rule = "the box must be one 2x2 square"},
        [STORAGE] = {.symbol = 'S', .side = 2, .rule = "the storage must be one 2x2 square"},
    };
    for (uint32_t row = 0; gm_grid_next_row(reader); row++) {
        for (uint32_t column = 0; column < reader->columns; column++) {
            grid->wall[row * reader->columns + column] = reader->row[column] == '#';
            for (size_t i = 0; i < PIECE_COUNT; i++)
                if (reader->row[column] == pieces[i].symbol)
                    add_cell(reader, &pieces[i], (GmCell){row, column});
        }
    }
    for (size_t i = 0; i < PIECE_COUNT; i++)
        check_complete(reader, &pieces[i]);

    grid->rows = reader->rows;
    grid->columns = reader->columns;
    grid->player = pieces[PLAYER].corner;
    grid->box = pieces[BOX].corner;
    grid->storage = pieces[STORAGE].corner;
}

GmStatus gm_sokoban_grid_read(FILE *stream, const char *name, GmSokobanGrid *grid, GmError *error)
{
    *grid = (GmSokobanGrid){0};
    GmGridReader reader;
    gm_grid_open(&reader, &grid_format, stream, name, error);
    if (gm_grid_header(&reader) && check_side_sum(&reader) && gm_grid_size(&reader, 0, 1))
        read_rows(&reader, grid);
    char *symbols;
    const GmStatus status = gm_grid_close(&reader, &symbols);
    free(symbols);
    return status;
}

GmStatus gm_sokoban_grid_parse(const char *text, GmSokobanGrid *grid, GmError *error)
{
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (!stream)
        return gm_fail_memory(error);
    const GmStatus status = gm_sokoban_grid_read(stream, "grid", grid, error);
    fclose(stream);
    return status;
}

static bool covers(GmCell corner, uint32_t side, GmCell cell)
{
    return cell.row - corner.row < side && cell.column - corner.column < side;
}

static char symbol_at(const GmSokobanGrid *grid, GmCell cell)
{
    if (grid->wall[cell.row * grid->columns + cell.column])
        return '#';
    if (covers(grid->player, 1, cell))
        return 'P';
    if (covers(grid->box, 2, cell))
        return 'B';
    return covers(grid->storage, 2, cell) ? 'S' : '.';
}

void gm_sokoban_grid_format(const GmSokobanGrid *grid, GmBuffer *text)
{
    gm_buffer_printf(text, "%" PRIu32 " %" PRIu32 "\n", grid->rows, grid->columns);
    const size_t size = (size_t)grid->rows * (grid->columns + 1);
    char *out = gm_buffer_reserve(text, size);
    if (!out)
        return;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++)
            *out++ = symbol_at(grid, (GmCell){row, column});
        *out++ = '\n';
    }
    gm_buffer_commit(text, size);
}
