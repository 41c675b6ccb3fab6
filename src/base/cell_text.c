#include "base/cell_text.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

bool gm_cell_next_line(GmText *text)
{
    while (gm_text_next_line(text))
        if (!gm_text_is_comment(text->start))
            return true;
    return false;
}

static bool line_is(const GmText *text, const char *word)
{
    const size_t length = strlen(word);
    return strncasecmp(text->start, word, length) == 0 &&
           gm_text_skip_blanks(text->start + length) == text->end;
}

bool gm_cell_first_line(GmText *text, const char *word)
{
    GmPlace title = {0};
    while (gm_cell_next_line(text)) {
        if (gm_text_is_number(text->start) || (word && line_is(text, word)))
            return true;
        if (title.line == 0)
            title = gm_text_place(text, text->start);
    }
    return title.line > 0 && gm_text_fail(text, title, "expected a row and a column");
}

// Reads up to nine digits, which cannot overflow. Gives 0 if there are none.
static inline uint32_t scan_digits(const char **at)
{
    uint32_t value = 0;
    for (int digits = 0; digits < 9 && **at >= '0' && **at <= '9'; digits++, ++*at)
        value = value * 10 + (uint32_t)(**at - '0');
    return value;
}

// Takes a good line in the form that we write ourselves, of which a run reads millions.
static bool parse_plain(const char *at, uint32_t rows, uint32_t columns, GmCell *cell)
{
    cell->row = scan_digits(&at) - 1;
    if (*at++ != ' ')
        return false;
    cell->column = scan_digits(&at) - 1;
    return *at == '\n' && cell->row < rows && cell->column < columns;
}

bool gm_cell_parse(GmText *text, uint32_t rows, uint32_t columns, GmCell *cell)
{
    if (parse_plain(text->start, rows, columns, cell))
        return true;

    const char *at = text->start;
    int64_t row;
    int64_t column;
    if (!gm_text_number(&at, &row) || !gm_text_number(&at, &column))
        return gm_text_fail(text, gm_text_place(text, at),
                            "expected a row and a column, as two whole numbers");
    if (at != text->end && !gm_text_is_comment(at))
        return gm_text_fail(text, gm_text_place(text, at),
                            "unexpected %s after the row and the column",
                            gm_text_character_name(at).text);
    if (row < 1 || row > rows || column < 1 || column > columns)
        return gm_text_fail(text, gm_text_place(text, text->start),
                            "cell %" PRId64 " %" PRId64 " is off the board, which runs from 1 1 to "
                            "%" PRIu32 " %" PRIu32,
                            row, column, rows, columns);
    *cell = (GmCell){(uint32_t)(row - 1), (uint32_t)(column - 1)};
    return true;
}

enum {
    LONGEST_NUMBER = 10,
    LONGEST_LINE = 2 * (LONGEST_NUMBER + 1),
    LINES_PER_BATCH = 1024,
    SHORT_NUMBERS = 1000, // those of the statements' boards, which are spelled from a table
};

typedef struct {
    char digits[3];
    uint8_t length;
} ShortNumber;

static char *spell(uint64_t number, char *out)
{
    char *end = out + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > out; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

static inline char *put_coordinate(const ShortNumber *table, uint32_t index, char *out)
{
    if (index >= SHORT_NUMBERS - 1)
        return spell((uint64_t)index + 1, out);
    memcpy(out, &table[index + 1], sizeof *table); // what follows overwrites the excess
    return out + table[index + 1].length;
}

void gm_cells_format(const GmCell *cells, size_t count, GmBuffer *text)
{
    ShortNumber table[SHORT_NUMBERS] = {0};
    for (unsigned number = 0; number < SHORT_NUMBERS; number++)
        table[number].length =
            (uint8_t)(spell(number, table[number].digits) - table[number].digits);

    // Most lines are no longer than this, so the text seldom has to move as it grows.
    gm_buffer_reserve(text, count * sizeof "999 999" + LINES_PER_BATCH * LONGEST_LINE);
    for (size_t done = 0; done < count;) {
        char *const start = gm_buffer_reserve(text, LINES_PER_BATCH * LONGEST_LINE);
        if (!start)
            return;
        char *out = start;
        const size_t stop = count - done < LINES_PER_BATCH ? count : done + LINES_PER_BATCH;
        for (; done < stop; done++) {
            out = put_coordinate(table, cells[done].row, out);
            *out++ = ' ';
            out = put_coordinate(table, cells[done].column, out);
            *out++ = '\n';
        }
        gm_buffer_commit(text, (size_t)(out - start));
    }
}
