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
    // More lines of plain text than this are no title, but a document or another puzzle's rows.
    LONGEST_TITLE = 8,
    TELLING_CHARACTERS = 64, // enough to tell whose rows they are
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

// ---- Telling rows, headers and notes apart ----

// What a text holds besides blanks.
typedef struct {
    uint64_t characters;
    uint64_t symbols;
    uint64_t leading; // symbols before the first other character
    uint64_t dots;    // among the symbols; they mean an empty square in more than one puzzle
    int number_lines; // these are left out of the other counts
} Census;

static Census add_line(const GmGridReader *reader, const char *at, Census census)
{
    for (; *at != '\n'; at = gm_text_skip_blanks(at + 1)) {
        const char symbol = reader->symbol_of[(unsigned char)*at];
        census.symbols += symbol != 0;
        census.dots += symbol == '.';
        census.leading += ++census.characters == census.symbols;
    }
    return census;
}

static int64_t columns_of(const GmGridHeader *header)
{
    return header->numbers[header->count > 1];
}

static bool suits_format(const GmGridReader *reader, const GmGridHeader *header)
{
    return header->count <= GM_GRID_MAX_NUMBERS &&
           reader->format->header_sizes >> header->count & 1;
}

static bool follows_semicolon(const GmText *text)
{
    return memchr(text->line, ';', (size_t)(text->start - text->line)) != NULL;
}

// Whether the current line starts with the ';' of a note, and not that of a spreadsheet.
static bool is_semicolon_note(const GmGridReader *reader)
{
    return follows_semicolon(&reader->text) &&
           !(reader->header.follows_semicolon && suits_format(reader, &reader->header));
}

// Whether the current line may be meant as a row under the header, if a mistyped one.
static bool could_be_row(const GmGridReader *reader)
{
    const Census line = add_line(reader, reader->text.start, (Census){0});
    const uint64_t columns = (uint64_t)columns_of(&reader->header);
    if (is_semicolon_note(reader))
        return line.symbols == line.characters && line.symbols == columns;
    if (gm_text_is_comment(reader->text.start))
        return line.symbols == line.characters;
    return line.leading >= columns || 4 * line.symbols > 3 * line.characters ||
           (line.characters == columns && 2 * line.symbols >= columns);
}

static bool has_colon(const GmText *text)
{
    return memchr(text->start, ':', (size_t)(text->end - text->start)) != NULL;
}

// Such as "; 7" and "Title: Corner". These may even stand between the header and the rows.
static bool is_marked_note(const GmGridReader *reader)
{
    return (is_semicolon_note(reader) || has_colon(&reader->text)) && !could_be_row(reader);
}

static bool is_prose(const GmText *text)
{
    return !follows_semicolon(text) && !has_colon(text) && !gm_text_is_comment(text->start);
}

// Whether the current line has the form of a header, with any count of numbers. `*rest` is then the
// grid, if a web page has joined it to that line, or else NULL. Otherwise it is where the numbers
// end.
static bool scan_header(const GmGridReader *reader, GmGridHeader *header, const char **rest)
{
    const GmText *text = &reader->text;
    const char *at = text->start;
    *header = (GmGridHeader){.follows_semicolon = follows_semicolon(text)};
    for (int64_t value; *rest = at, gm_text_number(&at, &value); header->count++) {
        if (header->count < GM_GRID_MAX_NUMBERS) {
            header->numbers[header->count] = value;
            header->places[header->count] = gm_text_place(text, *rest);
        }
    }
    if (header->count == 0)
        return false;
    const Census joined = add_line(reader, at, (Census){0});
    const int64_t rows = header->numbers[0];
    const int64_t count = joined.symbols == joined.characters ? (int64_t)joined.symbols : 0;
    if (count > 0 && rows > 0 && count % rows == 0 && count / rows == columns_of(header))
        return true;
    if (*at != '\n' && !gm_text_is_comment(at))
        return false;
    *rest = NULL;
    return true;
}

