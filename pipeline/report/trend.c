// Whether more time pays: what the later part of a search's history has brought, and a chart of
// it as inline SVG that report.css styles.
#include "report/page.h"

#include "report/fields.h"

#include <math.h>

// ---- The chart ----

typedef struct {
    const json_t *history;
    size_t first; // the points before this one are left out
    const char *key;
    const char *name;
} Series;

// The drawing's layout. It is about as wide as a phone, so its labels stay legible there.
enum { WIDTH = 360, HEIGHT = 210, RIGHT = 312, TOP = 16, BOTTOM = 170 };

enum { MOST_INTERVALS = 5, LABEL_GAP = 8, LINE_HEIGHT = 17, DIGIT_WIDTH = 7 };

typedef struct {
    double low;
    double high;
    double tick; // the distance between labels
    int from;    // where `low` and `high` are drawn
    int to;
} Scale;

typedef struct {
    const char *name;
    double seconds;
} Unit;

typedef struct {
    const Series *series;
    Unit unit;
    Scale work; // in that unit
    Scale value;
} Chart;

static bool point_at(const Chart *chart, size_t index, const char *key, double *work, double *value)
{
    const json_t *point = json_array_get(chart->series->history, index);
    *work = field_number(point, "seconds") / chart->unit.seconds;
    *value = field_number(point, key);
    return *work >= 0 && !isnan(*value);
}

static Unit unit_for(const json_t *history)
{
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    const double seconds = field_number(last, "seconds");
    return seconds >= 7200  ? (Unit){"hours", 3600}
           : seconds >= 600 ? (Unit){"minutes", 60}
                            : (Unit){"seconds", 1};
}

static void include_series(Chart *chart, const char *key)
{
    double work;
    double value;
    for (size_t i = chart->series->first; i < json_array_size(chart->series->history); i++) {
        if (point_at(chart, i, key, &work, &value)) {
            chart->work.high = fmax(chart->work.high, work);
            chart->value.low = fmin(chart->value.low, value);
            chart->value.high = fmax(chart->value.high, value);
        }
    }
}

// Widens a scale to whole ticks of 1, 2 or 5 times a power of ten, none finer than `finest`.
static void round_scale(Scale *scale, double finest)
{
    const double least = fmax((scale->high - scale->low) / MOST_INTERVALS, finest);
    const double power = pow(10, floor(log10(least)));
    const double ratio = least / power;
    scale->tick = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    scale->low = floor(scale->low / scale->tick) * scale->tick;
    scale->high = ceil(scale->high / scale->tick) * scale->tick;
    if (scale->high <= scale->low)
        scale->high = scale->low + 2 * scale->tick;
}

static double position(const Scale *scale, double value)
{
    return scale->from +
           (value - scale->low) / (scale->high - scale->low) * (scale->to - scale->from);
}

static long intervals(const Scale *scale)
{
    return lround((scale->high - scale->low) / scale->tick);
}

// The room that the longest label of a scale needs: its digits, and a comma of half their width
// for every three.
static int label_width(const Scale *scale)
{
    const int digits = 1 + (int)log10(fmax(fmax(fabs(scale->low), scale->high), 1));
    return (digits + 1) * DIGIT_WIDTH + digits / 3 * DIGIT_WIDTH / 2 + LABEL_GAP;
}

static void draw_axes(GmBuffer *html, const Chart *chart)
{
    const int left = chart->work.from;
    for (long i = 0; i <= intervals(&chart->value); i++) {
        const double value = chart->value.low + (double)i * chart->value.tick;
        const double y = position(&chart->value, value);
        gm_buffer_printf(html,
                         "<path class=\"rule\" d=\"M%d %.1fH%d\"/>"
                         "<text x=\"%d\" y=\"%.1f\" dy=\".35em\" text-anchor=\"end\">",
                         left, y, RIGHT, left - LABEL_GAP, y);
        show_count(html, value);
        gm_buffer_puts(html, "</text>\n");
    }
    for (long i = 0; i <= intervals(&chart->work); i++) {
        const double work = (double)i * chart->work.tick;
        gm_buffer_printf(html, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g</text>\n",
                         position(&chart->work, work), BOTTOM + LINE_HEIGHT, work);
    }
    gm_buffer_printf(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">CPU %s</text>\n",
                     (left + RIGHT) / 2, BOTTOM + 2 * LINE_HEIGHT, chart->unit.name);
}

// A staircase, as a result holds until the next one arrives. Its end has a dot and a label, which
// is lowered by `drop` so that two ends may meet.
static void draw_series(GmBuffer *html, const Chart *chart, const char *key, const char *style,
                        int drop)
{
    double x = NAN;
    double y = NAN;
    for (size_t i = chart->series->first; i < json_array_size(chart->series->history); i++) {
        double work;
        double value;
        if (!point_at(chart, i, key, &work, &value))
            continue;
        const double previous_y = y;
        x = position(&chart->work, work);
        y = position(&chart->value, value);
        if (isnan(previous_y))
            gm_buffer_printf(html, "<g class=\"%s\"><path d=\"M%.1f %.1f", style, x, y);
        else if (y != previous_y)
            gm_buffer_printf(html, "H%.1fV%.1f", x, y);
    }
    if (!isnan(y))
        gm_buffer_printf(html,
                         "H%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>"
                         "<text x=\"%.1f\" y=\"%.1f\">%s</text></g>\n",
                         x, x, y, x + LABEL_GAP, y + drop, key);
}

static void draw_target(GmBuffer *html, const Chart *chart, double target)
{
    if (!(target >= chart->value.low && target <= chart->value.high))
        return;
    const double y = position(&chart->value, target);
    gm_buffer_printf(html,
                     "<g class=\"target\"><path d=\"M%d %.1fH%d\"/>"
                     "<text x=\"%d\" y=\"%.1f\">target</text></g>\n",
                     chart->work.from, y, RIGHT, chart->work.from, y - LABEL_GAP / 2.0);
}

// Plots the series' field, and "bound" where the points have it, against "seconds". The target
// gets a line if it lies within the picture.
static void put_chart(GmBuffer *html, const Series *series, double target)
{
    Chart chart = {
        .series = series,
        .unit = unit_for(series->history),
        .work = {.to = RIGHT},
        .value = {.low = INFINITY, .high = -INFINITY, .from = BOTTOM, .to = TOP},
    };
    include_series(&chart, series->key);
    include_series(&chart, "bound");
    if (chart.value.low > chart.value.high)
        return;
    round_scale(&chart.work, 0.01);
    round_scale(&chart.value, 1);
    chart.work.from = label_width(&chart.value);

    gm_buffer_printf(html,
                     "<svg class=\"chart\" role=\"img\" aria-label=\"The %s against CPU time\" "
                     "viewBox=\"0 0 %d %d\">\n",
                     series->name, WIDTH, HEIGHT);
    draw_axes(html, &chart);
    draw_target(html, &chart, target);
    draw_series(html, &chart, "bound", "bound", -1);
    draw_series(html, &chart, series->key, "score", LABEL_GAP + 1);
    gm_buffer_puts(html, "</svg>\n");
}

// ---- The verdict ----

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

void page_trend(const Page *page, const View *view, const json_t *entry)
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
            put_chart(page->html, &(Series){history, first, key, name},
                      field_number(entry, "target"));
    }
    page_put(page, "</figure>\n");
}
