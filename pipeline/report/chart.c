#include "report/chart.h"

#include "report/summary_fields.h"

#include <math.h>

// The drawing's layout. It is about as wide as a phone, so its labels stay legible there.
enum { WIDTH = 420, HEIGHT = 240, LEFT = 78, RIGHT = 404, TOP = 12, BOTTOM = 198 };

enum { MOST_INTERVALS = 5, LABEL_GAP = 8, LINE_HEIGHT = 17 };

typedef struct {
    double low;
    double high;
    double tick; // the distance between labels
    int from;    // where `low` and `high` are drawn
    int to;
} Scale;

typedef struct {
    const json_t *history;
    Scale work;
    Scale value;
} Chart;

static bool point_at(const json_t *history, size_t index, const char *key, double *seconds,
                     double *value)
{
    *seconds = field_number(json_array_get(history, index), "seconds");
    *value = field_number(json_array_get(history, index), key);
    return !isnan(*seconds) && !isnan(*value);
}

bool chart_has_points(const json_t *history, const char *key)
{
    double seconds;
    double value;
    for (size_t i = 0; i < json_array_size(history); i++)
        if (point_at(history, i, key, &seconds, &value))
            return true;
    return false;
}

static void include_series(Chart *chart, const char *key)
{
    double seconds;
    double value;
    for (size_t i = 0; i < json_array_size(chart->history); i++) {
        if (point_at(chart->history, i, key, &seconds, &value)) {
            chart->work.high = fmax(chart->work.high, seconds);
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

static void draw_axes(GmBuffer *html, const Chart *chart)
{
    for (long i = 0; i <= intervals(&chart->value); i++) {
        const double value = chart->value.low + (double)i * chart->value.tick;
        const double y = position(&chart->value, value);
        gm_buffer_printf(html,
                         "<path class=\"rule\" d=\"M%d %.1fH%d\"/>"
                         "<text x=\"%d\" y=\"%.1f\" dy=\".35em\" text-anchor=\"end\">",
                         LEFT, y, RIGHT, LEFT - LABEL_GAP, y);
        show_count(html, value, true);
        gm_buffer_puts(html, "</text>\n");
    }
    for (long i = 0; i <= intervals(&chart->work); i++) {
        const double seconds = (double)i * chart->work.tick;
        gm_buffer_printf(html, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g</text>\n",
                         position(&chart->work, seconds), BOTTOM + LINE_HEIGHT, seconds);
    }
    gm_buffer_printf(html, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">CPU seconds</text>\n",
                     (LEFT + RIGHT) / 2, BOTTOM + 2 * LINE_HEIGHT);
}

// A staircase, as a result holds until the next one arrives, with a dot at its end.
static void draw_series(GmBuffer *html, const Chart *chart, const char *key, const char *style)
{
    if (!chart_has_points(chart->history, key))
        return;
    double x = NAN;
    double y = NAN;
    gm_buffer_printf(html, "<g class=\"%s\"><path d=\"", style);
    for (size_t i = 0; i < json_array_size(chart->history); i++) {
        double seconds;
        double value;
        if (!point_at(chart->history, i, key, &seconds, &value))
            continue;
        const double previous_y = y;
        x = position(&chart->work, seconds);
        y = position(&chart->value, value);
        if (y != previous_y)
            gm_buffer_printf(html, isnan(previous_y) ? "M%.1f %.1f" : "H%.1fV%.1f", x, y);
    }
    gm_buffer_printf(html, "H%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/></g>\n", x, x, y);
}

void chart_history(GmBuffer *html, const json_t *history, const char *key)
{
    if (!chart_has_points(history, key))
        return;
    Chart chart = {
        .history = history,
        .work = {.from = LEFT, .to = RIGHT},
        .value = {.low = INFINITY, .from = BOTTOM, .to = TOP},
    };
    include_series(&chart, key);
    include_series(&chart, "bound");
    round_scale(&chart.work, 0.01);
    round_scale(&chart.value, 1);

    gm_buffer_printf(html,
                     "<svg class=\"chart\" role=\"img\" aria-label=\"Best %s against CPU seconds\" "
                     "viewBox=\"0 0 %d %d\">\n",
                     key, WIDTH, HEIGHT);
    draw_axes(html, &chart);
    draw_series(html, &chart, "bound", "bound");
    draw_series(html, &chart, key, "best");
    gm_buffer_puts(html, "</svg>\n");
}
