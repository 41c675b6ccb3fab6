// A record is words with one space between them:
//
//     record    = { candidate " " family " " } ( "offer" | "state" )
//     candidate = moves "," rows "," columns "," player "," box "," storage "," walls
//
// Player, box and storage are cell numbers in reading order. The walls are a bit for each cell, six
// to a character, lowest bit first. The best candidate is the first word, and every revision must
// keep that word's form; what follows it may change.
#include "sokoban/record.h"

#include <gridmill/sokoban_search.h>

#include <inttypes.h>
#include <string.h>

enum { BITS_PER_DIGIT = 6 };

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char *const KIND_NAMES[] = {[RECORD_OFFERS] = "offer", [RECORD_REPLACES] = "state"};

static void write_candidate(const Candidate *candidate, GmBuffer *record)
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
}

void gm_sokoban_record_write(const Candidate *members, uint32_t count, RecordKind kind,
                             GmBuffer *record)
{
    for (uint32_t i = 0; i < count; i++) {
        write_candidate(&members[i], record);
        gm_buffer_printf(record, " %" PRIu32 " ", members[i].family);
    }
    gm_buffer_puts(record, KIND_NAMES[kind]);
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

static bool read_side(const char **text, uint32_t limit, uint32_t *side)
{
    return read_number(text, ',', side) && *side > 0 && *side <= limit;
}

static bool read_candidate(const char **text, Candidate *candidate)
{
    GmSokobanGrid *grid = &candidate->grid;
    GmError ignored;
    *candidate = (Candidate){0};
    return read_number(text, ',', &candidate->moves) && candidate->moves != GM_SOKOBAN_UNSOLVABLE &&
           read_side(text, GM_SOKOBAN_MAX_SIDE_SUM, &grid->rows) &&
           read_side(text, GM_SOKOBAN_MAX_SIDE_SUM - grid->rows, &grid->columns) &&
           read_cell(text, grid->columns, &grid->player) &&
           read_cell(text, grid->columns, &grid->box) &&
           read_cell(text, grid->columns, &grid->storage) && read_walls(text, grid) &&
           gm_sokoban_grid_check(grid, &ignored) == GM_OK;
}

bool gm_sokoban_record_read(const char *record, Candidates *candidates, RecordKind *kind)
{
    for (candidates->count = 0;; candidates->count++) {
        for (*kind = RECORD_OFFERS; *kind <= RECORD_REPLACES; ++*kind)
            if (strcmp(record, KIND_NAMES[*kind]) == 0)
                return true;
        if (candidates->count == MAX_CANDIDATES)
            return false;
        Candidate *member = &candidates->members[candidates->count];
        if (!read_candidate(&record, member) || *record++ != ' ' ||
            !read_number(&record, ' ', &member->family) ||
            (candidates->count > 0 && member->moves > member[-1].moves))
            return false;
    }
}

bool gm_sokoban_record_best(const char *record, GmSokobanGrid *grid, uint32_t *moves)
{
    Candidate best;
    if (!read_candidate(&record, &best) || (*record != ' ' && *record != '\0'))
        return false;
    *grid = best.grid;
    *moves = best.moves;
    return true;
}
