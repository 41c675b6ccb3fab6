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
        gm_text_fail(&reader->text, reader->header.places[0], "the grid has no '%c': %s",
                     piece->symbol, piece->rule);
    else if (piece->count < piece->side * piece->side)
        gm_text_fail(&reader->text, piece->place, "the grid has only %" PRIu32 " '%c': %s",
                     piece->count, piece->symbol, piece->rule);
}

// Comes before the general limits, so that the message names the statement's own rule.
static bool check_side_sum(GmGridReader *reader)
{
    const int64_t rows = reader->header.numbers[0];
    const int64_t columns = reader->header.numbers[1];
    if (rows < 1 || columns < 1 || rows <= GM_SOKOBAN_MAX_SIDE_SUM - columns)
        return true;
    return gm_text_fail(&reader->text, reader->header.places[0],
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

// The signs of a level of classic Sokoban, in the XSB notation that most collections use.
typedef struct {
    GmPlace place; // of its first row
    bool has_player;
    bool has_box;
} Classic;

static void see_classic_row(void *context, const GmText *text)
{
    Classic *classic = context;
    const char *row = text->start;
    const size_t size = (size_t)(text->end - row);
    // Digits and '|' belong to its run-length form.
    if (strspn(row, "#@+$*.-_ \t|0123456789") != size || !memchr(row, '#', size))
        return;
    if (classic->place.line == 0)
        classic->place = gm_text_place(text, row);
    classic->has_player |= strcspn(row, "@+\n") < size;
    classic->has_box |= strcspn(row, "$*\n") < size;
}

// Reads on from where the reader has given up, for as many lines as a grid can have.
static bool is_classic(GmText *text, const Classic *classic)
{
    text->status = GM_OK;
    for (int lines = 0; lines < GM_SOKOBAN_MAX_SIDE_SUM && gm_text_next_line(text); lines++)
        continue;
    return classic->has_player && classic->has_box;
}

static void explain_if_classic(GmGridReader *reader, const Classic *classic)
{
    GmText *text = &reader->text;
    const GmBuffer *cells = &reader->cells;
    if (text->status != GM_BAD_INPUT || (cells->size > 0 && memchr(cells->data, 'B', cells->size)))
        return;
    const GmError fault = *text->error;
    if (is_classic(text, classic)) {
        text->status = GM_OK;
        gm_text_fail(text, classic->place,
                     "this is a classic Sokoban level in XSB notation; gridmill takes one 2x2 box, "
                     "in the task's format: 'rows columns', then rows of %s",
                     grid_format.legend);
    } else {
        text->status = GM_BAD_INPUT;
        *text->error = fault;
    }
}

static void open_grid(GmGridReader *reader, Classic *classic, FILE *stream, const char *name,
                      GmError *error)
{
    *classic = (Classic){0};
    gm_grid_open(reader, &grid_format, stream, name, error);
    reader->text.watch = see_classic_row;
    reader->text.context = classic;
}

GmStatus gm_sokoban_grid_read(FILE *stream, const char *name, GmSokobanGrid *grid, GmError *error)
{
    *grid = (GmSokobanGrid){0};
    GmGridReader reader;
    Classic classic;
    open_grid(&reader, &classic, stream, name, error);
    if (gm_grid_header(&reader) && check_side_sum(&reader) && gm_grid_size(&reader, 0, 1))
        read_rows(&reader, grid);
    explain_if_classic(&reader, &classic);
    char *symbols;
    const GmStatus status = gm_grid_close(&reader, &symbols);
    free(symbols);
    return status;
}

bool gm_sokoban_grid_begins(FILE *stream)
{
    GmGridReader reader;
    Classic classic;
    GmError ignored;
    open_grid(&reader, &classic, stream, "", &ignored);
    const bool begins = gm_grid_begins(&reader) || is_classic(&reader.text, &classic);
    gm_text_close(&reader.text);
    return begins;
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
