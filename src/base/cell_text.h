// Files that list cells, one "row column" a line, counted from 1.
#ifndef GM_BASE_CELL_TEXT_H
#define GM_BASE_CELL_TEXT_H

#include "base/text.h"

#include <gridmill/cell.h>

// What to allow for a line: two numbers with padding and a short comment.
enum { GM_CELL_LINE_BYTES = 64 };

// Moves to the next line that is no comment.
bool gm_cell_next_line(GmText *text);
// Moves past the titles to the first line that starts with a number or is `word`, in either case.
// `word` may be NULL. False if there is no such line; if there were titles, that is a fault.
bool gm_cell_first_line(GmText *text, const char *word);
// Reads the current line as a cell of a board of this size.
bool gm_cell_parse(GmText *text, uint32_t rows, uint32_t columns, GmCell *cell);

void gm_cells_format(const GmCell *cells, size_t count, GmBuffer *text);

#endif
