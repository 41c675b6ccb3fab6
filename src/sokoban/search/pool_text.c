// A record is words with one space between them:
//
//     record = { elite " " } { sketch " " } ( "offer" | "state" )
//     elite  = grid " " family
//     sketch = grid " " family "," era "," route
//     grid   = moves "," rows "," columns "," player "," box "," storage "," walls
//     route  = margin "," margin "," margin "," margin "," room "," { "U" | "R" | "D" | "L" }
//
// Player, box and storage are cell numbers in reading order. The walls are a bit for each cell, six
// to a character, lowest bit first. The best grid is the first word, and every revision must keep
// that word's form; what follows it may change.
#include "sokoban/search/pool_text.h"

#include <gridmill/sokoban_search.h>

#include <inttypes.h>
#include <string.h>

enum { BITS_PER_DIGIT = 6 };

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char HEADINGS[] = "URDL";
static const char *const KIND_NAMES[] = {[RECORD_OFFERS] = "offer", [RECORD_REPLACES] = "state"};

static void write_grid(const Candidate *candidate, GmBuffer *record)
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

static void write_route(const Route *route, GmBuffer *record)
{
    for (Direction side = UP; side <= LEFT; side++)
        gm_buffer_printf(record, "%d,", route->lattice.margins[side]);
    gm_buffer_printf(record, "%d,", route->rooms[0]);
    for (uint32_t i = 1; i < route->length; i++)
        gm_buffer_append(record, &HEADINGS[direction_between(route->rooms[i - 1], route->rooms[i])],
                         1);
}

void gm_sokoban_record_write(const Pool pools[POOLS], RecordKind kind, GmBuffer *record)
{
    for (uint32_t pool = ELITE; pool < POOLS; pool++) {
        for (uint32_t i = 0; i < pools[pool].count; i++) {
            const Candidate *member = &pools[pool].members[i];
            write_grid(member, record);
            gm_buffer_printf(record, " %" PRIu32, member->family);
            if (pool == SKETCHES) {
                gm_buffer_printf(record, ",%" PRIu32 ",", member->era);
                write_route(&member->route, record);
            }
            gm_buffer_puts(record, " ");
        }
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

static bool read_grid(const char **text, Candidate *candidate)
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

static bool read_lattice(const char **text, Lattice *lattice)
{
    for (Direction side = UP; side <= LEFT; side++) {
        uint32_t margin;
        if (!read_number(text, ',', &margin) || margin > MAX_MARGIN)
            return false;
        lattice->margins[side] = (uint8_t)margin;
    }
    return spare_lines(*lattice) % ROOM_PITCH == FEWEST_SPARE_LINES;
}

static bool read_route(const char **text, Route *route)
{
    Lattice lattice;
    uint32_t number;
    if (!read_lattice(text, &lattice) || !read_number(text, ',', &number) || number != (Room)number)
        return false;
    *route = (Route){.lattice = lattice, .unused = all_rooms(lattice)};
    for (Room room = (Room)number; gm_sokoban_route_extend(route, room); ++*text) {
        const char *heading = memchr(HEADINGS, **text, DIRECTIONS);
        if (!heading)
            return *(*text)++ == ' ' && route->length >= MIN_ROUTE_LENGTH;
        room = room_toward(room, (Direction)(heading - HEADINGS));
    }
    return false;
}

static bool read_sketch_word(const char **text, Candidate *sketch)
{
    return read_number(text, ',', &sketch->family) && read_number(text, ',', &sketch->era) &&
           read_route(text, &sketch->route);
}

static bool read_member(const char **text, Pool pools[POOLS])
{
    Candidate member;
    if (!read_grid(text, &member) || *(*text)++ != ' ')
        return false;
    const bool is_elite = read_number(text, ' ', &member.family);
    const bool in_order = is_elite ? pools[SKETCHES].count == 0 : pools[ELITE].count > 0;
    if (!in_order || (!is_elite && !read_sketch_word(text, &member)))
        return false;
    Pool *pool = &pools[is_elite ? ELITE : SKETCHES];
    if (pool->count == POOL_SIZE ||
        (pool->count > 0 && outranks(&member, &pool->members[pool->count - 1])))
        return false;
    pool->members[pool->count++] = member;
    return true;
}

bool gm_sokoban_record_read(const char *record, Pool pools[POOLS], RecordKind *kind)
{
    pools[ELITE].count = pools[SKETCHES].count = 0;
    do {
        for (*kind = RECORD_OFFERS; *kind <= RECORD_REPLACES; ++*kind)
            if (strcmp(record, KIND_NAMES[*kind]) == 0)
                return true;
    } while (read_member(&record, pools));
    return false;
}

bool gm_sokoban_record_best(const char *record, GmSokobanGrid *grid, uint32_t *moves)
{
    Candidate best;
    if (!read_grid(&record, &best) || (*record != ' ' && *record != '\0'))
        return false;
    *grid = best.grid;
    *moves = best.moves;
    return true;
}