// Where to lay the blame if a file has no header.
typedef struct {
    GmPlace first_line;
    GmPlace near_miss; // in the first line that starts like a header
    bool has_size;     // that line has the rows and columns right
    Census below;      // such a line
} Suspects;

// A line of numbers is the header at once, unless it has the wrong count of them or follows a ';'.
// Then it may be a level's number, and is the header only if no other comes before the rows.
static bool find_header(GmGridReader *reader, Suspects *suspects)
{
    GmText *text = &reader->text;
    size_t plain_lines = 0; // since such a doubtful header
    for (size_t lines = 0; gm_text_next_line(text); lines++) {
        const bool is_in_doubt = reader->header.count > 0;
        const bool was_bare = is_in_doubt && !reader->header.follows_semicolon;
        plain_lines += was_bare && !is_marked_note(reader);
        if (is_in_doubt && (plain_lines > LONGEST_TITLE || could_be_row(reader))) {
            text->is_held = true;
            return true;
        }

        GmGridHeader header;
        const char *rest;
        if (scan_header(reader, &header, &rest)) {
            const bool is_sure =
                rest || (suits_format(reader, &header) && !header.follows_semicolon);
            if (is_sure || !was_bare) {
                reader->header = header;
                reader->rest = rest;
                reader->titles = lines;
            }
            if (is_sure)
                return true;
        } else if (suspects->near_miss.line == 0 && gm_text_is_number(text->start)) {
            suspects->near_miss = gm_text_place(text, rest);
            suspects->has_size = header.count >= 2;
        } else if (suspects->has_size) {
            suspects->below = add_line(reader, text->start, suspects->below);
        }
        reader->prose += reader->header.count == 0 && is_prose(text);
        if (lines == 0)
            suspects->first_line = gm_text_place(text, text->start);
    }
    return reader->header.count > 0 && text->status == GM_OK;
}

// After the rows of a file with titles: whether it is a document that quotes them as an example.
// That has a long text above them and more below, or goes on with the example's answer.
static bool is_quotation(GmGridReader *reader)
{
    GmText *text = &reader->text;
    bool has_numbers = false;
    while (gm_text_next_line(text)) {
        GmGridHeader numbers;
        const char *rest;
        if (follows_semicolon(text) || gm_text_is_comment(text->start))
            continue;
        if (reader->prose > LONGEST_TITLE && is_prose(text))
            return true;
        if (could_be_row(reader))
            return false;
        has_numbers |= scan_header(reader, &numbers, &rest) && numbers.count == 2;
    }
    return has_numbers;
}

// The census of the lines that should be rows. Without titles, the first few are enough.
static Census survey_rows(GmGridReader *reader)
{
    GmText *text = &reader->text;
    gm_text_allow(text, GM_TEXT_MAX_LINE);
    Census census = {0};
    int64_t rows = 0;
    while (census.number_lines < 2 && gm_text_next_line(text)) {
        if (rows == 0 && is_marked_note(reader))
            continue;
        if (gm_text_is_number(text->start)) {
            census.number_lines++;
            continue;
        }
        census = add_line(reader, text->start, census);
        if (++rows >= reader->header.numbers[0] ||
            (reader->titles == 0 && census.characters - census.dots >= TELLING_CHARACTERS))
            break;
    }
    return census;
}

bool gm_grid_begins(GmGridReader *reader)
{
    Suspects suspects = {0};
    Census rows = {0};
    if (find_header(reader, &suspects))
        rows = reader->rest ? add_line(reader, reader->rest, rows) : survey_rows(reader);
    else if (4 * suspects.below.symbols > 3 * suspects.below.characters)
        rows = suspects.below; // the header is mistyped
    const bool are_ours = rows.symbols > rows.dots
                              ? 2 * rows.symbols >= rows.characters
                              : rows.dots > 0 && rows.dots == rows.characters &&
                                    suits_format(reader, &reader->header);
    // No answer starts with the longest header, so that tells by itself, unless it heads a table.
    const bool is_telling = reader->header.count == GM_GRID_MAX_NUMBERS && reader->titles == 0 &&
                            suits_format(reader, &reader->header) && rows.number_lines == 0;
    if (are_ours || is_telling)
        return reader->titles == 0 || !is_quotation(reader);
    return reader->text.status != GM_OK && reader->text.status != GM_BAD_INPUT;
}

