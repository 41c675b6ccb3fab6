// A record is words with one space between them:
//
//     record = [ grid " " [ runner " " [ grid " " ] ] ] "end"
//     grid   = moves "," rows "," columns "," player "," box "," storage "," walls
//     runner = laps "," lattice "," rows "," shift row "," shift column "," returns above
//
// Player, box and storage are cell numbers in reading order. The walls are a bit for each cell, six
// to a character, lowest bit first. The best grid is the first word, and every revision must keep
// that word's form; what follows it may change. The second grid is the runner's, if that is
// another.
#include "sokoban/search/notation.h"

#include <gridmill/sokoban_search.h>

#include <inttypes.h>
#include <string.h>

enum { BITS_PER_DIGIT = 6 };

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char END[] = "end";

static void write_grid(const CountedGrid *candidate, GmBuffer *record)
{
    const GmSokobanGrid *grid = &candidate->grid;
    const GmCell cells[] = {grid->player, grid->box, grid->storage};
    gm_buffer_printf(record, "%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",", candidate->moves, grid->rows,
                     grid->columns);
    for (size_t i = 0; i < sizeof cells / sizeof cells[0]; i++)
        gm_buffer_printf(record, "%" PRIu32 ",", cells[i].row * grid->columns + cells[i].column);
    const uint32_t area = grid->rows * grid->columns;
    for (uint32_t first = 0; first < area; first += BITS_PER_DIGIT) {
        uint32_t digit = 0;
        for (uint32_t bit = 0; bit < BITS_PER_DIGIT && first + bit < area; bit++)
            digit |= (uint32_t)grid->wall[first + bit] << bit;
        gm_buffer_append(record, &DIGITS[digit], 1);
    }
    gm_buffer_puts(record, " ");
}

static bool is_same(const CountedGrid *a, const CountedGrid *b)
{
    return a->moves == b->moves && memcmp(&a->grid, &b->grid, offsetof(GmSokobanGrid, wall)) == 0 &&
           memcmp(a->grid.wall, b->grid.wall, (size_t)a->grid.rows * a->grid.columns) == 0;
}

void gm_sokoban_findings_write(const Findings *findings, GmBuffer *record)
{
    const Runner *runner = &findings->runner;
    const Crop *crop = &runner->crop;
    if (findings->best.moves > 0)
        write_grid(&findings->best, record);
    if (runner->best.moves > 0) {
        gm_buffer_printf(record, "%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%d ",
                         runner->laps, crop->lattice, crop->rows, crop->shift.row,
                         crop->shift.column, crop->returns_above);
        if (!is_same(&runner->best, &findings->best))
            write_grid(&runner->best, record);
    }
    gm_buffer_puts(record, END);
}

// Reads a decimal number and the character that must follow it.
static bool read_number(const char **text, char end, uint32_t *number)
{
    const char *next = *text;
    uint64_t value = 0;
    for (; *next >= '0' && *next <= '9' && value <= UINT32_MAX; next++)
        value = value * 10 + (uint64_t)(*next - '0');
    if (next == *text || *next != end || value > UINT32_MAX)
        return false;
    *number = (uint32_t)value;
    *text = next + 1;
    return true;
}

static bool read_cell(const char **text, uint32_t columns, GmCell *cell)
{
    uint32_t number;
    if (!read_number(text, ',', &number))
        return false;
    *cell = (GmCell){number / columns, number % columns};
    return true;
}

static bool read_walls(const char **text, GmSokobanGrid *grid)
{
    const uint32_t area = grid->rows * grid->columns;
    for (uint32_t first = 0; first < area; first += BITS_PER_DIGIT, ++*text) {
        const char *digit = memchr(DIGITS, **text, sizeof DIGITS - 1);
        if (!digit)
            return false;
        for (uint32_t bit = 0; bit < BITS_PER_DIGIT && first + bit < area; bit++)
            grid->wall[first + bit] = (digit - DIGITS) >> bit & 1;
    }
    return true;
}

static bool read_within(const char **text, char end, uint32_t low, uint32_t high, uint32_t *number)
{
    return read_number(text, end, number) && *number >= low && *number <= high;
}

static bool read_grid(const char **text, CountedGrid *candidate)
{
    GmSokobanGrid *grid = &candidate->grid;
    *candidate = (CountedGrid){0};
    return read_within(text, ',', 1, GM_SOKOBAN_UNSOLVABLE - 1, &candidate->moves) &&
           read_within(text, ',', 1, GM_SOKOBAN_MAX_SIDE_SUM, &grid->rows) &&
           read_within(text, ',', 1, GM_SOKOBAN_MAX_SIDE_SUM - grid->rows, &grid->columns) &&
           read_cell(text, grid->columns, &grid->player) &&
           read_cell(text, grid->columns, &grid->box) &&
           read_cell(text, grid->columns, &grid->storage) && read_walls(text, grid) &&
           is_legal(grid);
}

static bool read_runner(const char **text, Runner *runner)
{
    Crop *crop = &runner->crop;
    uint32_t returns_above = 0;
    const bool is_read = read_within(text, ',', 1, MAX_LAPS, &runner->laps) &&
                         read_within(text, ',', 0, LATTICES - 1, &crop->lattice) &&
                         read_within(text, ',', MIN_CROP_ROWS, MAX_CROP_ROWS, &crop->rows) &&
                         read_within(text, ',', 0, MAX_CROP_SHIFT, &crop->shift.row) &&
                         read_within(text, ',', 0, MAX_CROP_SHIFT, &crop->shift.column) &&
                         read_within(text, ' ', 0, 1, &returns_above);
    crop->returns_above = returns_above;
    return is_read;
}

bool gm_sokoban_findings_read(const char *record, Findings *findings)
{
    Runner *runner = &findings->runner;
    *findings = (Findings){0};
    if (strcmp(record, END) == 0)
        return true;
    if (!read_grid(&record, &findings->best) || *record++ != ' ')
        return false;
    if (strcmp(record, END) == 0)
        return true;
    if (!read_runner(&record, runner))
        return false;
    runner->best = findings->best;
    if (strcmp(record, END) == 0)
        return true;
    return read_grid(&record, &runner->best) && *record++ == ' ' && strcmp(record, END) == 0 &&
           runner->best.moves <= findings->best.moves;
}

bool gm_sokoban_record_best(const char *record, GmSokobanGrid *grid, uint32_t *moves)
{
    CountedGrid best;
    if (!read_grid(&record, &best) || (*record != ' ' && *record != '\0'))
        return false;
    *grid = best.grid;
    *moves = best.moves;
    return true;
}
