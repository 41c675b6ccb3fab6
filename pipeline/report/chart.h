// A search's progress against its work, as inline SVG that report.css styles.
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include <gridmill/buffer.h>

#include <jansson.h>

// Whether any entry of `history` has both "seconds" and `key`.
bool chart_has_points(const json_t *history, const char *key);
// Plots `key`, and "bound" where the entries have it, against "seconds".
void chart_history(GmBuffer *html, const json_t *history, const char *key);

#endif