bool gm_grid_stream_begins(const GmGridFormat *format, FILE *stream)
{
    GmGridReader reader;
    GmError ignored;
    gm_grid_open(&reader, format, stream, "", &ignored);
    const bool begins = gm_grid_begins(&reader);
    gm_text_close(&reader.text);
    return begins;
}

// ---- Reading ----

static bool check_header(GmGridReader *reader)
{
    const GmGridFormat *format = reader->format;
    const GmGridHeader *header = &reader->header;
    if (!suits_format(reader, header))
        return gm_text_fail(&reader->text, header->places[0],
                            "the header has %zu number%s, but %s starts with %s; "
                            "is this another puzzle's file?",
                            header->count, gm_plural(header->count), format->noun, format->header);
    for (size_t i = 0; i < header->count; i++)
        if (header->numbers[i] == INT64_MAX || header->numbers[i] == -INT64_MAX)
            return gm_text_fail(&reader->text, header->places[i], "the number is too large");
    return true;
}

bool gm_grid_header(GmGridReader *reader)
{
    Suspects suspects = {0};
    if (find_header(reader, &suspects))
        return check_header(reader);

    const GmGridFormat *format = reader->format;
    const char *fault = suspects.near_miss.line    ? "expected a whole number"
                        : suspects.first_line.line ? "the header is missing"
                                                   : "the file is empty";
    const GmPlace place = suspects.near_miss.line    ? suspects.near_miss
                          : suspects.first_line.line ? suspects.first_line
                                                     : (GmPlace){1, 1};
    return gm_text_fail(&reader->text, place, "%s; %s starts with %s", fault, format->noun,
                        format->header);
}

static bool check_side(GmGridReader *reader, size_t index, const char *unit)
{
    const GmGridFormat *format = reader->format;
    const int64_t side = reader->header.numbers[index];
    if (side >= 1 && side <= format->max_side)
        return true;
    return gm_text_fail(&reader->text, reader->header.places[index],
                        "%" PRId64 " %s are outside the limit: %s has 1 to %" PRIu32, side, unit,
                        format->noun, format->max_side);
}

bool gm_grid_size(GmGridReader *reader, size_t rows_index, size_t columns_index)
{
    if (!check_side(reader, rows_index, "rows") || !check_side(reader, columns_index, "columns"))
        return false;
    reader->rows = (uint32_t)reader->header.numbers[rows_index];
    reader->columns = (uint32_t)reader->header.numbers[columns_index];

    const uint64_t area = (uint64_t)reader->rows * reader->columns;
    if (area > reader->format->max_area)
        return gm_text_fail(
            &reader->text, reader->header.places[rows_index],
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

// Only notes may follow the last row. One more row or header means that the file is misunderstood.
static void check_end(GmGridReader *reader)
{
    GmText *text = &reader->text;
    while (gm_text_next_line(text)) {
        const GmPlace place = gm_text_place(text, text->start);
        GmGridHeader header;
        const char *rest;
        if (could_be_row(reader))
            gm_text_fail(text, place, "too many rows: the header says %" PRIu32 " row%s",
                         reader->rows, gm_plural(reader->rows));
        else if (scan_header(reader, &header, &rest) && suits_format(reader, &header) &&
                 (rest || !header.follows_semicolon))
            gm_text_fail(text, place, "a second header after the last row: a file holds only %s",
                         reader->format->noun);
    }
}

static bool next_row_line(GmGridReader *reader)
{
    while (gm_text_next_line(&reader->text))
        if (reader->rows_read > 0 || !is_marked_note(reader))
            return true;
    return false;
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
    if (!reader->rest && !next_row_line(reader))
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
