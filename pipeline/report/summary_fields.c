#include "report/summary_fields.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// Up to here a double holds every whole number, and no score comes near.
static const double largest_number = 0x1p53;

double field_number(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= largest_number ? number : NAN;
}

const char *field_text(const json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

bool field_is_true(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    return json_is_true(value);
}

size_t stage_size(const json_t *stage)
{
    return json_is_array(stage) ? json_array_size(stage) : json_object_size(stage) > 0;
}

const json_t *stage_entry(const json_t *stage, size_t index)
{
    return json_is_array(stage) ? json_array_get(stage, index) : stage;
}

double stage_total(const json_t *stage, const char *key)
{
    double total = NAN;
    for (size_t i = 0; i < stage_size(stage); i++) {
        const double number = field_number(stage_entry(stage, i), key);
        if (!isnan(number))
            total = isnan(total) ? number : total + number;
    }
    return total;
}

size_t stage_count_true(const json_t *stage, const char *key)
{
    size_t count = 0;
    for (size_t i = 0; i < stage_size(stage); i++)
        count += field_is_true(stage_entry(stage, i), key);
    return count;
}

void show_count(GmBuffer *out, double count, bool grouped)
{
    char digits[48] = "-";
    if (!isnan(count))
        snprintf(digits, sizeof digits, "%.0f", count);
    const size_t length = strlen(digits);
    for (size_t i = 0; i < length; i++) {
        if (grouped && i > 0 && (length - i) % 3 == 0)
            gm_buffer_puts(out, ",");
        gm_buffer_append(out, &digits[i], 1);
    }
}

// Rounds down, so that only full marks look like full marks. The nudge undoes binary rounding.
void show_points(GmBuffer *out, double points)
{
    if (isnan(points))
        gm_buffer_puts(out, "-");
    else
        gm_buffer_printf(out, "%.2f", floor(points * 100 + 1e-9) / 100);
}

void show_seconds(GmBuffer *out, double seconds)
{
    if (isnan(seconds))
        gm_buffer_puts(out, "-");
    else if (seconds < 600)
        gm_buffer_printf(out, "%.*f s", seconds < 10 ? 2 : 1, seconds);
    else if (seconds < 7200)
        gm_buffer_printf(out, "%.1f min", seconds / 60);
    else
        gm_buffer_printf(out, "%.1f h", seconds / 3600);
}

// Moves past one character. Jansson has made sure that the text is UTF-8.
static uint32_t next_character(const char **text)
{
    const unsigned char first = (unsigned char)*(*text)++;
    uint32_t code = first & (first >= 0xf0   ? 0x07U
                             : first >= 0xe0 ? 0x0fU
                             : first >= 0xc0 ? 0x1fU
                                             : 0xffU);
    while (first >= 0xc0 && ((unsigned char)**text & 0xc0) == 0x80)
        code = code << 6 | ((unsigned char)*(*text)++ & 0x3fU);
    return code;
}

static bool within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

void show_text(GmBuffer *out, const char *text)
{
    while (*text) {
        const char *start = text;
        const uint32_t code = next_character(&text);
        if (code < ' ' || within(code, 0x7f, 0x9f))
            gm_buffer_printf(out, "\\x%02x", (unsigned)code);
        else if (within(code, 0x2028, 0x202e) || within(code, 0x2066, 0x2069)) // breaks, direction
            gm_buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            gm_buffer_append(out, start, (size_t)(text - start));
    }
}

// wcwidth() would need a locale, so this knows only accents, East Asian scripts and emoji.
size_t shown_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        const uint32_t code = next_character(&text);
        const bool wide = within(code, 0x2e80, 0xa4cf) || within(code, 0xac00, 0xd7a3) ||
                          within(code, 0xff01, 0xff60) || within(code, 0x1f300, 0x3fffd);
        width += wide ? 2 : !within(code, 0x300, 0x36f);
    }
    return width;
}
