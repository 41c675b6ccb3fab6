// Files that hold a grid: a header of numbers, and then one row of symbols a line. Notes may stand
// around them, where they cannot be taken for either.
//
//     gm_grid_open(&reader, &format, stream, name, error);
//     if (gm_grid_header(&reader) && gm_grid_size(&reader, ...))
//         while (gm_grid_next_row(&reader))
//             ...;
//     status = gm_grid_close(&reader, &cells);
#ifndef GM_BASE_GRID_TEXT_H
#define GM_BASE_GRID_TEXT_H

#include "base/text.h"

enum { GM_GRID_MAX_NUMBERS = 4 };

typedef struct {
    const char *noun;      // "an Azul board"
    const char *header;    // how a message describes the header
    unsigned header_sizes; // bit n is set if the header may have n numbers
    const char *symbols;   // letters also match in the other case
    const char *legend;    // how a message lists the symbols
    uint32_t max_side;
    uint32_t max_area;
} GmGridFormat;

typedef struct {
    size_t count; // of its numbers
    int64_t numbers[GM_GRID_MAX_NUMBERS];
    GmPlace places[GM_GRID_MAX_NUMBERS];
    bool follows_semicolon; // as in a note, or in a spreadsheet whose first column is empty
} GmGridHeader;

typedef struct {
    GmText text;
    const GmGridFormat *format;
    char symbol_of[256]; // 0 for a byte that is no symbol

    GmGridHeader header;
    size_t titles; // lines above the header
    size_t prose;  // those of them that no ';', ':' or '#' marks as notes
    uint32_t rows;
    uint32_t columns;
    uint32_t rows_read;
    GmBuffer cells;       // grows with the rows, so a lying header costs nothing
    const char *row;      // the symbols of the last row read
    const char *row_text; // where that row starts in the current line
    const char *rest;     // the rows still to come, if they share the header's line; else NULL
} GmGridReader;

void gm_grid_open(GmGridReader *reader, const GmGridFormat *format, FILE *stream, const char *name,
                  GmError *error);
// On success `*cells` receives the symbols in row-major order, from malloc(); else NULL.
GmStatus gm_grid_close(GmGridReader *reader, char **cells);

// In place of the calls below: whether the file starts as a grid of this format does, faults or
// not. Also true if the file cannot be read, since reading it will then say why.
bool gm_grid_begins(GmGridReader *reader);
// The same for a reader of its own.
bool gm_grid_stream_begins(const GmGridFormat *format, FILE *stream);

bool gm_grid_header(GmGridReader *reader);
// Takes the grid's size from these two numbers of the header, if it is within the limits.
bool gm_grid_size(GmGridReader *reader, size_t rows_index, size_t columns_index);
// False after the last row, once the rest of the file has proved to be notes, or after a fault.
bool gm_grid_next_row(GmGridReader *reader);
// Where a cell of the last row stands in the file.
GmPlace gm_grid_place(const GmGridReader *reader, uint32_t column);

#endif
