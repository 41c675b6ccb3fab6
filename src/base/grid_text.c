#include "base/grid_text.h"

#include <inttypes.h>
#include <string.h>

enum {
    BYTES_PER_CELL = 8,  // a symbol with its quotes, separator and padding
    BYTES_PER_ROW = 256, // indentation, trailing blanks and blank lines
    // Grids up to this area get their memory in one piece, which spares them the copying.
    SMALL_AREA = 1 << 20,
    COUNTED_STRETCH = 240, // whole vectors, and few enough to count in a byte
    CASE_BIT = 'a' - 'A',
};

void gm_grid_open(GmGridReader *reader, const GmGridFormat *format, FILE *stream, const char *name,
                  GmError *error)
{
    *reader = (GmGridReader){.format = format};
    gm_text_open(&reader->text, stream, name, error);
    for (const char *symbol = format->symbols; *symbol; symbol++) {
        const unsigned char byte = (unsigned char)*symbol;
        reader->symbol_of[byte] = *symbol;
        if ((byte | CASE_BIT) >= 'a' && (byte | CASE_BIT) <= 'z')
            reader->symbol_of[byte ^ CASE_BIT] = *symbol;
    }
}

GmStatus gm_grid_close(GmGridReader *reader, char **cells)
{
    const GmStatus status = gm_text_close(&reader->text);
    if (status != GM_OK)
        gm_buffer_free(&reader->cells);
    *cells = reader->cells.data;
    return status;
}

// How many symbols the rest of the line holds, or 0 if it holds anything else.
static size_t count_symbols(const GmGridReader *reader, const char *at)
{
    size_t count = 0;
    for (; *at != '\n'; at = gm_text_skip_blanks(at + 1), count++)
        if (!reader->symbol_of[(unsigned char)*at])
            return 0;
    return count;
}

// True if the symbols after the header's numbers are the whole grid, as when a web page has joined
// its lines.
static bool holds_whole_grid(const GmGridReader *reader, const char *at)
{
    const int64_t rows = reader->numbers[0];
    const int64_t columns = reader->numbers[reader->number_count > 1];
    const int64_t count = (int64_t)count_symbols(reader, at);
    return count > 0 && rows > 0 && count % rows == 0 && count / rows == columns;
}

// Takes the current line as the header if it consists of numbers. Else `*stop` says where it ceases
// to.
static bool scan_header(GmGridReader *reader, const char **stop)
{
    const GmText *text = &reader->text;
    const char *at = text->start;
    reader->number_count = 0;
    for (int64_t value; *stop = at, gm_text_number(&at, &value); reader->number_count++) {
        if (reader->number_count < GM_GRID_MAX_NUMBERS) {
            reader->numbers[reader->number_count] = value;
            reader->places[reader->number_count] = gm_text_place(text, *stop);
        }
    }
    if (reader->number_count == 0)
        return false;
    if (holds_whole_grid(reader, at)) {
        reader->rest = at;
        return true;
    }
    return *at == '\n' || gm_text_is_comment(at);
}

static bool check_header(GmGridReader *reader)
{
    const GmGridFormat *format = reader->format;
    const size_t count = reader->number_count;
    if (count > GM_GRID_MAX_NUMBERS || !(format->header_sizes >> count & 1))
        return gm_text_fail(&reader->text, reader->places[0],
                            "the header has %zu number%s, but %s starts with %s; "
                            "is this another puzzle's file?",
                            count, gm_plural(count), format->noun, format->header);
    for (size_t i = 0; i < count; i++)
        if (reader->numbers[i] == INT64_MAX || reader->numbers[i] == -INT64_MAX)
            return gm_text_fail(&reader->text, reader->places[i], "the number is too large");
    return true;
}

// Any line above the header is a title. If no header follows, the best suspect takes the blame: a
// line that starts like a header, or else the first one.
bool gm_grid_header(GmGridReader *reader)
{
    GmText *text = &reader->text;
    GmPlace first_line = {0};
    GmPlace near_miss = {0};
    while (gm_text_next_line(text)) {
        const char *stop;
        if (scan_header(reader, &stop))
            return check_header(reader);
        if (first_line.line == 0)
            first_line = gm_text_place(text, text->start);
        if (near_miss.line == 0 && gm_text_is_number(text->start))
            near_miss = gm_text_place(text, stop);
    }

    const GmGridFormat *format = reader->format;
    const char *fault = near_miss.line    ? "expected a whole number"
                        : first_line.line ? "the header is missing"
                                          : "the file is empty";
    const GmPlace place = near_miss.line    ? near_miss
                          : first_line.line ? first_line
                                            : (GmPlace){1, 1};
    return gm_text_fail(text, place, "%s; %s starts with %s", fault, format->noun, format->header);
}

static bool check_side(GmGridReader *reader, size_t index, const char *unit)
{
    const GmGridFormat *format = reader->format;
    const int64_t side = reader->numbers[index];
    if (side >= 1 && side <= format->max_side)
        return true;
    return gm_text_fail(&reader->text, reader->places[index],
                        "%" PRId64 " %s are outside the limit: %s has 1 to %" PRIu32, side, unit,
                        format->noun, format->max_side);
}

