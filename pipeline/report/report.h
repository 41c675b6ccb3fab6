// What people see of summary.json: the page, and the table that ends a run. Every function appends
// to a buffer and changes nothing else, so any thread may call it. Their time is linear in the
// number of entries, and what they write is of bounded size.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/view.h"

// How the report gets at a file under the output folder. `read` is false if it is missing.
typedef struct {
    bool (*read)(void *context, const char *path, GmBuffer *content);
    void *context;
} ReportFiles;

GmStatus report_html(const json_t *summary, Views views, const ReportFiles *files, GmBuffer *html,
                     GmError *error);

// Plain text in 80 columns, for the stages present in `summary`, its "errors" and what is "left".
void report_table(const json_t *summary, Views views, GmBuffer *text);

// The lines that follow the table: what to upload, and what to run for more.
void report_next_step(const json_t *summary, Views views, const char *outputs, GmBuffer *text);

#endif
