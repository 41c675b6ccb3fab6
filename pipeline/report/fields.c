#include "report/fields.h"

#include "os/display.h"

#include <math.h>
#include <string.h>

// Up to here a double holds every whole number, and no score comes near.
static const double largest_number = 0x1p53;

double field_number(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    const double number = json_number_value(value);
    return json_is_number(value) && fabs(number) <= largest_number ? number : NAN;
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
    return fabs(total) <= largest_number ? total : NAN;
}

size_t stage_count_true(const json_t *stage, const char *key)
{
    size_t count = 0;
    for (size_t i = 0; i < stage_size(stage); i++)
        count += json_is_true_at(stage_entry(stage, i), key);
    return count;
}

static size_t count_unanswered(const json_t *items, const char *key)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        count +=
            strcmp(json_text_at(item, "stage"), key) == 0 && !json_is_true_at(item, "answered");
    }
    return count;
}

size_t stage_missing(const json_t *summary, const char *key)
{
    return count_unanswered(json_object_get(summary, "errors"), key) +
           count_unanswered(json_object_get(summary, "left"), key);
}

void show_count(GmBuffer *out, double count)
{
    if (isnan(count))
        gm_buffer_puts(out, "-");
    else
        display_count(out, llround(count));
}

void show_points(GmBuffer *out, double points)
{
    if (isnan(points))
        gm_buffer_puts(out, "-");
    else
        display_points(out, points);
}

void show_seconds(GmBuffer *out, double seconds)
{
    if (isnan(seconds))
        gm_buffer_puts(out, "-");
    else
        display_seconds(out, seconds);
}

void show_name(GmBuffer *out, const char *name, size_t columns)
{
    GmBuffer whole = {0};
    display_text(&whole, name);
    display_shortened(out, gm_buffer_text(&whole), columns);
    out->failed |= whole.failed;
    gm_buffer_free(&whole);
}

void show_amount(GmBuffer *out, double count, const char *noun)
{
    show_count(out, count);
    gm_buffer_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}

void show_share(GmBuffer *out, size_t part, size_t whole)
{
    display_count(out, (int64_t)part);
    gm_buffer_puts(out, " of ");
    display_count(out, (int64_t)whole);
}