bool gm_grid_size(GmGridReader *reader, size_t rows_index, size_t columns_index)
{
    if (!check_side(reader, rows_index, "rows") || !check_side(reader, columns_index, "columns"))
        return false;
    reader->rows = (uint32_t)reader->numbers[rows_index];
    reader->columns = (uint32_t)reader->numbers[columns_index];

    const uint64_t area = (uint64_t)reader->rows * reader->columns;
    if (area > reader->format->max_area)
        return gm_text_fail(
            &reader->text, reader->places[rows_index],
            "%" PRIu32 " by %" PRIu32 " is too large: the limit for %s is %" PRIu32 " squares",
            reader->rows, reader->columns, reader->format->noun, reader->format->max_area);
    gm_text_allow(&reader->text, area * BYTES_PER_CELL + (uint64_t)reader->rows * BYTES_PER_ROW);
    gm_buffer_reserve(&reader->cells, area < SMALL_AREA ? area : SMALL_AREA);
    return true;
}

// Copies a row in the clean form, which is the usual kind. False if it is not one. Counting each
// symbol in turn looks wasteful, but the compiler does it many bytes at a time, unlike a look-up.
static bool copy_plain_row(const GmGridReader *reader, char *row)
{
    const size_t columns = reader->columns;
    const char *bytes = reader->row_text;
    if ((size_t)(reader->text.end - bytes) != columns)
        return false;

    for (size_t start = 0; start < columns; start += COUNTED_STRETCH) {
        const size_t size = columns - start < COUNTED_STRETCH ? columns - start : COUNTED_STRETCH;
        uint8_t known = 0;
        for (const char *symbol = reader->format->symbols; *symbol; symbol++)
            for (size_t i = 0; i < size; i++)
                known = (uint8_t)(known + (bytes[start + i] == *symbol));
        if (known != size)
            return false;
    }
    memcpy(row, bytes, columns);
    return true;
}

static bool fail_at_character(GmGridReader *reader, const char *at)
{
    return gm_text_fail(&reader->text, gm_text_place(&reader->text, at),
                        "unknown character %s; %s holds only %s", gm_text_character_name(at).text,
                        reader->format->noun, reader->format->legend);
}

static bool fail_ragged(GmGridReader *reader, const char *at, size_t count)
{
    return gm_text_fail(&reader->text, gm_text_place(&reader->text, at),
                        "row %" PRIu32
                        " is too %s: it has %zu cell%s, and the header says %" PRIu32,
                        reader->rows_read + 1, count < reader->columns ? "short" : "long", count,
                        gm_plural(count), reader->columns);
}

static bool copy_spaced_row(GmGridReader *reader, char *row)
{
    const char *at = reader->row_text;
    for (size_t count = 0; count < reader->columns; count++) {
        if (*at == '\n')
            return fail_ragged(reader, at, count);
        row[count] = reader->symbol_of[(unsigned char)*at];
        if (!row[count])
            return fail_at_character(reader, at);
        at = gm_text_skip_blanks(at + 1);
    }
    if (reader->rest) {
        reader->rest = at;
        return true;
    }

    size_t count = reader->columns;
    for (const char *extra = at; *extra != '\n'; extra = gm_text_skip_blanks(extra + 1), count++)
        if (!reader->symbol_of[(unsigned char)*extra])
            return fail_at_character(reader, extra);
    return count == reader->columns || fail_ragged(reader, at, count);
}

// Only comments may follow the last row. A row of Sokoban walls is not one.
static void check_end(GmGridReader *reader)
{
    GmText *text = &reader->text;
    while (gm_text_next_line(text)) {
        const bool is_row = count_symbols(reader, text->start) > 0;
        if (is_row || !gm_text_is_comment(text->start))
            gm_text_fail(text, gm_text_place(text, text->start),
                         "%s: the header says %" PRIu32 " row%s",
                         is_row ? "too many rows" : "unexpected text after the last row",
                         reader->rows, gm_plural(reader->rows));
    }
}

bool gm_grid_next_row(GmGridReader *reader)
{
    GmText *text = &reader->text;
    if (text->status != GM_OK)
        return false;
    if (reader->rows_read == reader->rows) {
        check_end(reader);
        return false;
    }
    if (!reader->rest && !gm_text_next_line(text))
        return gm_text_fail(text, gm_text_place_after(text),
                            "too few rows: the file ends after %" PRIu32
                            ", and the header says %" PRIu32,
                            reader->rows_read, reader->rows);

    char *row = gm_buffer_reserve(&reader->cells, reader->columns);
    if (!row)
        return gm_text_fail_memory(text);
    reader->row_text = reader->rest ? reader->rest : text->start;
    if (!copy_plain_row(reader, row) && !copy_spaced_row(reader, row))
        return false;
    gm_buffer_commit(&reader->cells, reader->columns);
    reader->row = row;
    reader->rows_read++;
    return true;
}

GmPlace gm_grid_place(const GmGridReader *reader, uint32_t column)
{
    const char *at = reader->row_text;
    while (column-- > 0)
        at = gm_text_skip_blanks(at + 1);
    return gm_text_place(&reader->text, at);
}
