#include "azul/model/record_text.h"

#include <inttypes.h>
#include <string.h>

enum {
    CELLS_PER_DIGIT = 3,
    BITS_PER_CELL = 2,
    MAX_DECIMALS = 18, // so that a number fits in 63 bits
    // A gap has five bits to a digit, the lowest first. The sixth says that more follow.
    NUMBER_BITS = 5,
    MORE = 1 << NUMBER_BITS,
    MAX_NUMBER_DIGITS = 6,
};

void gm_digit_write(GmBuffer *text, unsigned value)
{
    const char digit = gm_digit(value);
    gm_buffer_append(text, &digit, 1);
}

void gm_gap_write(GmBuffer *text, uint32_t number)
{
    for (; number >= MORE; number /= MORE)
        gm_digit_write(text, MORE + number % MORE);
    gm_digit_write(text, number);
}

bool gm_gap_read(const char **text, uint32_t *number)
{
    *number = 0;
    unsigned digit = MORE;
    for (unsigned place = 0; digit >= MORE; place++) {
        if (place == MAX_NUMBER_DIGITS || !gm_digit_read(text, &digit))
            return false;
        *number |= digit % MORE << place * NUMBER_BITS;
    }
    return true;
}

void gm_record_write_arrows(GmBuffer *record, const GmSides *arrows, uint32_t cell_count)
{
    const size_t length = ((size_t)cell_count + CELLS_PER_DIGIT - 1) / CELLS_PER_DIGIT;
    char *digits = gm_buffer_reserve(record, length);
    if (!digits)
        return;
    memset(digits, gm_digit(0), length);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        const int bits = gm_sides_have(arrows[cell], GM_SIDE_LEFT) |
                         gm_sides_have(arrows[cell], GM_SIDE_UP) << 1;
        char *digit = &digits[cell / CELLS_PER_DIGIT];
        *digit = (char)(*digit + (bits << cell % CELLS_PER_DIGIT * BITS_PER_CELL));
    }
    gm_buffer_commit(record, length);
}

void gm_record_write(GmBuffer *record, const GmSides *arrows, uint32_t cell_count, GmClaim claim,
                     const char *proof)
{
    gm_record_write_arrows(record, arrows, cell_count);
    gm_buffer_printf(record, " %" PRId64 " %" PRId64, claim.score, claim.bound);
    if (proof)
        gm_buffer_printf(record, " %s", proof);
}

// False if the bit speaks of a neighbour that is not there.
static bool read_arrow(const GmGraph *graph, GmSides *arrows, uint32_t cell, unsigned side,
                       bool earlier)
{
    if (!gm_sides_have(graph->links[cell], side))
        return !earlier;
    if (earlier)
        arrows[cell] |= (GmSides)(1U << side);
    else
        arrows[graph->neighbour[cell][side]] |= (GmSides)(1U << (side ^ 1));
    return true;
}

bool gm_record_read_arrows(const char **text, const GmGraph *graph, GmSides *arrows)
{
    unsigned bits = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++, bits >>= BITS_PER_CELL) {
        if (cell % CELLS_PER_DIGIT == 0 && !gm_digit_read(text, &bits))
            return false;
        arrows[cell] = 0;
        if (!read_arrow(graph, arrows, cell, GM_SIDE_LEFT, bits & 1U) ||
            !read_arrow(graph, arrows, cell, GM_SIDE_UP, bits & 2U))
            return false;
    }
    return bits == 0 && (**text == ' ' || **text == '\0');
}

bool gm_record_read_number(const char **text, int64_t *number)
{
    if (**text != ' ')
        return false;
    ++*text;
    const size_t length = strspn(*text, "0123456789");
    if (length == 0 || length > MAX_DECIMALS)
        return false;
    *number = 0;
    for (size_t i = 0; i < length; i++)
        *number = *number * 10 + *(*text)++ - '0';
    return true;
}

bool gm_record_read_claim(const char **text, GmClaim *claim)
{
    return gm_record_read_number(text, &claim->score) && gm_record_read_number(text, &claim->bound);
}
