// A search's progress against its work, as inline SVG that report.css styles.
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include <gridmill/buffer.h>

#include <jansson.h>

typedef struct {
    const json_t *history;
    size_t first; // the points before this one are left out
    const char *key;
    const char *name;
} Series;

// Plots the series' field, and "bound" where the points have it, against "seconds". The target
// gets a line if it lies within the picture.
void chart_put(GmBuffer *html, const Series *series, double target);

#endif
