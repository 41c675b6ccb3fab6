// Whether more time pays: what the later part of a search's history has brought.
#ifndef REPORT_TREND_H
#define REPORT_TREND_H

#include "report/page.h"

// Appends a figure with a verdict, its grounds, and a chart if there is a change to show.
void trend_put(const Page *page, const View *view, const json_t *entry);

#endif
