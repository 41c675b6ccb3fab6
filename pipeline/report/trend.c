#include "report/trend.h"

#include "report/chart.h"
#include "report/fields.h"

#include <math.h>

// The first steps of a search dwarf all later ones, so the chart leaves out this share of the time.
static const double OPENING_SHARE = 0.1;

// A history's times are rounded to milliseconds.
static const double INSTANT = 0.0015;

// The first step always gains, so a trend needs a second.
enum { LEAST_POINTS = 3 };

typedef struct {
    double seconds;
    double gain;
    double fall; // of the bound
} Change;

static double seconds_at(const json_t *history, size_t index)
{
    return field_number(json_array_get(history, index), "seconds");
}

// The points that the search itself made. A last one that took no time came from elsewhere, such
// as a user's file, and says nothing of what time brings.
static size_t own_points(const json_t *history)
{
    const size_t count = json_array_size(history);
    const bool ends_in_a_leap =
        count > 1 && seconds_at(history, count - 1) - seconds_at(history, count - 2) < INSTANT;
    return count - ends_in_a_leap;
}

// The last point within this share of the history's time, or else the first.
static size_t point_within(const json_t *history, double share)
{
    const size_t last = own_points(history) - 1;
    size_t index = 0;
    while (index < last && seconds_at(history, index + 1) <= share * seconds_at(history, last))
        index++;
    return index;
}

static Change change_since(const json_t *history, const char *key, size_t index)
{
    const json_t *then = json_array_get(history, index);
    const json_t *now = json_array_get(history, own_points(history) - 1);
    return (Change){
        .seconds = field_number(now, "seconds") - field_number(then, "seconds"),
        .gain = field_number(now, key) - field_number(then, key),
        .fall = field_number(then, "bound") - field_number(now, "bound"),
    };
}

// Over about the later half of the time.
static Change late_change(const json_t *history, const char *key)
{
    if (own_points(history) < LEAST_POINTS)
        return (Change){0};
    const size_t middle = point_within(history, 0.5);
    return change_since(history, key, middle > 0 ? middle : 1);
}

static void put_grounds(const Page *page, const char *name, Change change, double all_seconds)
{
    page_put(page, "In the last <b>");
    show_seconds(page->html, change.seconds);
    page_put(page, "</b> of <b>");
    show_seconds(page->html, all_seconds);
    gm_buffer_printf(page->html, "</b> of CPU time, the %s ", name);
    if (change.gain > 0)
        page_count(page, "rose by <b>", change.gain, "</b>");
    else
        page_put(page, "did not rise");
    if (change.fall > 0)
        page_count(page, ", and the bound fell by <b>", change.fall, "</b>");
    page_put(page, ".");
}

static void put_beginning(const Page *page, const char *name, const json_t *history,
                          const char *key)
{
    const Change all = change_since(history, key, 0);
    if (all.seconds > 0 && all.gain > 0) {
        page_put(page, "In its first <b>");
        show_seconds(page->html, all.seconds);
        gm_buffer_printf(page->html, "</b> of CPU time, the search raised the %s by ", name);
        page_count(page, "<b>", all.gain, "</b>. ");
    }
    page_put(page, "It takes two rounds to show a trend.");
}

static Verdict verdict_on(Change late)
{
    if (late.gain > 0)
        return (Verdict){"still gaining", TONE_GOOD};
    return late.fall > 0 ? (Verdict){"bound still falling", TONE_OPEN}
                         : (Verdict){"stalled", TONE_PLAIN};
}

void trend_put(const Page *page, const View *view, const json_t *entry)
{
    const json_t *history = json_object_get(entry, "history");
    const char *key = view->chart_key;
    const char *name = view->chart_name ? view->chart_name : key;
    const Change late = late_change(history, key);
    const bool is_telling = late.seconds > 0 && !isnan(late.gain);

    page_put(page, "<figure class=\"card trend\"><figcaption><b>");
    page_text(page, entry_name(view, entry));
    page_put(page, "</b>");
    page_badge(page, is_telling ? verdict_on(late) : (Verdict){"too early to tell", TONE_PLAIN});
    page_put(page, "</figcaption>\n<p>");
    if (is_telling)
        put_grounds(page, name, late, seconds_at(history, json_array_size(history) - 1));
    else
        put_beginning(page, name, history, key);
    if (entry_has_full_points(view, entry))
        page_put(page, " It has full points already.");
    page_put(page, "</p>\n");

    if (is_telling) {
        const size_t first = point_within(history, OPENING_SHARE);
        const Change shown = change_since(history, key, first);
        if (shown.gain > 0 || shown.fall > 0)
            chart_put(page->html, &(Series){history, first, key, name},
                      field_number(entry, "target"));
    }
    page_put(page, "</figure>\n");
}
